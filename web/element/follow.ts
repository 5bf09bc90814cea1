// The cameras that follow something: where each stands, and how they lag and look ahead.
import { MathUtils, type OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import type { Point } from '../core/index.ts';
import type { ViewName } from './types.ts';

/** `grade` is the rise along its heading, and `speed` is in m/s. Only a vehicle is looked ahead of. */
export type Subject = Point & {
  heading: number;
  grade: number;
  speed: number;
  isVehicle: boolean;
  isGliding?: boolean;
};

/** Seconds in which a camera makes up all but 1/e of a change. */
const TURN_LAG = 0.35;
const SPEED_LAG = 1.2;
const MAX_SPEED = 70;
/** Above every building, and with the whole map's heights within twice that. */
const TOP_HEIGHT = 1500;

export function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

const eye = new Vector3();
const target = new Vector3();

export class Follower {
  heading: number = 0;
  speed: number = 0;
  #grade: number = 0;

  /** The lag is exponential in time, so it does not depend on the frame rate. Gives whether it is still catching up. */
  advance({ heading, speed, grade }: Subject, seconds: number): boolean {
    const turn = turnBetween(this.heading, heading);
    const gain = MathUtils.clamp(speed, 0, MAX_SPEED) - this.speed;
    const isMoving = Math.abs(turn) > 1e-3 || Math.abs(gain) > 0.05 || Math.abs(grade - this.#grade) > 1e-3;
    const [quick, slow] = isMoving ? [1 - Math.exp(-seconds / TURN_LAG), 1 - Math.exp(-seconds / SPEED_LAG)] : [1, 1];
    this.heading += turn * quick;
    this.#grade += (grade - this.#grade) * quick;
    this.speed += gain * slow;
    return isMoving && seconds < Infinity;
  }

  /** In the scene, whose y is up: `along` metres ahead of `at`, on the road's slope, and then `up`. */
  #offset(result: Vector3, at: Vector3, heading: number, along: number, up: number): void {
    result.set(Math.cos(heading), this.#grade, -Math.sin(heading)).multiplyScalar(along).add(at);
    result.y += up;
  }

  /** `at` is the subject in the scene. Gives the distance at which things have faded out. */
  aim(
    view: Exclude<ViewName, 'free'>,
    camera: PerspectiveCamera | OrthographicCamera,
    aspect: number,
    subject: Subject,
    at: Vector3,
    zoom: number,
  ): number {
    const { speed } = this;
    const lead = Number(subject.isVehicle);
    const heading = view === 'driver' ? subject.heading : this.heading;
    let reach = 0;
    if (camera instanceof PerspectiveCamera) {
      const far = (90 + 2.5 * speed) * zoom;
      const [back, up, ahead, aimHeight] =
        view === 'driver'
          ? [-0.9, 1.4, 20 + 1.5 * speed, 0.4]
          : view === 'chase'
            ? [(14 + 0.25 * speed) * zoom, (6.5 + 0.1 * speed) * zoom, lead * (9 + 0.7 * speed) * zoom, 0]
            : [0.62 * far, 0.68 * far, lead * 0.16 * far, 0];
      this.#offset(eye, at, heading, -back, up);
      this.#offset(target, at, heading, ahead, aimHeight);
      reach = 10 * Math.abs(back) + 700;
      camera.up.set(0, 1, 0);
      camera.fov = view === 'driver' ? 50 : 42;
      camera.aspect = aspect;
      camera.near = Math.max(Math.abs(back) / 40, 0.3);
      camera.far = reach;
    } else {
      // Without a vehicle it has the scale of the free camera.
      const half = ((lead ? 30 : 21.84) + speed) * zoom;
      this.#offset(target, at, heading, lead * 0.4 * half, 0);
      eye.copy(target).y += TOP_HEIGHT;
      camera.up.set(Math.cos(heading), 0, -Math.sin(heading));
      camera.top = half;
      camera.bottom = -half;
      camera.right = half * aspect;
      camera.left = -half * aspect;
      camera.near = 1;
      camera.far = 2 * TOP_HEIGHT;
      reach = 100 * TOP_HEIGHT;
    }
    camera.position.copy(eye);
    camera.lookAt(target);
    camera.updateProjectionMatrix();
    return reach;
  }
}
