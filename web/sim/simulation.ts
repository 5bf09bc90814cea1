// A simulation is a wasm instance with its own copy of the map, so it outlives the map and frees all on `dispose`.
import { having, isAbsent, optional } from '../core/arguments.ts';
import type { RoadMap } from '../core/index.ts';
import { withCopyOf } from '../core/map-copy.ts';
import { checkedActors } from './actors.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import { checkedSettings, checkedTraffic } from './options.ts';
import { columnsOf, Walkers, type WalkersState } from './pedestrians.ts';
import type { Running } from './readers.ts';
import { StateStore } from './states.ts';
import { MAX_CALL_TICKS, ticksIn } from './ticks.ts';
import type { Collision, Pedestrians, SavedState, Simulation, SimulationOptions } from './types.ts';
import { SimulationView } from './view.ts';

/** C's state holds all but these. */
type RunState = {
  bytes: Uint8Array;
  ticks: number;
  remainder: number;
  collisions: Collision[];
  walkers?: WalkersState;
};
const states = new StateStore<RunState>();

type Started = Running & { seed: bigint; tick: number };

function start(map: RoadMap, options: SimulationOptions): Started {
  const { seed, vehicles } = checkedTraffic(options?.seed, options?.vehicles);
  const wasm = withCopyOf(map, createInstance);
  const settings = checkedSettings(wasm, options);
  const place = isAbsent(options.ego) ? undefined : having('ego', options.ego, 'road', 'a place on a lane');
  const ego = place
    ? { key: map.laneKey(place), s: place.s, offset: optional('ego.offset', place.offset, 0) }
    : { key: 0, s: 0, offset: 0 };
  const actors = checkedActors(wasm, options.actors);
  const sim = c.simCreate(wasm, { options: { seed, vehicles, ego, actors, ...settings } });
  return { wasm, sim, seed, tick: settings.tick };
}

class Run extends SimulationView implements Simulation {
  readonly #tick: number;
  /** C tells apart the states of other maps and options. This does the same for other crowds. */
  readonly #origin: string;
  #walkers: Walkers | undefined;
  #ticks: number = 0;
  #remainder: number = 0;

  constructor(map: RoadMap, options: SimulationOptions, { wasm, sim, seed, tick }: Started) {
    super(map, { wasm, sim });
    this.#tick = tick;
    if (options.pedestrians) this.#walkers = new Walkers({ wasm, sim }, options.pedestrians, seed, tick);
    this.#origin = this.#walkers ? this.hash() : '';
  }

  #runTicks(ticks: number): void {
    const { wasm, sim } = this.running();
    for (let left = ticks; left > 0; left -= MAX_CALL_TICKS) {
      c.simStep(wasm, { sim, ticks: Math.min(left, MAX_CALL_TICKS) });
      this.gatherCollisions();
    }
  }

  step(seconds: number): void {
    this.running();
    const { ticks, remainder } = ticksIn('seconds', seconds, this.#tick, this.#remainder);
    this.#remainder = remainder;
    this.#ticks += ticks;
    this.renew();
    if (this.#walkers) this.#walkers.run(ticks, (part) => this.#runTicks(part));
    else this.#runTicks(ticks);
  }

  get time(): number {
    return this.#ticks * this.#tick;
  }

  get pedestrians(): Pedestrians {
    this.running();
    return columnsOf(this.#walkers?.read() ?? []);
  }

  save(): SavedState {
    const { wasm, sim } = this.running();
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
    const { wasm, sim } = this.running();
    const { bytes, ticks, remainder, collisions, walkers } = states.open(state, this.#origin);
    c.simRestore(wasm, { sim, bytes });
    if (walkers) this.#walkers?.restore(walkers);
    this.#ticks = ticks;
    this.#remainder = remainder;
    this.renew(collisions);
  }

  hash(): string {
    const { wasm, sim } = this.running();
    return c.simHash(wasm, { sim }).toString(16).padStart(16, '0');
  }

  dispose(): void {
    this.#walkers?.dispose();
    this.#walkers = undefined;
    const held = this.release();
    if (held) createInstance.spares?.giveBack(held.wasm);
  }
}

/** Runs without a display, and gives the same result for the same map, options and controls on any machine. */
export function createSimulation(map: RoadMap, options: SimulationOptions): Simulation {
  return new Run(map, options, start(map, options));
}
