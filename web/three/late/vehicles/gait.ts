// Works out how one road user moves from its poses: how far its wheels have rolled, how it steers, and if it brakes.
// It goes by distance and never by the clock, so a replay looks the same at any speed.
import { MathUtils } from 'three';
import { MAX_GLIDE_METRES } from '../../actors.ts';
import type { Actor } from '../../types.ts';

/** The steering follows the path's curvature over about this many metres, up to this many radians. */
const STEERING_METRES = 1.5;
const MAX_STEERING = 0.6;
const WHEELBASE_LENGTHS = 0.6;
/** Someone takes full steps from this speed in m/s. Without a speed, one who moves less than these metres stands. */
const FULL_STRIDE_SPEED = 1;
const STILL_METRES = 0.002;
/** Slowing down by more than the first of these m/s² takes the brakes. More than the second is a leap in the data. */
const BRAKING = 1.3;
const HARDEST_BRAKING = 15;
/** Braking is judged once the speed has changed by this many m/s, or after this many seconds, which evens out noise. */
const JUDGED_CHANGE = 0.5;
const JUDGED_SECONDS = 0.5;
/** A speed that stays exactly the same for this many seconds is steady, and not merely waiting for its next sample. */
const STEADY_SECONDS = 1.2;

export class Gait {
  /** It has covered this many metres along its heading. */
  travelled: number = 0;
  /** This is the front wheels' angle in radians, positive to the left. */
  steering: number = 0;
  /** This runs from 0 for standing to 1 for full steps. */
  stride: number = 0;
  /** Its speeds show that it brakes, and it has never said anything of its lights. */
  isBraking: boolean = false;
  #x: number = NaN;
  #y: number = NaN;
  #heading: number = 0;
  #speed?: number;
  /** Braking was last judged at this speed, this many metres ago. */
  #judgedSpeed: number = 0;
  #run: number = 0;
  #hasLights: boolean = false;

  /** `start` is the distance to count from, so that not all in a crowd are in step. */
  constructor(start: number) {
    this.travelled = start;
  }

  moveTo(x: number, y: number, heading: number, length: number, { speed, lights }: Actor): void {
    const isNear = Math.hypot(x - this.#x, y - this.#y) <= MAX_GLIDE_METRES;
    const turn = MathUtils.euclideanModulo(heading - this.#heading + Math.PI, 2 * Math.PI) - Math.PI;
    const course = heading - turn / 2;
    const step = isNear ? (x - this.#x) * Math.cos(course) + (y - this.#y) * Math.sin(course) : 0;
    const hasMoved = Math.abs(step) > STILL_METRES;
    this.travelled += step;
    if (!isNear) this.steering = 0;
    else if (step) {
      const angle = MathUtils.clamp(Math.atan((WHEELBASE_LENGTHS * length * turn) / step), -MAX_STEERING, MAX_STEERING);
      this.steering += (angle - this.steering) * Math.min(Math.abs(step) / STEERING_METRES, 1);
    }
    if (speed === undefined) this.stride += (Number(hasMoved) - this.stride) / 2;
    else this.stride = Math.min(Math.abs(speed) / FULL_STRIDE_SPEED, 1);
    this.#hasLights ||= !!lights && Object.keys(lights).length > 0;
    if (!isNear) this.#speed = undefined;
    this.#judge(!lights && !this.#hasLights ? speed : undefined, step);
    [this.#x, this.#y, this.#heading] = [x, y, heading];
  }

  #judge(signedSpeed: number | undefined, step: number): void {
    const speed = Math.abs(signedSpeed ?? 0);
    const before = this.#judgedSpeed;
    const run = (this.#run += step * Math.sign(signedSpeed ?? 0));
    const isNew = signedSpeed !== this.#speed;
    // A replay that is wound back moves against its speed.
    const isUnknown = !speed || !this.#speed || run < 0;
    this.#speed = signedSpeed;
    if (isUnknown || (!isNew && run > STEADY_SECONDS * before)) this.isBraking = false;
    else if (isNew && (Math.abs(before - speed) >= JUDGED_CHANGE || run >= JUDGED_SECONDS * before)) {
      const slowing = (before ** 2 - speed ** 2) / (2 * run);
      this.isBraking = slowing > BRAKING && slowing < HARDEST_BRAKING;
    } else return;
    this.#judgedSpeed = speed;
    this.#run = 0;
  }
}
