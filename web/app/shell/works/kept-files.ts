// Keeps the files that work refers to by a key, such as a sketch's heights and pictures, which are too large for a link.
import { type IDBPDatabase, openDB } from 'idb';

const DATABASE = 'laneway-sketch';
const STORE = 'files';

/** This page's files are held in memory too, since storage may be refused, as in a private window. */
const held = new Map<string, Blob>();

/** Gives undefined if the browser refuses storage. */
async function withDatabase<Result>(job: (database: IDBPDatabase) => Promise<Result>): Promise<Result | undefined> {
  try {
    const database = await openDB(DATABASE, 1, { upgrade: (fresh): void => void fresh.createObjectStore(STORE) });
    return await job(database).finally((): void => database.close());
  } catch {
    return undefined;
  }
}

/** Keeps a file until the user clears their recent work, and gives its key. */
export async function keepFile(file: Blob): Promise<string> {
  const key = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
  // The bytes are copied, since a File cannot be read once it has changed on disk.
  const copy = new Blob([await file.arrayBuffer()]);
  held.set(key, copy);
  await withDatabase((database) => database.put(STORE, copy, key));
  return key;
}

export async function keptFile(key: string): Promise<Blob | undefined> {
  return held.get(key) ?? withDatabase((database) => database.get(STORE, key) as Promise<Blob | undefined>);
}

export async function forgetFile(key: string): Promise<void> {
  held.delete(key);
  await withDatabase((database) => database.delete(STORE, key));
}

/** The files that this page holds stay usable until it is left. */
export async function forgetFiles(): Promise<void> {
  await withDatabase((database) => database.clear(STORE));
}
