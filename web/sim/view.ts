// All that a program can read and set of a simulation, whoever steps it.
import { invalidArgument, optional, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { RoadMap, Route } from '../core/index.ts';
import { collect } from '../core/instance.ts';
import { addActor, moveActor, readActors, removeActor } from './actors.ts';
import * as c from './boundary.generated.ts';
import { within } from './options.ts';
import { readBorders, readEgo, type Running, VehicleColumns } from './readers.ts';
import { ScoreReader } from './score.ts';
import type { EgoHorizon, Neighbours, TrackedObject } from './sensor-types.ts';
import { orNull, readHorizon, readNeighbours, readObjects, setRoute } from './sensors.ts';
import type {
  ActorChanges,
  ActorOptions,
  Collision,
  Control,
  Echo,
  EgoState,
  LaneBorders,
  Score,
  Simulation,
  StagedActor,
  Vehicles,
} from './types.ts';

/** The lane's borders reach at most this many spacings ahead. */
const MAX_BORDER_STEPS = 255;
/** These are the ranges of how far objects are tracked, and of the horizon's length, in metres. */
const TRACKING = { usual: 100, least: 0, most: c.MAX_SENSOR_RANGE };
const LOOKING = { ...TRACKING, usual: 150 };

export class SimulationView {
  readonly placed: number;
  readonly #hasEgo: boolean;
  readonly #roadIds: readonly string[];
  /** A file may give several lights one id, so each id has a list of keys. */
  readonly #lights: Map<string, number[]> = new Map();
  readonly #signalIds: readonly string[];
  readonly #columns: VehicleColumns;
  readonly #scores: ScoreReader;
  #held: Running | undefined;
  #vehicles?: Vehicles;
  #collisions: Collision[] = [];

  constructor(map: RoadMap, running: Running) {
    const { wasm, sim } = running;
    this.#held = running;
    this.#hasEgo = !!c.getEgo(wasm, { sim });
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
  }

  protected running(): Running {
    if (!this.#held) throw new LanewayError('disposed', 'The simulation has been disposed.');
    return this.#held;
  }

  /** This is for what only the ego can do. */
  #runningWithEgo(): Running {
    const running = this.running();
    if (!this.#hasEgo) throw new LanewayError('no-ego', 'This simulation has no ego. Give one in the option "ego".');
    return running;
  }

  /** Call this when the run is about to step, or has returned to a state with these collisions. */
  protected renew(collisions: readonly Collision[] = []): void {
    this.#vehicles = undefined;
    this.#collisions = [...collisions];
  }

  /** Call this after each call that has stepped the run. */
  protected gatherCollisions(): void {
    const { wasm, sim } = this.running();
    for (const collision of collect((index) => c.getCollision(wasm, { sim, index }))) this.#collisions.push(collision);
  }

  /** Lets go of the run, and gives it unless that was done before. */
  protected release(): Running | undefined {
    const held = this.#held;
    this.#held = this.#vehicles = undefined;
    return held;
  }

  get collisions(): Collision[] {
    this.running();
    return this.#collisions.map((collision) => ({ ...collision }));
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
    return addActor(this.running(), actor);
  }

  moveActor(id: number, changes: ActorChanges): void {
    moveActor(this.running(), id, changes);
  }

  removeActor(id: number): void {
    removeActor(this.running(), id);
  }

  get actors(): StagedActor[] {
    return readActors(this.running());
  }

  setLight(id: string, state: 'red' | 'yellow' | 'green' | null): void {
    const { wasm, sim } = this.running();
    if (typeof id !== 'string') throw invalidArgument('id', 'a string', id);
    if (![null, 'red', 'yellow', 'green'].includes(state))
      throw invalidArgument('The state', 'red, yellow, green or null', state);
    const keys = this.#lights.get(id);
    if (!keys) throw new LanewayError('unknown-signal', `The map has no light with the id "${id}".`);
    for (const key of keys) c.simSetLight(wasm, { sim, key, state: state ?? 'none' });
  }

  get ego(): EgoState | null {
    return readEgo(this.running(), this.#roadIds);
  }

  get vehicles(): Vehicles {
    const running = this.running();
    return (this.#vehicles ??= this.#columns.read(running));
  }

  get signals(): Simulation['signals'] {
    const { wasm, sim } = this.running();
    return Object.fromEntries(
      [...this.#lights].flatMap(([id, keys]) =>
        keys.flatMap((key) => {
          const state = c.simLight(wasm, { sim, key });
          return state === 'none' ? [] : [[id, state]];
        }),
      ),
    );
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
    const { wasm, sim } = this.running();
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
}
