// Takes files out of folders that were dropped.
import { t } from '../language.ts';

/** A drop is refused if it has more files and folders than this. */
const MAX_ENTRIES = 20_000;

/** A reader gives a folder's entries in portions, and then an empty one. */
async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const portion = await new Promise<FileSystemEntry[]>((resolve, reject): void =>
      reader.readEntries(resolve, reject),
    );
    if (!portion.length) return;
    yield* portion;
  }
}

/** Each file is named by its path. Hidden files and folders are passed over. Rejects with a message for the user. */
export async function filesIn(
  dropped: (FileSystemEntry | null)[],
  isWanted: (name: string) => boolean,
): Promise<File[]> {
  const entries = dropped.filter((entry) => entry !== null);
  const files: File[] = [];
  // The list grows while it is walked.
  for (const entry of entries) {
    if (entry.isDirectory) {
      for await (const inner of entriesIn(entry as FileSystemDirectoryEntry))
        if (!inner.name.startsWith('.') && entries.push(inner) > MAX_ENTRIES)
          throw new Error(t('The folder holds more than {} files. Drop a smaller one.', MAX_ENTRIES));
    } else if (isWanted(entry.name) || dropped.includes(entry)) {
      const file = await new Promise<File>((resolve, reject): void =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      files.push(new File([file], entry.fullPath.slice(1)));
    }
  }
  if (!files.length) throw new Error(t('The folder holds no map and no scenario.'));
  return files;
}
