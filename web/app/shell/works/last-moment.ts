// A page that goes away cannot wait for IndexedDB, so it leaves its last change in localStorage, for the next page to move.
import { isSameWriter, newId, type WorkRecord } from './record.ts';
import type { WorkStore } from './store.ts';

/** `base` is the revision that was stored when the page opened the record. */
type Left = { record: WorkRecord; base?: string };

const PREFIX = 'laneway-work-';

/** Returns false if the browser refuses, as it does beyond a few megabytes. */
export function leave(left: Left): boolean {
  try {
    localStorage.setItem(PREFIX + left.record.id, JSON.stringify(left));
    return true;
  } catch {
    return false;
  }
}

/** Takes back what this page has left, since it has stayed and written the record itself. */
export function takeBack(id: string): void {
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Where storage is forbidden, nothing was left.
  }
}

function allLeft(): Left[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage.getItem(key) ?? '') as Left);
  } catch {
    return [];
  }
}

/** Moves what earlier pages left into the store. If another tab has changed a record meanwhile, both versions are kept. */
export async function collectLeft(store: WorkStore): Promise<void> {
  for (const { record, base } of allLeft()) {
    const stored = await store.get(record.id);
    const isOwn = !stored || stored.revision === base || isSameWriter(stored, record);
    if (!isOwn) await store.put({ ...record, id: newId() });
    else if (!stored || stored.time <= record.time) await store.put(record);
    if (store.isWorking) takeBack(record.id);
  }
}
