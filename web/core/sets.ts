// Turns C's sets, which have a bit for each value of an enum, into lists of names and back.
import { arrayOf, oneOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import type { RoadUser } from './sign-types.ts';

/** The public names are the standard's, which differ from C's only in this spelling. */
export const ROAD_USERS: readonly RoadUser[] = c.ROAD_USER_NAMES.map((name) => (name === 'hov' ? 'HOV' : name));

export function namesIn<Name>(set: number, names: readonly Name[]): Name[] {
  return names.filter((_, bit) => set & (1 << bit));
}

/** `argument` names the list in an error. */
export function setOf(argument: string, given: readonly string[] | undefined, names: readonly string[]): number {
  return arrayOf(argument, given ?? []).reduce(
    (set, name) => set | (1 << names.indexOf(oneOf(`Each of ${argument}`, name, names))),
    0,
  );
}
