// What is known of each actor of a set beyond its pose: its model, its gait and its lamps.
import { ACTOR_FLOATS } from '../../actor-batch.ts';
import { type ActorKind, kindOf, knownKind } from '../../actor-list.ts';
import type { Actors } from '../../actors.ts';
import type { Actor } from '../../types.ts';
import { Gait } from './gait.ts';
import { lampsIn } from './lamps.ts';
import { HAS_COLOR, IS_STALE, LAMPS, type Model, modelName, TONES } from './model.ts';
import { stockModel } from './stock.ts';

/** These are the places of some values among the floats of an actor. */
export const SIZE_AT = 8;
export const MOTION_AT = 16;

export type Entry = {
  actor: Actor;
  /** This is its place in the list of actors. */
  index: number;
  kind: ActorKind;
  gait: Gait;
  /** These are the bits of the lamps that are lit steadily, and of those that flash. */
  steady: number;
  flashing: number;
  /** This is its highlight's tone, or 0. */
  mark: number;
};

export const hasLamps = (kind: ActorKind): boolean => kind !== 'pedestrian' && kind !== 'other';

export class Roster {
  entries: readonly Entry[] = [];
  readonly #actors: Actors;
  #list?: readonly Actor[];
  #gaits: Map<Actor['id'], Gait> = new Map();

  constructor(actors: Actors) {
    this.#actors = actors;
  }

  /** Takes up the latest list, if that is new. Gives whether it was. */
  refresh(): boolean {
    const { list, poses, boxes } = this.#actors;
    if (list === this.#list) return false;
    const gaits = new Map<Actor['id'], Gait>();
    this.entries = list.map((actor, index) => {
      const { id, lights, highlight, color } = actor;
      const gait = (!gaits.has(id) && this.#gaits.get(id)) || new Gait(index + 0.25);
      const kind = kindOf(actor);
      const length = boxes?.floats.array[ACTOR_FLOATS * index + SIZE_AT] ?? 0;
      gait.moveTo(poses[8 * index + 4], poses[8 * index + 5], poses[8 * index + 7], length, actor);
      gaits.set(id, gait);
      const brakes = gait.isBraking && hasLamps(kind) && kind !== 'cyclist';
      const flags = (color === undefined ? 0 : HAS_COLOR) | (highlight === 'stale' ? IS_STALE : 0);
      const steady = lampsIn('on', lights) | (brakes ? LAMPS.brake : 0) | flags;
      const mark = highlight && highlight !== 'stale' ? TONES.indexOf(highlight === true ? 'lead' : highlight) : 0;
      return { actor, index, kind, gait, steady, flashing: lampsIn('flashing', lights), mark };
    });
    this.#list = list;
    this.#gaits = gaits;
    return true;
  }
}

/** A van without a model of its own stays the stock van, even if cars have one. */
export function modelOf({ actor, kind }: Entry, own: ReadonlyMap<string, Model>): Model {
  if (!own.size) return stockModel(kind);
  const isStockVariant = !!actor.variant && !!knownKind(actor.variant);
  return (
    own.get(modelName(actor.variant ?? '')) ??
    (isStockVariant ? undefined : own.get(modelName(actor.kind ?? 'car'))) ??
    own.get(kind) ??
    stockModel(kind)
  );
}
