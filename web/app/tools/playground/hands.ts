// Turns what the hands do into the car's controls, live or from a tape, and records it.
import type { Control } from 'laneway/sim';
import { firstSteps, FULL, type Input, playBack, record, type Tape } from './tape.ts';

// Stored tapes replay exactly only while these three stay the same.
/** In each step the wheel turns by this share of the way to where a key or the stick wants it. */
const STEERING_RATE = 0.3;
/** At this speed, in m/s, a key gives half of full lock. Full lock at speed would throw the car off the road. */
const HALF_LOCK_SPEED = 8;
const REVERSE_THROTTLE = 0.5;

export class Hands {
  tape: Tape = [];
  /** Whether the user has cut a tape short by driving. */
  hasTakenOver: boolean = false;
  #given?: Generator<Input, undefined>;
  #steering: number = 0;

  /** A given tape drives until it ends, or until the user takes over. */
  constructor(given?: Tape) {
    this.#given = given && playBack(given);
  }

  get isReplaying(): boolean {
    return !!this.#given;
  }

  /** Goes back to an earlier step, at which the wheel stood at `steering`, for the user to drive on from there. */
  cutTo(step: number, steering: number): void {
    this.tape = firstSteps(this.tape, step);
    this.hasTakenOver = true;
    this.#given = undefined;
    this.#steering = steering;
  }

  /** Gives the controls for one step. Without a `live` input, the user cannot take over in this step. */
  control(speed: number, live: Input = [0, 0, 0, 0]): Control {
    if (this.#given && live.some(Boolean)) this.hasTakenOver = true;
    const replayed = this.hasTakenOver ? undefined : this.#given?.next().value;
    if (!replayed) this.#given = undefined;
    const input = replayed ?? live;
    record(this.tape, input);
    const [steering, throttle, brake, reverse] = input.map((value) => value / FULL);
    // The square is a product, since engines may round a power differently.
    const pace = speed / HALF_LOCK_SPEED;
    this.#steering += STEERING_RATE * (steering / (1 + pace * pace) - this.#steering);
    return {
      steering: this.#steering,
      throttle: Math.max(throttle, REVERSE_THROTTLE * reverse),
      brake,
      reverse: reverse > 0,
    };
  }
}
