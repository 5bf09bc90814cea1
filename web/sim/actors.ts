// Checks the actors that a program stages, and passes them to the run.
import { arrayOf, finite, having, invalidArgument, isAbsent, oneOf, optional } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { LaneAddress } from '../core/index.ts';
import { collect, known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import type { Running } from './readers.ts';
import type { ActorChanges, ActorOptions, StagedActor } from './types.ts';

const NO_LANE: c.LanePlace = { key: 0, s: 0, offset: 0 };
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
  lane: NO_LANE,
} as c.Actor;

function int32(name: string, value: number | undefined): number {
  if (typeof value !== 'number' || (value | 0) !== value) throw invalidArgument(name, 'a whole number', value);
  return value;
}

/** Finds an address on the run's own copy of the map, which may have outlived the caller's. */
function placeOf(wasm: c.Wasm, address: LaneAddress): c.LanePlace {
  const { road: id, lane, s, offset, section: named } = having('lane', address, 'road', 'a place on a lane');
  if (typeof id !== 'string') throw invalidArgument('lane.road', 'a string', id);
  const road = c.findRoad(wasm, { id });
  const section = isAbsent(named) ? c.findSection(wasm, { road, s: finite('lane.s', s) }) : int32('lane.section', named);
  const key = c.findLane(wasm, { road, section, lane: int32('lane.lane', lane) });
  if (!key) throw new LanewayError('unknown-lane', `Road "${id}" has no lane ${lane} at s = ${s}.`);
  return { key, s: finite('lane.s', s), offset: optional('lane.offset', offset, 0) };
}

/** What `given` leaves out is taken from `before`. */
function merged(wasm: c.Wasm, given: ActorChanges, before: c.Actor): c.Actor {
  if (typeof given !== 'object' || !given || Array.isArray(given)) throw invalidArgument('The actor', 'an object', given);
  const { x, y, z, heading, lane } = given;
  const hasPose = !(isAbsent(x) && isAbsent(y) && isAbsent(z) && isAbsent(heading));
  if (hasPose && !isAbsent(lane)) throw invalidArgument('lane', 'left out beside x, y, z or heading', lane);
  return {
    id: before.id,
    kind: oneOf('kind', given.kind ?? before.kind, c.ACTOR_KIND_NAMES),
    position: lane
      ? { x: 0, y: 0, z: 0 }
      : {
          x: finite('x', x ?? before.position.x),
          y: finite('y', y ?? before.position.y),
          z: optional('z', z, before.position.z),
        },
    heading: optional('heading', heading, before.heading),
    speed: optional('speed', given.speed, before.speed),
    length: optional('length', given.length, before.length),
    width: optional('width', given.width, before.width),
    height: optional('height', given.height, before.height),
    keepsToSurface: z === null || (isAbsent(z) && before.keepsToSurface),
    lane: lane ? placeOf(wasm, lane) : hasPose ? NO_LANE : before.lane,
  };
}

function checkedId(id: number): number {
  if (!Number.isInteger(id) || id < 0 || id >= 2 ** 32) throw invalidArgument('id', "an actor's id", id);
  return id;
}

/** Checks the actors that a run starts with. */
export function checkedActors(wasm: c.Wasm, actors: readonly ActorOptions[] | undefined): c.Actor[] {
  return Array.from(arrayOf('actors', actors ?? []), (actor) => merged(wasm, actor, NEW_ACTOR));
}

export function addActor({ wasm, sim }: Running, given: ActorOptions): number {
  return c.simAddActor(wasm, { sim, actor: merged(wasm, given, NEW_ACTOR) });
}

export function moveActor({ wasm, sim }: Running, id: number, changes: ActorChanges): void {
  const before = known(c.simFindActor(wasm, { sim, id: checkedId(id) }));
  c.simSetActor(wasm, { sim, id, actor: merged(wasm, changes, before) });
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
