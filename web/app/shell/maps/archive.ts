// Takes files out of a zip archive.
import { unzipSync } from 'fflate';
import { t } from '../language.ts';

/** An archive is refused if it, or what is wanted from it, is larger than this. */
const MAX_MIB = 512;
const MAX_BYTES = MAX_MIB << 20;
/** macOS puts a file of attributes beside each real one, under the same name. */
const HIDDEN_PATH = /(^|\/)(__MACOSX\/|\._)/;

/** Each file is named by its path in the archive, or if it is alone, by its last part. Rejects with a message for the user. */
export async function unzipFiles(archive: File, isWanted: (name: string) => boolean): Promise<File[]> {
  const tooLarge = new Error(t('The archive holds more than {} MiB. Unpack it, and open the map itself.', MAX_MIB));
  if (archive.size > MAX_BYTES) throw tooLarge;
  try {
    const bytes = new Uint8Array(await archive.arrayBuffer());
    const takes = (name: string): boolean => isWanted(name) && !HIDDEN_PATH.test(name);
    // The first pass only adds up the sizes. No file is inflated past the size that the archive states for it.
    let total = 0;
    unzipSync(bytes, {
      filter({ name, originalSize }): boolean {
        if (takes(name)) total += originalSize;
        return false;
      },
    });
    if (total > MAX_BYTES) throw tooLarge;
    const entries = Object.entries(unzipSync(bytes, { filter: ({ name }) => takes(name) }));
    const nameOf = (path: string): string => (entries.length > 1 ? path : path.replace(/.*\//, ''));
    return entries.map(([path, content]) => new File([content], nameOf(path)));
  } catch (cause) {
    if (cause === tooLarge) throw cause;
    const message = t(
      'The archive cannot be read. It may be damaged, have a password, or use another method than Deflate.',
    );
    // Optional: only the console shows a cause.
    throw new Error(message, { cause });
  }
}
