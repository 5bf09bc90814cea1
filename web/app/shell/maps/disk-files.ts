// Remembers which file on disk a map came from, where the browser lets a page write to it again.
import type { Origin } from './shown-map.ts';

/** `content` is what the page last read from the file or wrote to it. */
export type DiskFile = { handle: FileSystemFileHandle; content: Blob };

/** These are the parts of File System Access that only some browsers have. */
export type FilePickers = {
  showOpenFilePicker?: (options: { multiple: boolean }) => Promise<FileSystemFileHandle[]>;
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
};

/** Has the handles of the files that the user has given. */
export const handles: WeakMap<File, FileSystemFileHandle> = new WeakMap();
export const diskFiles: WeakMap<Origin, DiskFile> = new WeakMap();
