// Keeps the few compiled maps that were used last in IndexedDB.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { invalidArgument } from '../arguments.ts';
import type { MapCache } from '../types.ts';

interface Schema extends DBSchema {
  entries: { key: string; value: Blob };
  /** Each is the time at which its entry was last used. */
  uses: { key: string; value: number };
}

const MAX_ENTRIES = 4;
/** IndexedDB sometimes never answers, and a map must not wait for that. */
const PATIENCE_MS = 3000;

async function withDatabase<Result>(job: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>('laneway-maps', 1, {
    upgrade(created): void {
      created.createObjectStore('entries');
      created.createObjectStore('uses');
    },
  });
  return job(database).finally((): void => database.close());
}

async function get(database: IDBPDatabase<Schema>, key: string): Promise<Blob | undefined> {
  const entry = await database.get('entries', key);
  // A full disk may refuse this, and the entry is still good.
  if (entry) database.put('uses', Date.now(), key).catch((): void => {});
  return entry;
}

async function set(database: IDBPDatabase<Schema>, key: string, entry: Blob): Promise<void> {
  const transaction = database.transaction(['entries', 'uses'], 'readwrite');
  const [entries, uses] = [transaction.objectStore('entries'), transaction.objectStore('uses')];
  const write = async (): Promise<unknown> => {
    const [keys, times] = await Promise.all([uses.getAllKeys(), uses.getAll()]);
    const others = keys.map((name, i) => ({ name, time: times[i] })).filter(({ name }) => name !== key);
    const stale = others.sort((a, b) => b.time - a.time).slice(MAX_ENTRIES - 1);
    const deletions = stale.flatMap(({ name }) => [entries.delete(name), uses.delete(name)]);
    return Promise.all([...deletions, entries.put(entry, key), uses.put(Date.now(), key)]);
  };
  await Promise.all([write(), transaction.done]);
}

export function browserStore(): MapCache {
  if (!('indexedDB' in globalThis))
    throw invalidArgument('cache', 'an object with get and set, outside a browser', true);
  return {
    get: (key) =>
      Promise.race([
        withDatabase((database) => get(database, key)),
        new Promise<undefined>((resolve): void => void setTimeout(resolve, PATIENCE_MS)),
      ]),
    set: (key, entry) => withDatabase((database) => set(database, key, entry)),
  };
}
