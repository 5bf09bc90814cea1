// The user's height files and pictures are too large for a link, so this browser keeps the last few for a reload.

const DATABASE = 'laneway-sketch';
const STORE = 'files';
const MAX_FILES = 8;

/** This page's files are held in memory too, since storage may be refused, as in a private window. */
const held = new Map<string, Blob>();

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject): void => {
    request.addEventListener('success', (): void => resolve(request.result));
    request.addEventListener('error', (): void => reject(request.error));
  });
}

/** Gives undefined if the browser refuses storage. */
async function withStore<Result>(job: (store: IDBObjectStore) => Promise<Result>): Promise<Result | undefined> {
  try {
    const opening = indexedDB.open(DATABASE, 1);
    opening.addEventListener('upgradeneeded', (): void => void opening.result.createObjectStore(STORE));
    const database = await settled(opening);
    return await job(database.transaction(STORE, 'readwrite').objectStore(STORE)).finally((): void => database.close());
  } catch {
    return undefined;
  }
}

/** Keeps a file in place of the oldest, and gives its key. A key begins with the time, so keys sort by age. */
export async function keepFile(file: Blob): Promise<string> {
  const key = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;
  // The bytes are copied, since a File cannot be read once it has changed on disk.
  const copy = new Blob([await file.arrayBuffer()]);
  held.set(key, copy);
  await withStore(async (store): Promise<void> => {
    for (const old of (await settled(store.getAllKeys())).slice(0, 1 - MAX_FILES)) store.delete(old);
    await settled(store.put(copy, key));
  });
  return key;
}

export async function keptFile(key: string): Promise<Blob | undefined> {
  return held.get(key) ?? withStore((store) => settled(store.get(key) as IDBRequest<Blob | undefined>));
}
