// Plays one scenario or recording on a viewer, by the clock.
import { finite, positive } from '../core/arguments.ts';
import type { RoadMap } from '../core/index.ts';
import type { Actor, MapLayer, SignalOptions, SignalState } from '../three/index.ts';
import type { ViewerAttributes } from './attributes.ts';
import type { Playable } from './playable.ts';
import type { EgoPose, Playback } from './types.ts';

/** This is what playing needs of the element. */
export type Host = ViewerAttributes & {
  map: RoadMap | null;
  readonly layer: MapLayer | null;
  open(source: Blob): void;
  setEgo(pose: EgoPose | null): void;
  setActors(actors: readonly Actor[]): void;
  setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): void;
};

/** A longer pause between two frames means that the page was hidden, and the run does not leap over it. */
const MAX_FRAME_SECONDS = 1;
/** The poses are exact, so the viewer is told that they are good to this many metres. */
const POSE_ACCURACY = 0.1;

export class Playing implements Playback {
  readonly #viewer: Host;
  readonly #onError: (error: unknown) => void;
  /** It is undefined once this has been stopped, after which no call does anything. */
  #playable?: Playable;
  #time: number = 0;
  #speed: number = 1;
  /** This animation frame is awaited while it plays. Otherwise it is 0. */
  #frame: number = 0;

  constructor(viewer: Host, playable: Playable, onError: (error: unknown) => void) {
    this.#viewer = viewer;
    this.#playable = playable;
    this.#onError = onError;
  }

  get time(): number {
    return this.#time;
  }

  get duration(): number {
    return this.#playable?.duration ?? 0;
  }

  get paused(): boolean {
    return !this.#frame;
  }

  get speed(): number {
    return this.#speed;
  }
  set speed(speed: number) {
    this.#speed = positive('speed', finite('speed', speed));
  }

  play(): void {
    if (this.#frame || !this.#playable) return;
    this.#advanceFrom(performance.now());
    if (this.#time >= this.duration) this.seek(0);
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }

  seek(time: number): void {
    this.#show(Math.max(finite('time', time), 0), true);
  }

  /** The host is the viewer's ego, so that the views and the HUD follow it. The ego is matched to lanes for cars, so no other kind is. */
  #show(time: number, jumps: boolean): void {
    const viewer = this.#viewer;
    const playable = this.#playable;
    if (!playable) return;
    const { actors, signals } = playable.frameAt(time, viewer.map);
    const ego = actors.find(({ id, kind }) => id === playable.host && kind === 'car');
    this.#time = Math.min(time, playable.duration);
    // After a jump, nobody glides there from where they were.
    if (jumps) viewer.layer?.setActors([]);
    viewer.setActors(actors.filter((actor) => actor !== ego));
    viewer.setSignalStates(signals, { ignoreUnknown: true });
    if (jumps || !ego) viewer.setEgo(null);
    if (ego) viewer.setEgo({ ...ego, speed: Math.abs(ego.speed), time: this.#time, accuracy: POSE_ACCURACY });
  }

  #advance(seconds: number): void {
    const viewer = this.#viewer;
    const wraps = viewer.loop && this.#time >= this.duration;
    this.#show(wraps ? 0 : this.#time + seconds * this.#speed, wraps);
    if (this.#time < this.duration || viewer.loop) return;
    this.pause();
    viewer.dispatchEvent(new CustomEvent('playbackend', { detail: this }));
  }

  /** The clock stands while there is no map to play on. */
  #advanceFrom(beforeMs: number): void {
    this.#frame = requestAnimationFrame((nowMs): void => {
      this.#advanceFrom(nowMs);
      try {
        if (this.#viewer.layer) this.#advance(Math.min(Math.max(nowMs - beforeMs, 0) / 1000, MAX_FRAME_SECONDS));
      } catch (error) {
        this.pause();
        this.#onError(error);
      }
    });
  }

  /** Takes everything off the map. The caller disposes of what was played. */
  stop(): void {
    const viewer = this.#viewer;
    this.pause();
    this.#playable = undefined;
    viewer.setActors([]);
    viewer.setSignalStates({});
    viewer.setEgo(null);
  }
}
