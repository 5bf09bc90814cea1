// What the browser keeps of the work on one map. docs/sharing.md gives the format.
import type { SharedState } from '../links/format.ts';
import type { Origin } from '../maps/shown-map.ts';

export const RECORD_VERSION = 1;
/** Besides those with work in them, which only the user removes, this many records are kept. */
const MAX_SPARE_RECORDS = 8;

/** Each tool's draft by the tool's name, with the time at which it was written. Times are those of `Date.now()`. */
export type Drafts = Record<string, { value: unknown; time: number } | undefined>;

export type WorkRecord = {
  version: number;
  id: string;
  /** Changes with every write, by which a tab notices that another has written the record. */
  revision: string;
  time: number;
  /** The name that the header showed. */
  title: string;
  origin: Origin;
  /** A local map's bytes are stored apart from the record, under this key, so that they are written only once. */
  map?: { key: string; size: number };
  state: SharedState;
  drafts: Drafts;
  /** The names of the tools in which the user has made something here. */
  tools: string[];
  /** The same text for all records of the same work on the same map, whatever their views. */
  signature: string;
};

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** A revision is the id of the page that wrote it, a slash, and a count of its writes. */
const PAGE_ID = newId();
let writes = 0;

export const newRevision = (): string => `${PAGE_ID}/${++writes}`;
export const isSameWriter = (a: WorkRecord, b: WorkRecord): boolean =>
  a.revision.split('/')[0] === b.revision.split('/')[0];

/** Gives the records to list, newest first. Of those that hold the same work, only the newest is among them. */
export function distinctRecords(records: WorkRecord[]): WorkRecord[] {
  const seen = new Set<string>();
  return [...records]
    .sort((a, b) => b.time - a.time)
    .filter(({ signature, version }) => version > RECORD_VERSION || (!seen.has(signature) && seen.add(signature)));
}

/** Gives the old records whose removal loses nothing that the user made. Those of a newer release are never among them. */
export function surplusRecords(records: WorkRecord[]): WorkRecord[] {
  const needed = new Set(
    distinctRecords(records).filter(
      ({ version, tools, origin }) => version > RECORD_VERSION || tools.length || origin.isEdited,
    ),
  );
  return records
    .filter((record) => !needed.has(record))
    .sort((a, b) => b.time - a.time)
    .slice(MAX_SPARE_RECORDS);
}

/** Gives each tool's latest draft. */
export function latestDrafts(records: WorkRecord[]): Drafts {
  const latest: Drafts = {};
  for (const { drafts } of records.filter(({ version }) => version === RECORD_VERSION))
    for (const [name, draft] of Object.entries(drafts))
      if (draft && draft.time >= (latest[name]?.time ?? 0)) latest[name] = draft;
  return latest;
}
