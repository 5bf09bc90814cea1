// A simulation is a wasm instance with its own copy of the map, so it outlives the map and frees all on `dispose`.
import { finite, having, invalidArgument, isAbsent, optional, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { RoadMap, Route } from '../core/index.ts';
import { collect } from '../core/instance.ts';
import { withCopyOf } from '../core/map-copy.ts';
import { addActor, checkedActors, moveActor, readActors, removeActor } from './actors.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import { checkedSettings, whole, within } from './options.ts';
import { columnsOf, Walkers, type WalkersState } from './pedestrians.ts';
import { readBorders, readEgo, type Running, VehicleColumns } from './readers.ts';
import { ScoreReader } from './score.ts';
import type { EgoHorizon, Neighbours, TrackedObject } from './sensor-types.ts';
import { orNull, readHorizon, readNeighbours, readObjects, setRoute } from './sensors.ts';
import { StateStore } from './states.ts';
import type {
  ActorChanges,
  ActorOptions,
  Collision,
  Control,
  Echo,
  EgoState,
  LaneBorders,
  Pedestrians,
  SavedState,
  Score,
  Simulation,
  SimulationOptions,
  StagedActor,
  Vehicles,
} from './types.ts';

const MAX_VEHICLES = 10_000_000;
const MAX_STEP_SECONDS = 1e6;
/** C counts the ticks of one call in 32 bits. */
const MAX_CALL_TICKS = 2 ** 31;
/** A step that falls short of a whole tick by this share of one still runs it, so that 0.1 s is five ticks of 0.02 s. */
const TICK_SLACK = 1e-6;
/** A remainder below this share of a tick is only rounding, and is dropped. */
const TICK_ROUNDING = 1e-9;
/** The lane's borders reach at most this many spacings ahead. */
const MAX_BORDER_STEPS = 255;
/** These are the ranges of how far objects are tracked, and of the horizon's length, in metres. */
const TRACKING = { usual: 100, least: 0, most: c.MAX_SENSOR_RANGE };
const LOOKING = { ...TRACKING, usual: 150 };

/** C's state holds all but these. */
type RunState = {
  bytes: Uint8Array;
  ticks: number;
  remainder: number;
  collisions: Collision[];
  walkers?: WalkersState;
};
const states = new StateStore<RunState>();

class Run implements Simulation {
  readonly placed: number;
  readonly #tick: number;
  readonly #hasEgo: boolean;
  readonly #roadIds: readonly string[];
  /** A file may give several lights one id, so each id has a list of keys. */
  readonly #lights: Map<string, number[]> = new Map();
  readonly #signalIds: readonly string[];
  /** C tells apart the states of other maps and options. This does the same for other crowds. */
  readonly #origin: string;
  readonly #columns: VehicleColumns;
  readonly #scores: ScoreReader;
  #held: Running | undefined;
  #walkers: Walkers | undefined;
  #ticks: number = 0;
  #remainder: number = 0;
  #vehicles?: Vehicles;
  #collisions: Collision[] = [];

  constructor(map: RoadMap, options: SimulationOptions) {
    const seed = BigInt(whole('seed', options?.seed, -Infinity));
    const vehicles = Math.min(whole('vehicles', options.vehicles, 0), MAX_VEHICLES);
    const wasm = withCopyOf(map, createInstance);
    const settings = checkedSettings(wasm, options);
    const start = isAbsent(options.ego) ? undefined : having('ego', options.ego, 'road', 'a place on a lane');
    const ego = start
      ? { key: map.laneKey(start), s: start.s, offset: optional('ego.offset', start.offset, 0) }
      : { key: 0, s: 0, offset: 0 };
    const actors = checkedActors(wasm, options.actors);
    const sim = c.simCreate(wasm, { options: { seed, vehicles, ego, actors, ...settings } });
    this.#held = { wasm, sim };
    this.#tick = settings.tick;
    this.#hasEgo = !!start;
    this.#roadIds = map.roadIds;
    this.#scores = new ScoreReader(map);
    this.#signalIds = map.signals.map(({ id }) => id);
    for (const { id, key, kind } of map.signals) {
      if (kind !== 'trafficLight' && kind !== 'pedestrianLight') continue;
      if (!this.#lights.has(id)) this.#lights.set(id, []);
      this.#lights.get(id)?.push(key);
    }
    this.placed = c.simPlaced(wasm, { sim });
    this.#columns = new VehicleColumns(this.placed);
    if (options.pedestrians) this.#walkers = new Walkers(this.#held, options.pedestrians, seed, this.#tick);
    this.#origin = this.#walkers ? this.hash() : '';
  }

  #running(): Running {
    if (!this.#held) throw new LanewayError('disposed', 'The simulation has been disposed.');
    return this.#held;
  }

  /** This is for what only the ego can do. */
  #runningWithEgo(): Running {
    const running = this.#running();
    if (!this.#hasEgo) throw new LanewayError('no-ego', 'This simulation has no ego. Give one in the option "ego".');
    return running;
  }

  #runTicks(ticks: number): void {
    const { wasm, sim } = this.#running();
    for (let left = ticks; left > 0; left -= MAX_CALL_TICKS) {
      c.simStep(wasm, { sim, ticks: Math.min(left, MAX_CALL_TICKS) });
      for (const collision of collect((index) => c.getCollision(wasm, { sim, index })))
        this.#collisions.push(collision);
    }
  }

  step(seconds: number): void {
    this.#running();
    const checked = within('seconds', finite('seconds', seconds), { usual: 0, least: 0, most: MAX_STEP_SECONDS });
    const due = this.#remainder + checked / this.#tick;
    const ticks = Math.floor(due + TICK_SLACK);
    this.#remainder = Math.abs(due - ticks) < TICK_ROUNDING ? 0 : due - ticks;
    this.#ticks += ticks;
    this.#vehicles = undefined;
    this.#collisions = [];
    if (this.#walkers) this.#walkers.run(ticks, (part) => this.#runTicks(part));
    else this.#runTicks(ticks);
  }

  setControl(given: Control): void {
    if (typeof given !== 'object' || !given || Array.isArray(given))
      throw invalidArgument('The control', 'an object', given);
    const { wasm, sim } = this.#runningWithEgo();
    const control = {
      throttle: optional('throttle', given.throttle, 0),
      brake: optional('brake', given.brake, 0),
      steering: optional('steering', given.steering, 0),
      isReversing: !!given.reverse,
    };
    c.simControl(wasm, { sim, control });
  }

  follow(route: Pick<Route, 'points'>): void {
    const { wasm, sim } = this.#runningWithEgo();
    if (route === null) throw invalidArgument('The route', 'one of at least two points', route);
    setRoute({ wasm, sim }, route);
    c.simFollow(wasm, { sim, points: Float64Array.from(route.points) });
  }

  setRoute(route: Pick<Route, 'points'> | null): void {
    setRoute(this.#runningWithEgo(), route);
  }

  get score(): Score {
    return this.#scores.read(this.#runningWithEgo());
  }

  addActor(actor: ActorOptions): number {
    return addActor(this.#running(), actor);
  }

  moveActor(id: number, changes: ActorChanges): void {
    moveActor(this.#running(), id, changes);
  }

  removeActor(id: number): void {
    removeActor(this.#running(), id);
  }

  get actors(): StagedActor[] {
    return readActors(this.#running());
  }

  setLight(id: string, state: 'red' | 'yellow' | 'green' | null): void {
    const { wasm, sim } = this.#running();
    if (typeof id !== 'string') throw invalidArgument('id', 'a string', id);
    if (![null, 'red', 'yellow', 'green'].includes(state))
      throw invalidArgument('The state', 'red, yellow, green or null', state);
    const keys = this.#lights.get(id);
    if (!keys) throw new LanewayError('unknown-signal', `The map has no light with the id "${id}".`);
    for (const key of keys) c.simSetLight(wasm, { sim, key, state: state ?? 'none' });
  }

  get time(): number {
    return this.#ticks * this.#tick;
  }

  get ego(): EgoState | null {
    return readEgo(this.#running(), this.#roadIds);
  }

  get vehicles(): Vehicles {
    const running = this.#running();
    return (this.#vehicles ??= this.#columns.read(running));
  }

  get pedestrians(): Pedestrians {
    this.#running();
    return columnsOf(this.#walkers?.read() ?? []);
  }

  get signals(): Simulation['signals'] {
    const { wasm, sim } = this.#running();
    return Object.fromEntries(
      [...this.#lights].flatMap(([id, keys]) =>
        keys.flatMap((key) => {
          const state = c.simLight(wasm, { sim, key });
          return state === 'none' ? [] : [[id, state]];
        }),
      ),
    );
  }

  get collisions(): Collision[] {
    this.#running();
    return this.#collisions.map((collision) => ({ ...collision }));
  }

  radar(): Echo[] {
    const { wasm, sim } = this.#runningWithEgo();
    return c.simRadar(wasm, { sim }).map(({ position: { x, y, z }, range, azimuth, radialSpeed, intensity, id }) => ({
      x,
      y,
      z,
      range,
      azimuth,
      radialSpeed,
      intensity,
      id,
    }));
  }

  laneBorders(options?: { spacing?: number; length?: number }): LaneBorders {
    const { spacing, length } = optionsOf(options);
    const step = within('spacing', spacing, { usual: 2.5, least: 0.1, most: 100 });
    const most = MAX_BORDER_STEPS * step;
    const reach = within('length', length, { usual: Math.min(50, most), least: 0, most });
    return readBorders(this.#runningWithEgo(), step, Math.floor(reach / step) + 1);
  }

  get distanceToGoal(): number | null {
    const { wasm, sim } = this.#running();
    return orNull(c.simDistanceToGoal(wasm, { sim }));
  }

  objects(options?: { range?: number }): TrackedObject[] {
    return readObjects(this.#runningWithEgo(), within('range', optionsOf(options).range, TRACKING));
  }

  horizon(options?: { length?: number }): EgoHorizon {
    return readHorizon(this.#runningWithEgo(), within('length', optionsOf(options).length, LOOKING), this.#signalIds);
  }

  neighbours(): Neighbours {
    return readNeighbours(this.#runningWithEgo());
  }

  save(): SavedState {
    const { wasm, sim } = this.#running();
    const bytes = c.simSave(wasm, { sim });
    const walkers = this.#walkers?.save();
    const about = { time: this.time, byteLength: bytes.length + (walkers?.crowd.byteLength ?? 0) };
    const collisions = this.collisions;
    return states.keep(about, this.#origin, {
      bytes,
      ticks: this.#ticks,
      remainder: this.#remainder,
      collisions,
      walkers,
    });
  }

  restore(state: SavedState): void {
    const { wasm, sim } = this.#running();
    const { bytes, ticks, remainder, collisions, walkers } = states.open(state, this.#origin);
    c.simRestore(wasm, { sim, bytes });
    if (walkers) this.#walkers?.restore(walkers);
    this.#ticks = ticks;
    this.#remainder = remainder;
    this.#collisions = [...collisions];
    this.#vehicles = undefined;
  }

  hash(): string {
    const { wasm, sim } = this.#running();
    return c.simHash(wasm, { sim }).toString(16).padStart(16, '0');
  }

  dispose(): void {
    this.#walkers?.dispose();
    if (this.#held) createInstance.spares?.giveBack(this.#held.wasm);
    this.#held = this.#vehicles = this.#walkers = undefined;
  }
}

/** Runs without a display, and gives the same result for the same map, options and controls on any machine. */
export function createSimulation(map: RoadMap, options: SimulationOptions): Simulation {
  return new Run(map, options);
}
