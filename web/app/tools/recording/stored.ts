// Stores a recording's files, and how they are read, for a reload, a link and an exported page.
import type { RecordingOptions } from 'laneway/recording';
import { MIB } from '../../shell/links/format.ts';
import { pack } from '../../shell/links/packing.ts';
import { unpack } from '../../shell/links/unpacking.ts';
import { forgetFile, keepFile, keptFile } from '../../shell/works/kept-files.ts';
import { t } from './chinese.ts';

export type Settings = Pick<RecordingOptions, 'columns' | 'frameRate' | 'topic' | 'shift'>;
/** This is all that a recording is read from. */
export type Given = { file: File; meta: File[]; settings: Settings };

/** A file is packed into the state, or kept by the browser under a key. One that is too large for both has only its name. */
type StoredFile = { name: string; packed?: string; key?: string };
/** The recording comes first among the files. With `isTooLarge`, they are not packed. */
export type StoredFiles = { version: number; files: StoredFile[]; isTooLarge?: boolean };

const VERSION = 1;
/** The state is written after every change, so the packed files may have only this many characters: 3 MiB of gzip. */
const MAX_PACKED = 4 * MIB;
/** Larger files are neither kept nor unpacked. */
const MAX_BYTES = 256 * MIB;
const MAX_FILES = 20;

/** This stands for files that are not stored. */
const namesOnly = (files: File[]): StoredFiles => ({
  version: VERSION,
  files: files.map(({ name }) => ({ name })),
  isTooLarge: true,
});

export async function storeFiles(files: File[]): Promise<StoredFiles> {
  if (files.length > MAX_FILES || files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) return namesOnly(files);
  const packedFiles: StoredFile[] = [];
  let room = MAX_PACKED;
  for (const file of files) {
    const packed = await pack(file, room);
    if (packed === undefined) break;
    packedFiles.push({ name: file.name, packed });
    room -= packed.length;
  }
  if (packedFiles.length === files.length) return { version: VERSION, files: packedFiles };
  const kept = await Promise.all(files.map(async (file) => ({ name: file.name, key: await keepFile(file) })));
  return { version: VERSION, files: kept, isTooLarge: true };
}

/** Frees the browser's storage of files that no work needs any more. */
export function dropFiles({ files }: StoredFiles): void {
  for (const { key } of files) if (key) void forgetFile(key);
}

function isStoredFile(value: unknown): value is StoredFile {
  const { name, packed = '', key = '' } = Object(value) as Record<string, unknown>;
  return [name, packed, key].every((text) => typeof text === 'string');
}

/** Throws a message for the user if the value is damaged, too new, or lacks its files. The reader checks the settings. */
export async function restoreFiles(saved: unknown): Promise<{ given: Given; stored: StoredFiles }> {
  const { version, files: list, settings, isTooLarge } = Object(saved) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('This recording was saved by a newer Laneway, as version {}.', version));
  const damaged = new Error(t('The saved recording is damaged.'));
  if (version !== VERSION || !Array.isArray(list) || !list.length || !list.every(isStoredFile)) throw damaged;
  const files: File[] = [];
  let room = MAX_BYTES;
  for (const { name, packed, key } of list) {
    const blob = await (packed ? Promise.resolve().then(() => unpack(packed, room)) : keptFile(key ?? '')).catch(
      (): undefined => undefined,
    );
    if (!blob && !packed) throw new Error(t('{} was too large to be kept here. Open that file to play it.', name));
    if (!blob || files.length === MAX_FILES) throw damaged;
    room -= blob.size;
    files.push(new File([blob], name));
  }
  const [file, ...meta] = files;
  const { columns, frameRate, topic, shift } = Object(settings) as Settings;
  return {
    given: { file, meta, settings: { columns, frameRate, topic, shift } },
    stored: { version, files: list, isTooLarge: isTooLarge === true || undefined },
  };
}
