// Gives the actors that have no colour of their own the look's, and follows a change of the look.
import { ACTOR_FLOATS } from '../../actor-batch.ts';
import { kindOf } from '../../actor-list.ts';
import { type Actors, hexOf } from '../../actors.ts';
import type { LayerLook } from '../../brand-types.ts';
import type { LateHost } from '../../late-parts.ts';
import type { Actor } from '../../types.ts';
import { lookOf } from '../look.ts';
import { VEHICLE_LOOKS } from './looks.ts';
import { SIZE_AT } from './roster.ts';

const COLOR_AT = SIZE_AT + 3;

/** The element gives stale actors the usual grey, which is thus no colour of their own. */
const isGreyed = ({ highlight, color }: Actor): boolean =>
  highlight === 'stale' && color === VEHICLE_LOOKS.tones.stale.light;

export class BodyColors {
  readonly #host: LateHost;
  readonly #painted: Map<Actors, { list: readonly Actor[]; look: LayerLook }> = new Map();

  constructor(host: LateHost) {
    this.#host = host;
  }

  #paint(actors: Actors, look: LayerLook, colorOf: (actor: Actor) => string | number): void {
    const { list, boxes } = actors;
    const before = this.#painted.get(actors);
    if (!boxes || (before?.list === list && before.look === look)) return;
    this.#painted.set(actors, { list, look });
    for (const [index, actor] of list.entries())
      boxes.floats.array[ACTOR_FLOATS * index + COLOR_AT] = hexOf(
        isGreyed(actor) ? look.vehicles.stale : colorOf(actor),
      );
    boxes.floats.needsUpdate = true;
  }

  update(): void {
    const { actors, ego, style } = this.#host;
    const look = lookOf(style);
    this.#paint(actors, look, (actor) => actor.color ?? look.actors[kindOf(actor)]);
    this.#paint(ego.actors, look, () => ego.ownColor ?? look.ego ?? look.accent);
  }
}
