// Keeps the free camera on an actor.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';

/** A camera that follows an actor comes at least this many metres close. */
const FOLLOW_DISTANCE = 150;
/** The viewer's actors glide for this multiple of the time between their poses, so the camera does too. */
const GLIDE_STRETCH = 1.3;
/** Poses that are further apart than this are no stream, and the camera jumps. */
const MAX_GLIDE_MS = 600;

export class Following {
  readonly #viewer: LanewayViewer;
  #frame: number = 0;
  #movedAt: number = -Infinity;

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
  }

  /** The views other than the free one look along the free camera's heading, so there it turns with the actor. */
  #place(target: Point, actorHeading: number): void {
    const viewer = this.#viewer;
    const view = viewer.getCamera();
    if (!view) return;
    const heading = viewer.view.includes('free') ? view.heading : actorHeading;
    viewer.setCamera({ ...view, target, heading, distance: Math.min(view.distance, FOLLOW_DISTANCE) });
  }

  moveTo(to: Point, heading: number, glides: boolean): void {
    const start = performance.now();
    const duration = GLIDE_STRETCH * (start - this.#movedAt);
    const from = this.#viewer.getCamera()?.target;
    this.#movedAt = start;
    this.stop();
    if (!glides || !from || duration > MAX_GLIDE_MS) return this.#place(to, heading);
    const glide = (): void => {
      const share = Math.min((performance.now() - start) / (duration || 1), 1);
      const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => from[axis] + share * (to[axis] - from[axis]));
      this.#place({ x, y, z }, heading);
      if (share < 1) this.#frame = requestAnimationFrame(glide);
    };
    this.#frame = requestAnimationFrame(glide);
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
  }
}
