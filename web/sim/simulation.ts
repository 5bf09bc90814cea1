// A simulation: an instance of sim.wasm with its own copy of the map, so it outlives the map and frees all on `dispose`.
import { finite, invalidArgument, optional } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Pointer } from '../core/exports.ts';
import type { RoadMap, Route } from '../core/index.ts';
import type { Instance } from '../core/instance.ts';
import type { SimExports } from './exports.ts';
import { createInstance } from './module.ts';
import { chassisOf, radarOf, whole, within } from './options.ts';
import { readPedestrians, Walkers } from './pedestrians.ts';
import { readBorders, readCollisions, readEchoes, readEgo } from './readers.ts';
import type {
  Collision,
  Control,
  Echo,
  EgoState,
  LaneBorders,
  Pedestrians,
  Simulation,
  SimulationOptions,
  Vehicles,
} from './types.ts';

/** LightState in xodr/src/sim/network.h. */
const LIGHT_STATES = [undefined, 'red', 'yellow', 'green'] as const;
const COLUMNS = ['id', 'x', 'y', 'z', 'heading', 'speed', 'length', 'width'] as const;
const MAX_VEHICLES = 10_000_000;
const MAX_STEP_SECONDS = 1e6;

class Run implements Simulation {
  readonly placed: number;
  readonly #tick: number;
  readonly #radar: number[];
  readonly #hasEgo: boolean;
  readonly #roadIds: readonly string[];
  readonly #signalIds: string[];
  readonly #columns: Float64Array;
  #held: Instance | undefined;
  #walkers: Walkers | undefined;
  #ticks: number = 0;
  #remainder: number = 0;
  #vehicles?: Vehicles;

  constructor(map: RoadMap, options: SimulationOptions) {
    const seed = whole('seed', options?.seed, -Infinity);
    const wanted = Math.min(whole('vehicles', options.vehicles, 0), MAX_VEHICLES);
    const chassis = chassisOf(options.vehicle);
    this.#tick = within('tick', options.tick, [0.02, 0.0001, 0.2]);
    this.#radar = radarOf(options.radar);
    this.#held = createInstance(map);
    const { ego } = options;
    const start = ego
      ? ([map.laneKey(ego), ego.s, optional('ego.offset', ego.offset, 0)] as const)
      : ([0, 0, 0] as const);
    this.#hasEgo = !!ego;
    this.#roadIds = map.roadIds;
    this.#signalIds = map.signals.map(({ id }) => id);
    this.placed = this.#exports.simStart(seed, this.#tick, wanted, this.#instance.writeDoubles(chassis), ...start);
    if (this.placed < 0) throw this.#instance.failure();
    this.#columns = new Float64Array(COLUMNS.length * this.placed);
    if (options.pedestrians) this.#walkers = new Walkers(this.#instance, options.pedestrians, seed, this.#tick);
  }

  get #instance(): Instance {
    if (!this.#held) throw new LanewayError('disposed', 'The simulation has been disposed.');
    return this.#held;
  }

  get #exports(): SimExports {
    return this.#instance.exports as unknown as SimExports;
  }

  /** For what only the ego can do. */
  get #egoExports(): SimExports {
    const exports = this.#exports;
    if (!this.#hasEgo) throw new LanewayError('no-ego', 'This simulation has no ego. Give one in the option "ego".');
    return exports;
  }

  #read(list: Pointer): Float64Array {
    if (!list) throw this.#instance.failure();
    return new Float64Array(this.#instance.readBlocks(list)[0].slice().buffer);
  }

  step(seconds: number): void {
    const exports = this.#exports;
    const due = this.#remainder + within('seconds', finite('seconds', seconds), [0, 0, MAX_STEP_SECONDS]) / this.#tick;
    // Rounding must not cost a tick: 0.1 s is five of 0.02 s.
    const ticks = Math.floor(due + 1e-6);
    this.#remainder = Math.abs(due - ticks) < 1e-9 ? 0 : due - ticks;
    this.#ticks += ticks;
    this.#vehicles = undefined;
    exports.simForgetCollisions();
    if (!(this.#walkers?.run(ticks) ?? exports.simRun(ticks))) throw this.#instance.failure();
  }

  setControl(control: Control): void {
    if (typeof control !== 'object' || !control) throw invalidArgument('The control', 'an object', control);
    const held = (name: 'throttle' | 'brake' | 'steering', least: number): number =>
      Math.min(Math.max(optional(name, control[name], 0), least), 1);
    this.#egoExports.simControl(held('throttle', 0), held('brake', 0), held('steering', -1), Number(!!control.reverse));
  }

  follow(route: Pick<Route, 'points'>): void {
    const exports = this.#egoExports;
    const points = route?.points;
    if (!(points?.length >= 6) || points.length % 3 || !points.every(Number.isFinite))
      throw invalidArgument('The route', 'one of at least two points', route);
    if (!exports.simFollow(this.#instance.writeDoubles(points), points.length / 3)) throw this.#instance.failure();
  }

  get time(): number {
    return this.#ticks * this.#tick;
  }

  get ego(): EgoState | null {
    const exports = this.#exports;
    return this.#hasEgo ? readEgo(this.#instance.doubles.subarray(exports.simEgo() / 8), this.#roadIds) : null;
  }

  get vehicles(): Vehicles {
    const [instance, columns, rows] = [this.#instance, this.#columns, this.placed];
    if (this.#vehicles) return this.#vehicles;
    const room = instance.scratch(columns.byteLength);
    const count = this.#exports.simCars(room);
    columns.set(instance.doubles.subarray(room / 8, room / 8 + columns.length));
    const entries = COLUMNS.map((name, i) => [name, columns.subarray(i * rows, i * rows + count)]);
    return (this.#vehicles = { count, ...Object.fromEntries(entries) } as Vehicles);
  }

  get pedestrians(): Pedestrians {
    const { doubles } = this.#instance;
    return readPedestrians(this.#walkers?.numbers ?? doubles.subarray(0, 0));
  }

  get signals(): Simulation['signals'] {
    const exports = this.#exports;
    return Object.fromEntries(
      this.#signalIds.flatMap((id, index) => {
        const state = LIGHT_STATES[exports.simLight(index)];
        return state ? [[id, state]] : [];
      }),
    );
  }

  get collisions(): Collision[] {
    return readCollisions(this.#read(this.#exports.simCollisions()));
  }

  radar(): Echo[] {
    return readEchoes(this.#read(this.#egoExports.simRadar(this.#instance.writeDoubles(this.#radar))));
  }

  laneBorders({ spacing, length }: { spacing?: number; length?: number } = {}): LaneBorders {
    const step = within('spacing', spacing, [2.5, 0.1, 100]);
    const count = Math.floor(within('length', length, [Math.min(50, 255 * step), 0, 255 * step]) / step) + 1;
    return readBorders(this.#read(this.#egoExports.simBorders(step, count)));
  }

  hash(): string {
    return BigInt.asUintN(64, this.#exports.simHash()).toString(16).padStart(16, '0');
  }

  dispose(): void {
    this.#walkers?.dispose();
    this.#held = this.#vehicles = this.#walkers = undefined;
  }
}

/** Runs without a display, and gives the same result for the same map, options and controls on any machine. */
export function createSimulation(map: RoadMap, options: SimulationOptions): Simulation {
  return new Run(map, options);
}
