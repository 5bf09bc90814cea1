// Checks the actors that a user gives, and completes their kinds and sizes.
import { finite, invalidArgument, isAbsent, oneOf, optionsOf, positive } from '../core/arguments.ts';
import type { Fix } from '../core/index.ts';
import type { Actor, ActorLooks } from './types.ts';

/** Length, width and height in metres, and the usual colour. */
export const ACTOR_KINDS = {
  car: [4.5, 1.85, 1.48, '#a9b4c2'],
  van: [5.3, 2, 2.2, '#c3cad4'],
  truck: [9, 2.5, 3.4, '#c9d0d9'],
  bus: [12, 2.55, 3.1, '#d8c9a3'],
  motorcycle: [2.2, 0.8, 1.5, '#8c9bb0'],
  cyclist: [1.8, 0.6, 1.75, '#35b8a0'],
  pedestrian: [0.4, 0.55, 1.75, '#f0a030'],
  other: [1, 1, 1, '#b8a8d0'],
} as const;

export type ActorKind = keyof typeof ACTOR_KINDS;

/** Each kind goes by its own name, and some by others too. */
const KINDS_BY_NAME = new Map<string, ActorKind>([
  ...Object.keys(ACTOR_KINDS).map((kind): [string, ActorKind] => [kind, kind as ActorKind]),
  ['vehicle', 'car'],
  ['lorry', 'truck'],
  ['bicycle', 'cyclist'],
  ['bike', 'cyclist'],
  ['motorbike', 'motorcycle'],
  ['person', 'pedestrian'],
  ['walker', 'pedestrian'],
]);

export const VEHICLE_LIGHTS = [
  'daytimeRunningLights',
  'lowBeam',
  'highBeam',
  'fogLights',
  'fogLightsFront',
  'fogLightsRear',
  'brakeLights',
  'warningLights',
  'indicatorLeft',
  'indicatorRight',
  'reversingLights',
  'licensePlateIllumination',
  'specialPurposeLights',
] as const;

export const knownKind = (name: string): ActorKind | undefined => KINDS_BY_NAME.get(name);

export function kindOf({ kind, variant }: Pick<Actor, 'kind' | 'variant'>): ActorKind {
  return knownKind(variant ?? '') ?? knownKind(kind?.toLowerCase() ?? 'car') ?? 'other';
}

/** A copy, without what is absent. `name` goes before each field's in an error. */
export function checkedFix(name: string, fix: Fix): Fix {
  const copy: Fix = { x: finite(`${name}x`, fix?.x), y: finite(`${name}y`, fix.y) };
  if (!isAbsent(fix.z)) copy.z = finite(`${name}z`, fix.z);
  if (!isAbsent(fix.heading)) copy.heading = finite(`${name}heading`, fix.heading);
  return copy;
}

function checkedLights(name: string, given: ActorLooks['lights']): ActorLooks['lights'] {
  const lights: ActorLooks['lights'] = {};
  for (const [light, state] of Object.entries(optionsOf(given, name))) {
    const known = oneOf(name, light, VEHICLE_LIGHTS);
    if (state) lights[known] = oneOf(`${name}.${light}`, state, ['on', 'flashing', 'off']);
  }
  return lights;
}

/** A copy of what actors and the ego's poses have in common, without what is absent. */
export function checkedLooks(name: string, looks: ActorLooks): ActorLooks {
  const { lights, label, highlight } = looks;
  const copy: ActorLooks = {};
  for (const word of ['kind', 'variant'] as const) {
    if (typeof looks[word] === 'string') copy[word] = looks[word];
    else if (!isAbsent(looks[word])) throw invalidArgument(name + word, 'a string', looks[word]);
  }
  for (const size of ['length', 'width', 'height'] as const)
    if (!isAbsent(looks[size])) copy[size] = positive(name + size, looks[size]);
  if (!isAbsent(looks.speed)) copy.speed = finite(`${name}speed`, looks.speed);
  if (!isAbsent(lights)) copy.lights = checkedLights(`${name}lights`, lights);
  if (typeof label === 'string' || Number.isFinite(label)) copy.label = label;
  else if (!isAbsent(label)) throw invalidArgument(`${name}label`, 'a string or a number', label);
  if (highlight)
    copy.highlight = highlight === true || oneOf(`${name}highlight`, highlight, ['lead', 'warning', 'stale']);
  return copy;
}

export function checkedId(id: unknown): Actor['id'] {
  if (typeof id !== 'string' && typeof id !== 'number')
    throw invalidArgument("An actor's id", 'a string or a number', id);
  return id;
}

function checkedActor(actor: Actor): Actor {
  const id = checkedId(actor?.id);
  const { color } = actor;
  const name = `Actor ${id}'s `;
  const copy: Actor = Object.assign(checkedFix(name, actor), { id }, checkedLooks(name, actor));
  if (typeof color === 'string' || Number.isInteger(color)) copy.color = color;
  else if (!isAbsent(color)) throw invalidArgument(`${name}color`, 'a CSS colour or a number', color);
  return copy;
}

/** Copies, so that the caller may reuse its objects. */
export function checkedActors(actors: readonly Actor[]): Actor[] {
  if (!Array.isArray(actors)) throw invalidArgument('The actors', 'an array', actors);
  return Array.from(actors as Actor[], checkedActor);
}
