// Fetches the parts of the picture that the first frame does without, and runs them from then on.
import type { Camera, Group, WebGLRenderer } from 'three';
import type { Engine } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import type { Actors } from './actors.ts';
import type { CellStore } from './cell-store.ts';
import type { EgoVehicle } from './ego-vehicle.ts';
import type { Materials } from './materials.ts';
import type { OwnModels } from './own-models.ts';
import type { Placement } from './placement.ts';
import type { MapStyle } from './types.ts';
import type { Viewpoint } from './viewpoint.ts';

/** A late part borrows all of this from its layer. The style is always the present one. */
export type LateHost = {
  object: Group;
  map: RoadMap;
  engine: Engine;
  placement: Placement;
  materials: Materials;
  style: Readonly<MapStyle>;
  viewpoint: Viewpoint;
  cells: CellStore;
  actors: Actors;
  ego: EgoVehicle;
  models: OwnModels;
  /** Asks for another frame. */
  onChange: () => void;
  onError: (error: unknown) => void;
};

export type LatePart = {
  /** The layer calls this before each render, once it has chosen the cells for this camera. */
  update?(renderer: WebGLRenderer, camera: Camera): void;
  /** This resolves when the work that the last update asked for is done. It is undefined while there is none. */
  readonly busy?: Promise<void>;
  onStyle?(): void;
  dispose(): void;
};

/** The fetch waits this long after the first frame, so that it takes nothing from showing that. */
const DELAY_MS = 100;

/** Once the code is here, a new layer has its parts from its first frame on. */
let code: typeof import('./late/index.ts') | undefined;
type Probes = ReturnType<NonNullable<typeof code>['createProbes']>;

export class LateParts {
  list: readonly LatePart[] = [];
  readonly #host: LateHost;
  #probes?: Probes;
  #failure?: LanewayError;
  #loading?: Promise<void>;
  #isScheduled: boolean = false;
  #isDisposed: boolean = false;

  constructor(host: LateHost) {
    this.#host = host;
  }

  #create(): void {
    if (code && !this.#isDisposed && !this.list.length) this.list = code.createLateParts(this.#host);
  }

  /** It never rejects. If the code cannot be fetched, that is reported and the picture stays plain. */
  load(): Promise<void> {
    return (this.#loading ??= import('./late/index.ts').then(
      (fetched): void => {
        code = fetched;
        this.#create();
        this.#host.onChange();
      },
      (cause: unknown): void => {
        const message = 'The code for picking, signs, vehicles and scenery could not be fetched.';
        this.#failure = new LanewayError('engine-unavailable', message, { cause });
        if (!this.#isDisposed) this.#host.onError(this.#failure);
      },
    ));
  }

  /** These are undefined until their code is here, and once the layer has been disposed. */
  get probes(): Probes | undefined {
    return this.#isDisposed ? undefined : (this.#probes ??= code?.createProbes(this.#host));
  }

  /** Uses the probes, at once if their code is here. A layer that is disposed meanwhile gives null. */
  async probe<T>(use: (probes: Probes) => Promise<T>): Promise<T | null> {
    if (!code) await this.load();
    if (!code) throw this.#failure;
    return this.probes ? use(this.probes) : null;
  }

  update(renderer: WebGLRenderer, camera: Camera): void {
    this.#create();
    for (const part of this.list) part.update?.(renderer, camera);
    if (this.#isScheduled || code || !this.#host.cells.bytes) return;
    this.#isScheduled = true;
    requestAnimationFrame((): unknown => setTimeout((): unknown => this.load(), DELAY_MS));
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const part of [...this.list, ...Object.values(this.#probes ?? {})]) part.dispose();
    this.list = [];
  }
}
