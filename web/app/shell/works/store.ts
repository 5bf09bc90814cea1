// Keeps records of work, and their maps, in IndexedDB. What the browser refuses stays in memory for as long as the page.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { surplusRecords, type WorkRecord } from './record.ts';

interface Schema extends DBSchema {
  works: { key: string; value: WorkRecord };
  maps: { key: string; value: Blob };
}

const STORES: ['works', 'maps'] = ['works', 'maps'];

export class WorkStore {
  readonly #database?: IDBPDatabase<Schema>;
  /** The records that are being written, or could not be, by their ids. */
  readonly #unwritten: Map<string, { record: WorkRecord; map?: Blob }> = new Map();
  /** The keys of the maps that this page has written or read. */
  readonly #storedMaps: Set<string> = new Set();
  /** Whether the latest write was refused, as it is when the disk is full. */
  #isRefusing: boolean = false;

  /** Without `isWanted`, or in a browser that forbids storage, the store has only its memory. */
  static async open(isWanted: boolean): Promise<WorkStore> {
    const upgrade = (database: IDBPDatabase<Schema>): void => {
      database.createObjectStore('works', { keyPath: 'id' });
      database.createObjectStore('maps');
    };
    try {
      return new WorkStore(isWanted ? await openDB<Schema>('laneway-works', 1, { upgrade }) : undefined);
    } catch {
      return new WorkStore(undefined);
    }
  }

  constructor(database?: IDBPDatabase<Schema>) {
    this.#database = database;
  }

  get isWorking(): boolean {
    return !!this.#database && !this.#isRefusing;
  }

  /** These records would go with the page. */
  get unwritten(): WorkRecord[] {
    return [...this.#unwritten.values()].map(({ record }) => record);
  }

  async all(): Promise<WorkRecord[]> {
    const stored = (await this.#database?.getAll('works').catch((): undefined => undefined)) ?? [];
    return [...stored.filter(({ id }) => !this.#unwritten.has(id)), ...this.unwritten];
  }

  async get(id: string): Promise<WorkRecord | undefined> {
    return this.#unwritten.get(id)?.record ?? this.#database?.get('works', id).catch((): undefined => undefined);
  }

  async mapOf({ id, map }: WorkRecord): Promise<Blob | undefined> {
    const stored = map && (await this.#database?.get('maps', map.key));
    if (stored) this.#storedMaps.add(map.key);
    return stored ?? this.#unwritten.get(id)?.map;
  }

  hasMap(key: string): boolean {
    return this.#storedMaps.has(key);
  }

  /** Writes a record, and its map unless that is stored. It never rejects: a record that is refused stays in `unwritten`. */
  async put(record: WorkRecord, map?: Blob): Promise<void> {
    const entry = { record, map };
    this.#unwritten.set(record.id, entry);
    if (!this.#database) return;
    try {
      const transaction = this.#database.transaction(STORES, 'readwrite');
      const maps = transaction.objectStore('maps');
      const putMap = async (key: string): Promise<unknown> => (await maps.count(key)) || maps.put(map as Blob, key);
      await Promise.all([
        transaction.done,
        transaction.objectStore('works').put(record),
        map && record.map && putMap(record.map.key),
      ]);
      if (this.#unwritten.get(record.id) === entry) this.#unwritten.delete(record.id);
      if (record.map) this.#storedMaps.add(record.map.key);
      this.#isRefusing = false;
    } catch {
      this.#isRefusing = true;
    }
  }

  /** Removes the records that `choose` picks from all, and the maps that no record then needs. */
  async remove(choose: (records: WorkRecord[]) => WorkRecord[]): Promise<void> {
    for (const { id } of choose(this.unwritten)) this.#unwritten.delete(id);
    if (!this.#database) return;
    const transaction = this.#database.transaction(STORES, 'readwrite');
    const works = transaction.objectStore('works');
    const maps = transaction.objectStore('maps');
    const sweep = async (): Promise<void> => {
      const records = await works.getAll();
      const going = new Set(choose(records));
      const needed = new Set(records.filter((record) => !going.has(record)).map(({ map }) => map?.key));
      const keys = (await maps.getAllKeys()).filter((key) => !needed.has(key));
      await Promise.all([...[...going].map(({ id }) => works.delete(id)), ...keys.map((key) => maps.delete(key))]);
    };
    await Promise.all([transaction.done, sweep()]);
  }

  prune(): Promise<void> {
    return this.remove(surplusRecords).catch((): void => {});
  }
}
