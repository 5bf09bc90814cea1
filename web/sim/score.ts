// Describes a run's score in the shapes of the public API.
import type { RoadMap } from '../core/index.ts';
import { known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { laneOf, type Running } from './readers.ts';
import type { CollisionCause, Score, ScoreEvent } from './types.ts';

const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** Keeps the events that can no longer change, so that reading the score often costs little. */
export class ScoreReader {
  readonly #roadIds: readonly string[];
  readonly #signalIds: Map<number, string>;
  #events: readonly ScoreEvent[] = Object.freeze([]);
  /** This many of the events are final, and the last of those has this seal. */
  #sealedCount: number = 0;
  #seal: bigint = 0n;

  constructor(map: RoadMap) {
    this.#roadIds = map.roadIds;
    this.#signalIds = new Map(map.signals.map(({ key, id }) => [key, id]));
  }

  #describe(wasm: c.Wasm, event: c.ScoreEvent): ScoreEvent {
    const { kind, cause, time, position, penalty, duration, distance, speed, isOngoing } = event;
    const lane = event.lane.key ? Object.freeze(laneOf(wasm, event.lane, this.#roadIds)) : null;
    const base = { time, ...position, lane, penalty, duration, distance, speed, isOngoing };
    const other = Object.freeze({ id: event.other, kind: event.otherKind });
    const signal = this.#signalIds.get(event.signal) ?? '';
    switch (kind) {
      case 'collision': {
        const { isAtFault, relativeSpeed } = event;
        return { kind, ...base, other, isAtFault, cause: cause as CollisionCause, relativeSpeed };
      }
      case 'redLight':
        return { kind, ...base, signal, state: cause === 'yellowLight' ? 'yellow' : 'red' };
      case 'stopSign':
        return { kind, ...base, signal };
      case 'giveWay':
        return { kind, ...base, other, cause: cause as 'priority' | 'turn' | 'pedestrian' };
      case 'speeding':
        return { kind, ...base, speedLimit: event.speedLimit };
      default:
        return { kind, ...base };
    }
  }

  #readEvents({ wasm, sim }: Running, count: number): readonly ScoreEvent[] {
    // The run may have been put back to a moment with other events.
    if (this.#sealedCount && c.getScoreEvent(wasm, { sim, index: this.#sealedCount - 1 })?.seal !== this.#seal)
      this.#sealedCount = 0;
    if (count === this.#sealedCount && count === this.#events.length) return this.#events;
    const events = this.#events.slice(0, this.#sealedCount);
    for (let index = events.length; index < count; index++) {
      const event = known(c.getScoreEvent(wasm, { sim, index }));
      events.push(Object.freeze(this.#describe(wasm, event)));
      if (!event.seal) continue;
      this.#sealedCount = index + 1;
      this.#seal = event.seal;
    }
    return (this.#events = Object.freeze(events));
  }

  /** The run must have an ego. */
  read(running: Running): Score {
    const { score, completion, penalty, finish, eventCount, unlistedCount, measures } = known(
      c.getScore(running.wasm, { sim: running.sim }),
    );
    return {
      score,
      completion,
      penalty,
      isFinished: finish !== 'none',
      finish: finish === 'none' ? null : finish,
      events: this.#readEvents(running, eventCount),
      unlistedEvents: unlistedCount,
      measures: {
        ...measures,
        minTimeToCollision: finiteOrNull(measures.minTimeToCollision),
        minHeadway: finiteOrNull(measures.minHeadway),
      },
    };
  }
}
