// Decides which findings a baseline accepts.
import type { Rule } from '../../document/index.ts';

const OWN_ROAD = /^\/OpenDRIVE\/road\[@id='(.*?)'\]/;
const OTHER_ROAD = /\broad "([^"]*)"/;
/** These are the names and numbers in a message. An s is left out, since each road has its own. */
const VALUES = /"[^"]*"|(?<!\bs = [-\d.]*)-?\d[\d.]*(?<!\.)/g;

/** This stands for one occurrence, so a finding that occurs twice has two. */
export type Entry = { rule: string; element: string; message: string };
type KeyOf = (entry: Entry) => string | undefined;

export const keyOf = ({ rule, element, message }: Entry): string => JSON.stringify([rule, element, message]);

/**
 * A fault between two roads is reported on one of them, and their order in the file may decide which. This names it by the
 * roads and its values, as seen from its own road or from the other. ASAM's rules blame one element, whatever the order.
 */
function pairKeyOf({ rule, element, message }: Entry, from: 'own' | 'other'): string | undefined {
  const own = OWN_ROAD.exec(element)?.[1];
  const other = OTHER_ROAD.exec(message)?.[1];
  if (own === undefined || other === undefined || own === other || !rule.startsWith('laneway:')) return undefined;
  const values = (message.replace(OTHER_ROAD, '').match(VALUES) ?? []).toSorted();
  return JSON.stringify([rule, from === 'own' ? [own, other] : [other, own], values]);
}

/** Takes each two entries that have the same key out of their sets. */
function cancel(found: Set<Entry>, foundKey: KeyOf, known: Set<Entry>, knownKey: KeyOf): void {
  const waiting = new Map<string | undefined, Entry[]>();
  for (const entry of known) {
    const key = knownKey(entry);
    if (key !== undefined && !waiting.has(key)) waiting.set(key, []);
    waiting.get(key)?.push(entry);
  }
  for (const entry of found) {
    const match = waiting.get(foundKey(entry))?.pop();
    if (!match) continue;
    found.delete(entry);
    known.delete(match);
  }
}

/**
 * Says which of the entries that were `found` are `known`. Each known one accepts one at most. One that is left over counts
 * as gone only if its rule ran.
 */
export function compare(found: Entry[], known: Entry[], rules: Rule[]): { isAccepted: boolean[]; gone: number } {
  const ran = new Set(rules.map(({ id }) => id));
  const fresh = new Set(found);
  const gone = new Set(known.filter(({ rule }) => ran.has(rule)));
  const fromOwnRoad: KeyOf = (entry) => pairKeyOf(entry, 'own');
  const fromOtherRoad: KeyOf = (entry) => pairKeyOf(entry, 'other');
  cancel(fresh, keyOf, gone, keyOf);
  cancel(fresh, fromOwnRoad, gone, fromOtherRoad);
  return { isAccepted: found.map((entry) => !fresh.has(entry)), gone: gone.size };
}
