// Checks the actors that a user gives, and completes their kinds and sizes.
import { finite, invalidArgument, isAbsent } from '../core/arguments.ts';
import type { Fix } from '../core/index.ts';
import type { Actor } from './types.ts';

/** Length, width and height in metres, and the usual colour. */
export const ACTOR_KINDS = {
  car: [4.5, 1.85, 1.48, '#a9b4c2'],
  truck: [9, 2.5, 3.4, '#c9d0d9'],
  bus: [12, 2.55, 3.1, '#d8c9a3'],
  cyclist: [1.8, 0.6, 1.75, '#35b8a0'],
  pedestrian: [0.4, 0.55, 1.75, '#f0a030'],
  other: [1, 1, 1, '#b8a8d0'],
} as const;

export type ActorKind = keyof typeof ACTOR_KINDS;

/** Each kind goes by its own name, and some by others too. */
const KINDS_BY_NAME = new Map<string, ActorKind>([
  ...Object.keys(ACTOR_KINDS).map((kind): [string, ActorKind] => [kind, kind as ActorKind]),
  ['vehicle', 'car'],
  ['van', 'car'],
  ['lorry', 'truck'],
  ['bicycle', 'cyclist'],
  ['bike', 'cyclist'],
  ['motorcycle', 'cyclist'],
  ['person', 'pedestrian'],
  ['walker', 'pedestrian'],
]);

export function kindOf({ kind }: Pick<Actor, 'kind'>): ActorKind {
  return KINDS_BY_NAME.get(kind?.toLowerCase() ?? 'car') ?? 'other';
}

/** A copy, without what is absent. `name` goes before each field's in an error. */
export function checkedFix(name: string, fix: Fix): Fix {
  const copy: Fix = { x: finite(`${name}x`, fix?.x), y: finite(`${name}y`, fix.y) };
  if (!isAbsent(fix.z)) copy.z = finite(`${name}z`, fix.z);
  if (!isAbsent(fix.heading)) copy.heading = finite(`${name}heading`, fix.heading);
  return copy;
}

function checkedActor(actor: Actor): Actor {
  const { id, kind, color }: Partial<Actor> = actor ?? {};
  if (typeof id !== 'string' && typeof id !== 'number')
    throw invalidArgument("An actor's id", 'a string or a number', id);
  const name = `Actor ${id}'s `;
  const copy: Actor = Object.assign(checkedFix(name, actor), { id });
  if (typeof kind === 'string') copy.kind = kind;
  else if (!isAbsent(kind)) throw invalidArgument(`${name}kind`, 'a string', kind);
  if (typeof color === 'string' || Number.isInteger(color)) copy.color = color;
  else if (!isAbsent(color)) throw invalidArgument(`${name}color`, 'a CSS colour or a number', color);
  for (const size of ['length', 'width', 'height'] as const) {
    if (isAbsent(actor[size])) continue;
    copy[size] = finite(name + size, actor[size]);
    if (copy[size] <= 0) throw invalidArgument(name + size, 'positive', actor[size]);
  }
  return copy;
}

/** Copies, so that the caller may reuse its objects. */
export function checkedActors(actors: readonly Actor[]): Actor[] {
  if (!Array.isArray(actors)) throw invalidArgument('The actors', 'an array', actors);
  return Array.from(actors as Actor[], checkedActor);
}
