// A run is a wasm instance with its own copy of the map and the scenario, so it outlives both.
import { LanewayError } from '../core/errors.ts';
import { collect } from '../core/instance.ts';
import { checkedSettings, checkedTraffic, within } from '../sim/options.ts';
import { StateStore } from '../sim/states.ts';
import { MAX_CALL_TICKS, ticksIn } from '../sim/ticks.ts';
import type { Collision, SavedState } from '../sim/types.ts';
import * as c from './boundary.generated.ts';
import { Checkpoints } from './checkpoints.ts';
import { compile, diagnosticsFrom, type Recipe } from './compiling.ts';
import { createInstance } from './module.ts';
import { type Playing, readActors, readEntities, readEnvironment, readSignals, readVariables } from './readers.ts';
import type {
  ElementState,
  Entity,
  EntityInfo,
  Environment,
  RunOptions,
  ScenarioActor,
  ScenarioDiagnostic,
  ScenarioRun,
  Transition,
} from './types.ts';
import { World } from './world.ts';

export type Driving = Pick<c.RunOptions, 'driven' | 'controls' | 'hasFollower'> & { onDispose(): void };

const TICKS = { usual: 0.01, least: 0.0001, most: 0.1 };

/** C's state holds all but these. */
const states = new StateStore<{ bytes: Uint8Array; remainder: number; collisions: Collision[] }>();

export class Run implements ScenarioRun {
  /** There is one if the run has a driver or traffic. */
  readonly world: World | undefined;
  readonly #infos: readonly EntityInfo[];
  readonly #roadIds: readonly string[];
  readonly #tick: number;
  readonly #elementCount: number;
  /** A driver can do otherwise on a second pass, so only a run without one has these. */
  #checkpoints: Checkpoints | undefined;
  #onDispose: (() => void) | undefined;
  #held: Playing | undefined;
  #ticks: number = 0;
  #remainder: number = 0;
  #isFinished: boolean = false;

  constructor(recipe: Recipe, infos: readonly EntityInfo[], options: RunOptions, driving?: Driving) {
    const traffic = checkedTraffic(options.seed ?? 1, options.vehicles ?? 0);
    const tick = within('tick', options.tick, TICKS);
    const { wasm, scenario } = compile(recipe);
    let run: Playing['run'];
    try {
      const { mix } = checkedSettings(wasm, { mix: options.mix });
      run = c.runCreate(wasm, { scenario, options: { ...c.runDefaults(wasm), ...traffic, tick, mix, ...driving } });
    } catch (error) {
      createInstance.spares?.giveBack(wasm);
      throw error;
    }
    const sim = c.runSim(wasm, { run });
    this.#held = { wasm, run };
    this.#infos = infos;
    this.#roadIds = recipe.map.roadIds;
    this.#tick = tick;
    this.#elementCount = collect((index) => c.getStoryboardElement(wasm, { scenario, index })).length;
    this.#onDispose = driving?.onDispose.bind(driving);
    this.#checkpoints = driving ? undefined : new Checkpoints();
    this.world = sim ? new World(recipe.map, { wasm, sim }, this) : undefined;
    this.#catchUp();
  }

  playing(): Playing {
    if (!this.#held) throw new LanewayError('disposed', 'The simulation has been disposed.');
    return this.#held;
  }

  /** Learns how far C has come, and keeps its state if a checkpoint is due. */
  #catchUp(): void {
    const { wasm, run } = this.playing();
    const { time, isFinished } = c.getRunStatus(wasm, { run });
    this.#ticks = Math.round(time / this.#tick);
    this.#isFinished = isFinished;
    if (this.#ticks === this.#checkpoints?.due) this.#checkpoints.add(c.runSave(wasm, { run }));
  }

  #runUntil(end: number): void {
    const { wasm, run } = this.playing();
    this.world?.renew();
    while (this.#ticks < end && !this.#isFinished) {
      const due = this.#checkpoints?.due ?? Infinity;
      const ticks = Math.min(end, due > this.#ticks ? due : Infinity) - this.#ticks;
      c.runStep(wasm, { run, ticks: Math.min(ticks, MAX_CALL_TICKS) });
      this.world?.gatherCollisions();
      this.#catchUp();
    }
  }

  step(seconds: number): void {
    this.playing();
    const { ticks, remainder } = ticksIn('seconds', seconds, this.#tick, this.#remainder);
    this.#remainder = remainder;
    this.#runUntil(this.#ticks + ticks);
  }

  seek(time: number): void {
    const { wasm, run } = this.playing();
    const { ticks } = ticksIn('time', time, this.#tick, 0);
    if (!this.#checkpoints)
      throw new LanewayError('invalid-state', 'A run with a driver cannot seek. Save and restore it instead.');
    const checkpoint = this.#checkpoints.before(ticks);
    if (ticks < this.#ticks || checkpoint.ticks > this.#ticks) {
      c.runRestore(wasm, { run, bytes: checkpoint.state });
      this.#catchUp();
    }
    this.#remainder = 0;
    this.#runUntil(ticks);
  }

  get time(): number {
    return this.#ticks * this.#tick;
  }

  get finished(): boolean {
    return this.#isFinished;
  }

  get entities(): Entity[] {
    return readEntities(this.playing(), this.#infos, this.#roadIds);
  }

  get actors(): ScenarioActor[] {
    return [...readActors(this.playing(), this.#infos), ...(this.world?.traffic() ?? [])];
  }

  get signals(): ScenarioRun['signals'] {
    return { ...this.world?.signals, ...readSignals(this.playing()) };
  }

  get environment(): Environment {
    return readEnvironment(this.playing());
  }

  get variables(): ScenarioRun['variables'] {
    return readVariables(this.playing());
  }

  get states(): ElementState[] {
    const { wasm, run } = this.playing();
    return Array.from({ length: this.#elementCount }, (_, index) => c.getElementState(wasm, { run, index }));
  }

  get transitions(): Transition[] {
    const { wasm, run } = this.playing();
    return collect((index) => c.getTransition(wasm, { run, index }));
  }

  get diagnostics(): ScenarioDiagnostic[] {
    const { wasm, run } = this.playing();
    return diagnosticsFrom((index) => c.getRunDiagnostic(wasm, { run, index }));
  }

  save(): SavedState {
    const { wasm, run } = this.playing();
    const bytes = c.runSave(wasm, { run });
    const contents = { bytes, remainder: this.#remainder, collisions: this.world?.collisions ?? [] };
    return states.keep({ time: this.time, byteLength: bytes.length }, '', contents);
  }

  restore(state: SavedState): void {
    const { wasm, run } = this.playing();
    const { bytes, remainder, collisions } = states.open(state, '');
    c.runRestore(wasm, { run, bytes });
    this.#remainder = remainder;
    this.world?.renew(collisions);
    this.#catchUp();
  }

  hash(): string {
    const { wasm, run } = this.playing();
    return c.runHash(wasm, { run }).toString(16).padStart(16, '0');
  }

  dispose(): void {
    this.world?.release();
    this.#onDispose?.();
    if (this.#held) createInstance.spares?.giveBack(this.#held.wasm);
    this.#held = this.#checkpoints = this.#onDispose = undefined;
  }
}
