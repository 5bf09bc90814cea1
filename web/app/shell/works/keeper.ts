// Keeps the work on the map that is shown in the browser's storage, as it changes, and opens kept work again.
import type { LanewayViewer } from 'laneway/element';
import type { Changes } from '../changes.ts';
import { t } from '../language.ts';
import { writeEntry } from '../links/address-bar.ts';
import { embeddedLink } from '../links/embedded.ts';
import type { SharedState } from '../links/format.ts';
import type { Opener } from '../maps/opener.ts';
import type { MapLoad, Origin, ShownMap } from '../maps/shown-map.ts';
import { showNotice } from '../notice.ts';
import type { Draft, Registration } from '../tool.ts';
import { collectLeft, leave, takeBack } from './last-moment.ts';
import {
  type Drafts,
  isSameWriter,
  latestDrafts,
  newId,
  newRevision,
  RECORD_VERSION,
  type WorkRecord,
} from './record.ts';
import { WorkStore } from './store.ts';

export type KeeperParts = {
  viewer: LanewayViewer;
  shown: ShownMap;
  opener: Opener;
  changes: Changes;
  tools: Registration[];
  collectState: () => SharedState;
};

/** The work on the map that is shown. */
type Current = {
  origin: Origin;
  /** The tools whose drafts were written on this map. */
  drafted: Set<string>;
  /** The record as this page last wrote or read it. */
  last?: WorkRecord;
  /** The revision with which this page opened the record. */
  base?: string;
  /** After the user has removed the record, it is not written again while its signature is this one. */
  removed?: string;
};

/** Work is written when nothing has changed for this long, and at least this often while changes go on. */
const QUIET_MS = 150;
const BUSY_MS = 3000;
/** A suspended page can hold IndexedDB's lock without end, so its first answer is awaited only this long. */
const STORAGE_WAIT_MS = 10_000;

export class WorkKeeper {
  readonly store: WorkStore;
  readonly #parts: KeeperParts;
  readonly #mapKeys: WeakMap<Blob, string> = new WeakMap();
  /** The records that are being opened, by the state that their load will announce. */
  readonly #opening: WeakMap<SharedState, WorkRecord> = new WeakMap();
  #drafts: Drafts;
  #current?: Current;
  /** Writes go one after another, so that each sees the revision of the one before. */
  #writing: Promise<void> = Promise.resolve();
  /** The records that wait for their turn. */
  readonly #waiting: Set<WorkRecord> = new Set();

  constructor(parts: KeeperParts, store: WorkStore, drafts: Drafts) {
    const { shown, changes } = parts;
    this.#parts = parts;
    this.store = store;
    this.#drafts = drafts;
    if (shown.origin) this.#current = { origin: shown.origin, drafted: new Set() };
    shown.onAttempt((): void => void this.save());
    shown.onLoad((load): void => this.#follow(load));
    changes.whenQuiet(QUIET_MS, (): void => void this.save());
    let savedAt = Date.now();
    changes.listen((): void => {
      if (Date.now() - savedAt < BUSY_MS) return;
      savedAt = Date.now();
      setTimeout((): void => void this.save());
    });
    addEventListener('beforeunload', (event): void => this.#onLeaving(event));
    // A phone may end a hidden page without any further event.
    addEventListener('pagehide', () => this.#saveAtOnce());
    document.addEventListener('visibilitychange', () => document.hidden && this.#saveAtOnce());
    void this.save();
  }

  /** The id of the record of what is shown. */
  get currentId(): string | undefined {
    return this.#current?.origin.workId;
  }

  /** Whether the browser's storage has the work that is shown. */
  async isKept(): Promise<boolean> {
    await this.save();
    return this.store.isWorking && !!this.#current?.last;
  }

  draftOf({ name, state }: Registration): Draft {
    return {
      read: () => this.#drafts[name]?.value,
      write: (value): void => {
        if (JSON.stringify(value) === JSON.stringify(this.#drafts[name]?.value)) return;
        this.#drafts = { ...this.#drafts, [name]: { value, time: Date.now() } };
        // The draft of a tool that shares nothing is only its settings, which do not count as work.
        if (state && value !== undefined) this.#current?.drafted.add(name);
        else this.#current?.drafted.delete(name);
        this.#parts.changes.note();
      },
    };
  }

  #follow({ origin, isReload, state, continues }: MapLoad): void {
    if (isReload) return;
    const before = this.#current;
    const record = state && this.#opening.get(state);
    if (continues && before && !record) {
      origin.workId = before.origin.workId;
      before.origin = origin;
    } else {
      origin.workId = record?.id;
      // The other drafts in the record only came along with it, and the user may have changed them since.
      const drafted = new Set(record?.tools.filter((name) => record.drafts[name]));
      for (const name of drafted) this.#drafts = { ...this.#drafts, [name]: record?.drafts[name] };
      this.#current = { origin, drafted, last: record, base: record?.revision };
      if (before?.last?.tools.length && before.origin.workId !== record?.id)
        showNotice(t('Your work on {} is kept under Recent work.', before.last.title));
    }
    writeEntry(origin);
    // The tools must have their parts of the state first.
    queueMicrotask((): void => void this.save());
  }

  /** Gives undefined if nothing is shown, or the browser has all of it already. */
  #changedRecord(): WorkRecord | undefined {
    const { viewer, shown, tools, collectState } = this.#parts;
    const current = this.#current;
    const { source } = viewer;
    if (!current || !source || current.origin !== shown.origin) return undefined;
    const { origin, drafted, last, removed } = current;
    // A tool may go on changing the objects that it has saved, and the last record must not change with them.
    const state = JSON.parse(JSON.stringify(collectState())) as SharedState;
    const isLocal = !origin.address && !origin.isMadeByTool;
    if (isLocal && !this.#mapKeys.has(source)) this.#mapKeys.set(source, newId());
    const map = isLocal ? { key: this.#mapKeys.get(source) ?? '', size: source.size } : undefined;
    const made = tools.flatMap(({ name, state: part }) => {
      const saved = part && !part.isView ? state[part.field] : undefined;
      const draft = drafted.has(name) ? this.#drafts[name]?.value : undefined;
      return saved === undefined && draft === undefined ? [] : { name, saved, draft };
    });
    // Two edits of one map may well have the same size.
    const signature = JSON.stringify([origin.address ?? origin.name, origin.isEdited ? map?.key : map?.size, made]);
    const content = { origin: { ...origin, workId: undefined }, map, state, drafts: this.#drafts };
    const isSame = (record: WorkRecord): boolean =>
      JSON.stringify(content) ===
      JSON.stringify({ origin: record.origin, map: record.map, state: record.state, drafts: record.drafts });
    if (signature === removed || (last && isSame(last))) return undefined;
    const facts = { version: RECORD_VERSION, revision: newRevision(), time: Date.now(), title: shown.name };
    return { ...facts, ...content, id: origin.workId ?? newId(), tools: made.map(({ name }) => name), signature };
  }

  /** Resolves once what is shown now has been written, or refused. */
  save(): Promise<void> {
    const record = this.#changedRecord();
    const current = this.#current;
    if (!record || !current) return this.#writing;
    const { last } = current;
    const map = (record.map && this.#parts.viewer.source) ?? undefined;
    current.last = record;
    current.removed = undefined;
    if (!current.origin.workId) this.#name(current, record.id);
    this.#waiting.add(record);
    const write = async (): Promise<void> => {
      const stored = last && (await this.store.get(last.id));
      // Another tab has gone on from the same record, so this one's work becomes a record of its own.
      if (stored && stored.revision !== current.base && !isSameWriter(stored, record)) this.#name(current, newId());
      record.id = current.origin.workId ?? record.id;
      const wasWorking = this.store.isWorking;
      await this.store.put(record, map);
      this.#waiting.delete(record);
      if (this.store.isWorking && current.last === record) takeBack(record.id);
      if (wasWorking && !this.store.isWorking)
        showNotice(t('The browser cannot keep your work, so it goes with this page. Share it to keep it.'));
      if (record.map?.key !== last?.map?.key || !last) await this.store.prune();
    };
    return (this.#writing = this.#writing.then(write));
  }

  #name(current: Current, id: string): void {
    current.origin.workId = id;
    if (current === this.#current) writeEntry(current.origin);
  }

  /** Secures all that is not yet written, without waiting. Gives the records that would still go with the page. */
  #saveAtOnce(): WorkRecord[] {
    void this.save();
    const { store } = this;
    // Of each record, only the latest version counts.
    const unwritten = new Map([...store.unwritten, ...this.#waiting].map((record) => [record.id, record]));
    const isSecured = (record: WorkRecord): boolean =>
      store.isWorking && leave({ record, base: this.#current?.base }) && (!record.map || store.hasMap(record.map.key));
    return [...unwritten.values()].filter((record) => !isSecured(record));
  }

  /** The browser asks the user if leaving would lose something: without storage, or while a new map is still being written. */
  #onLeaving(event: BeforeUnloadEvent): void {
    const matters = ({ tools, map, origin }: WorkRecord): boolean => !!tools.length || (!!map && !origin.isSupplied);
    const isAtRisk = this.#saveAtOnce().some((record) => matters(record) && !this.#isAsSupplied(record));
    if (!isAtRisk) return;
    event.preventDefault();
    Object.assign(event, { returnValue: true }); // Chrome before 119 asks only for this.
  }

  /** Whether an exported page still shows only the work that it holds itself. */
  #isAsSupplied({ origin, state }: WorkRecord): boolean {
    const supplied = this.#parts.shown.firstState;
    const partsOf = (from: SharedState): string =>
      JSON.stringify(this.#parts.tools.map(({ state: part }) => part && from[part.field]));
    return !!origin.isSupplied && !!supplied && partsOf(state) === partsOf(supplied);
  }

  /** Gives the state with which a record's map is to be opened. Once that is shown, the work goes on in this record. */
  adopt(record: WorkRecord): SharedState {
    const state = { ...record.state };
    this.#opening.set(state, record);
    return state;
  }

  /** Opens kept work. Rejects with a message for the user. */
  async open(record: WorkRecord): Promise<void> {
    const { shown, opener } = this.#parts;
    if (record.version > RECORD_VERSION) throw new Error(t('This work was kept by a newer Laneway.'));
    const attempt = shown.beginAttempt();
    const map = record.origin.address ?? (await this.store.mapOf(record));
    if (attempt !== shown.attempt) return;
    if (!map && record.map) throw new Error(t('The browser has dropped the map of this work.'));
    if (map instanceof Blob && record.map) this.#mapKeys.set(map, record.map.key);
    await opener.open({ map, state: this.adopt(record) }, { ...record.origin, isSupplied: undefined });
  }

  /** Removes one record with its duplicates, or without one, every record and draft. What is shown stays on screen. */
  async remove(chosen?: WorkRecord): Promise<void> {
    await this.save();
    const current = this.#current;
    const goes = (record: WorkRecord): boolean =>
      !chosen || record.id === chosen.id || record.signature === chosen.signature;
    if (!chosen) this.#drafts = {};
    if (current?.last && goes(current.last)) {
      if (!chosen) current.drafted.clear();
      current.last = undefined;
      current.removed = this.#changedRecord()?.signature;
    }
    await this.store.remove((records) => records.filter(goes));
  }
}

/** An exported page stores nothing, since all pages that are opened from disk would share one storage. */
async function readStore(): Promise<[WorkStore, Drafts]> {
  const store = await WorkStore.open(!embeddedLink);
  if (store.isWorking) await collectLeft(store);
  return [store, latestDrafts(await store.all())];
}

/** Every tool waits for this. So storage that does not answer counts as none, and the user is told. */
export async function startKeeper(parts: KeeperParts): Promise<WorkKeeper> {
  const silence = new Promise<undefined>((resolve): void => void setTimeout(resolve, STORAGE_WAIT_MS));
  const read = await Promise.race([readStore(), silence]);
  if (!read) showNotice(t('The browser cannot keep your work, so it goes with this page. Share it to keep it.'));
  const [store, drafts] = read ?? [new WorkStore(), {}];
  return new WorkKeeper(parts, store, drafts);
}
