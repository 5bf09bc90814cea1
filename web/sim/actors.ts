// Checks the actors that a program stages, and passes them to the run.
import { finite, invalidArgument, isAbsent, optional } from '../core/arguments.ts';
import { collect, known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import type { Running } from './readers.ts';
import type { ActorOptions, StagedActor } from './types.ts';

/** What `given` leaves out is taken from `before`. */
function merged(given: Partial<ActorOptions>, before: c.Actor): c.Actor {
  if (typeof given !== 'object' || !given) throw invalidArgument('The actor', 'an object', given);
  const kind = given.kind ?? before.kind;
  if (!c.ACTOR_KIND_NAMES.includes(kind))
    throw invalidArgument('kind', `one of ${c.ACTOR_KIND_NAMES.join(', ')}`, kind);
  const number = (name: 'heading' | 'speed' | 'length' | 'width' | 'height'): number =>
    optional(name, given[name], before[name]);
  return {
    id: before.id,
    kind,
    position: {
      x: finite('x', given.x ?? before.position.x),
      y: finite('y', given.y ?? before.position.y),
      z: isAbsent(given.z) ? before.position.z : finite('z', given.z),
    },
    heading: number('heading'),
    speed: number('speed'),
    length: number('length'),
    width: number('width'),
    height: number('height'),
    keepsToSurface: isAbsent(given.z) && before.keepsToSurface,
  };
}

/** An x or a y that is not given fails its check. */
const NEW_ACTOR = {
  id: 0,
  kind: 'car',
  position: { z: Number.NaN },
  heading: 0,
  speed: 0,
  length: 0,
  width: 0,
  height: 0,
  keepsToSurface: true,
} as c.Actor;

function checkedId(id: number): number {
  if (!Number.isInteger(id) || id < 0 || id >= 2 ** 32) throw invalidArgument('id', "an actor's id", id);
  return id;
}

export function addActor({ wasm, sim }: Running, given: ActorOptions): number {
  return c.simAddActor(wasm, { sim, actor: merged(given, NEW_ACTOR) });
}

export function moveActor({ wasm, sim }: Running, id: number, changes: Partial<ActorOptions>): void {
  const before = known(c.simFindActor(wasm, { sim, id: checkedId(id) }));
  c.simSetActor(wasm, { sim, id, actor: merged(changes, before) });
}

export function removeActor({ wasm, sim }: Running, id: number): void {
  c.simRemoveActor(wasm, { sim, id: checkedId(id) });
}

export function readActors({ wasm, sim }: Running): StagedActor[] {
  return collect((index) => c.getActor(wasm, { sim, index })).map(
    ({ id, kind, position, heading, speed, length, width, height }) => ({
      id,
      kind,
      ...position,
      heading,
      speed,
      length,
      width,
      height,
    }),
  );
}
