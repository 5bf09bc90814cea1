// Sets runs up, plays and pauses them, scrubs them, and takes them to a stored moment.
import type { RoadMap } from 'laneway';
import type { NavMesh } from 'laneway/nav';
import { demoNavOptions } from 'laneway/sim';
import { type Phrase, t } from './chinese.ts';
import { buildPavements, isScenarioDemo, type Plan } from './plan.ts';
import { Runner } from './runner.ts';
import { MAX_PEDESTRIANS, MAX_VEHICLES, type Setup } from './setup.ts';
import { breathe, stepAt } from './steps.ts';
import type { Moment } from './stored-demo.ts';
import { findSyntaxFault } from './syntax.ts';
import type { Input } from './tape.ts';
import type { Trip } from './trip.ts';
import { wordedError } from './wording.ts';

/**
 * `play` keeps to the clock and `finish` goes as fast as it can; both stop where the run is over. `seek` goes to the stored
 * moment as fast as it can, even past that end, and `step` makes one step.
 */
export type Motion = 'play' | 'finish' | 'seek' | 'step';

export type PlayerHooks = {
  /** Gives what the next run is made of, and undefined on a map without a driving lane. */
  plan: () => Plan | undefined;
  input: () => Input | undefined;
  /** Is called when there is something new to show. With `jumps`, it does not follow on from what was shown before. */
  onShow: (jumps: boolean) => void;
  /** Is called when a run has come to rest. */
  onRest: () => void;
};

function checkNumbers({ seed, vehicles, pedestrians }: Setup): void {
  if (!Number.isSafeInteger(seed)) throw wordedError(() => t('Seed must be a whole number of at most 15 digits.'));
  const counts: [Phrase, number, number][] = [
    ['Vehicles', vehicles, MAX_VEHICLES],
    ['Pedestrians', pedestrians, MAX_PEDESTRIANS],
  ];
  for (const [name, count, most] of counts)
    if (!Number.isInteger(count) || count < 0 || count > most)
      throw wordedError(() => t('{} must be a whole number from 0 to {}.', t(name), most));
}

export class Player {
  runner?: Runner;
  /** This error kept the run from being set up, or ended it. */
  failure?: { error: unknown };
  /** This is the moment that a link or kept work holds. It is forgotten when the set-up changes. */
  mark?: Moment;
  /** Whether the run came to the mark's time in another state than the mark has. */
  missedMark: boolean = false;
  /** The user has scrubbed to this step, and the run is still on its way there. */
  scrubbedStep?: number;
  readonly #hooks: PlayerHooks;
  /** Whether the mark still stands for the run, because that has been neither reset nor started. */
  #awaitsMark: boolean;
  #motion?: Motion;
  /** The runner whose steps are under way. After a reset this is not `runner`, until its last step has ended. */
  #busyWith?: Runner;
  /** The mesh for pedestrians lies around a start. `mesh` is undefined while it is being built. */
  #pavements?: { map: RoadMap; start: string; building: AbortController; mesh?: NavMesh };

  constructor(hooks: PlayerHooks, mark: Moment | undefined) {
    this.#hooks = hooks;
    this.mark = mark;
    this.#awaitsMark = !!mark;
  }

  get isPlaying(): boolean {
    return this.#motion === 'play' || this.#isHurrying;
  }

  get #isHurrying(): boolean {
    return this.#motion === 'seek' || this.#motion === 'finish';
  }

  get isBusy(): boolean {
    return !!this.#busyWith || this.scrubbedStep !== undefined;
  }

  get isPreparing(): boolean {
    return !this.runner && !this.failure;
  }

  /** Whether the code that drives has been edited since the run was set up. */
  get isStale(): boolean {
    return this.runner?.setup.driver === 'code' && this.runner.setup.code !== this.#hooks.plan()?.setup.code;
  }

  /** Gives the moment to store. It is undefined at the start, and for a run that the present code would not repeat. */
  get moment(): Moment | undefined {
    if (this.isStale) return undefined;
    if (this.mark && (this.#awaitsMark || this.#motion === 'seek')) return this.mark;
    return this.runner?.time ? this.runner.moment : undefined;
  }

  /** Whether Run cannot help, because the follower has no route to follow. */
  get lacksRoute(): boolean {
    return this.runner?.setup.driver === 'follower' && !this.runner.demo.route && !isScenarioDemo(this.runner.demo);
  }

  #dropPavements(): void {
    this.#pavements?.building.abort();
    this.#pavements?.mesh?.dispose();
    this.#pavements = undefined;
  }

  /** Gives the mesh if it is at hand. Otherwise it is built, and the run is then set up again. */
  #pavementsFor(map: RoadMap, trip: Trip): NavMesh | undefined {
    const start = JSON.stringify(trip.start);
    if (this.#pavements?.map === map && this.#pavements.start === start) return this.#pavements.mesh;
    const options = demoNavOptions(map, trip);
    this.#dropPavements();
    const building = new AbortController();
    const { signal } = building;
    this.#pavements = { map, start, building };
    const onBuilt = (mesh: NavMesh): void => {
      if (signal.aborted) return mesh.dispose();
      this.#pavements = { map, start, building, mesh };
      if (this.isPreparing) this.setUp();
    };
    const onFailure = (error: unknown): void => {
      if (signal.aborted) return;
      this.#pavements = undefined;
      if (this.isPreparing) this.failure = { error };
      this.#hooks.onShow(false);
    };
    buildPavements(map, options, signal).then(onBuilt, onFailure);
    return undefined;
  }

  /** Puts a new run at its start. If that needs no code, it then goes to the moment that it awaits. */
  setUp(): void {
    const plan = this.#hooks.plan();
    this.runner?.dispose();
    this.runner = this.failure = this.#motion = this.scrubbedStep = undefined;
    this.missedMark = false;
    try {
      if (!plan) throw wordedError(() => t('This map has no driving lane.'));
      const { map, setup, trip } = plan;
      checkNumbers(setup);
      const mesh = trip && setup.pedestrians ? this.#pavementsFor(map, trip) : undefined;
      if (mesh || !setup.pedestrians) this.runner = new Runner(plan, mesh, this.mark?.inputs);
    } catch (error) {
      this.failure = { error };
    }
    this.#hooks.onShow(true);
    if (this.runner && this.#awaitsMark && plan?.setup.driver !== 'code') void this.move('seek');
  }

  forgetMark(): void {
    this.mark = undefined;
    this.#awaitsMark = false;
  }

  /** Goes back to the start, from where the mark can still be reached. */
  rewind(): void {
    this.#awaitsMark = false;
    this.setUp();
  }

  /** The step that is under way still ends. */
  pause(): void {
    this.#motion = undefined;
    this.#hooks.onShow(false);
  }

  /** Pauses, and goes to a recorded step. Of several calls that follow quickly, only the last need arrive. */
  async scrubTo(step: number): Promise<void> {
    const { runner } = this;
    if (!runner) return;
    const isOnItsWay = this.scrubbedStep !== undefined;
    this.#motion = undefined;
    this.scrubbedStep = Math.min(step, runner.log.lastStep);
    if (isOnItsWay) return;
    while (!runner.approach(this.scrubbedStep)) {
      await breathe();
      if (runner !== this.runner || this.scrubbedStep === undefined) return;
    }
    this.scrubbedStep = undefined;
    this.#checkMark(runner);
    this.#hooks.onShow(true);
    this.#hooks.onRest();
  }

  #speedOf(runner: Runner): number {
    if (this.#motion === 'seek') return runner.time < (this.mark?.time ?? 0) ? Infinity : 0;
    if (this.#motion === 'finish') return Infinity;
    return this.#motion === 'play' ? (this.#hooks.plan()?.setup.speed ?? 0) : 0;
  }

  /** A run whose code was edited starts afresh. So does one that stands where it failed. */
  async move(motion: Motion): Promise<void> {
    const recorded = this.isStale ? -1 : (this.runner?.log.lastStep ?? -1);
    const goal =
      motion === 'seek' ? stepAt(this.mark?.time ?? 0) : motion === 'finish' ? this.runner?.endStep : undefined;
    if (goal !== undefined && goal <= recorded) return this.scrubTo(goal);
    if (this.isStale || (this.failure && !this.runner?.isInPast)) this.rewind();
    const { runner } = this;
    if (!runner || this.lacksRoute) return;
    // Nothing follows a scenario's end, so playing from there starts again.
    if (motion === 'play' && runner.hasStopped && !runner.isInPast) runner.approach(0);
    this.#awaitsMark = false;
    this.scrubbedStep = undefined;
    this.#motion = motion;
    if (this.#busyWith !== runner) await this.#drive(runner);
    else this.#hooks.onShow(false);
  }

  async #drive(runner: Runner): Promise<void> {
    const jumps = this.#isHurrying;
    this.#busyWith = runner;
    this.#hooks.onShow(false);
    try {
      const fault = runner.setup.driver === 'code' && !runner.log.lastStep && findSyntaxFault(runner.setup.code);
      if (fault) throw wordedError(() => t('Line {}: {}', fault.line, fault.wording()));
      await runner.play({
        speed: () => this.#speedOf(runner),
        input: () => (this.#isHurrying ? undefined : this.#hooks.input()),
        onStep: (): void => {
          this.#checkMark(runner);
          if (runner.step === runner.endStep && this.#motion !== 'seek') this.#motion = undefined;
        },
        onShow: (): void => {
          if (runner.hands?.hasTakenOver) this.forgetMark();
          this.#hooks.onShow(this.#isHurrying);
        },
      });
    } catch (error) {
      runner.endCode();
      if (runner === this.runner) this.failure = { error };
    }
    if (this.#busyWith === runner) this.#busyWith = undefined;
    if (runner === this.runner) this.#rest(runner, jumps);
    else this.#hooks.onShow(false);
  }

  #checkMark(runner: Runner): void {
    const { mark } = this;
    if (mark?.hash && mark.time === runner.time) this.missedMark = mark.hash !== runner.demo.simulation.hash();
  }

  #rest(runner: Runner, jumps: boolean): void {
    // A failure before the first step, such as a lost connection, must not cost the stored moment.
    if (this.failure && !runner.log.lastStep) this.#awaitsMark = !!this.mark;
    this.#motion = undefined;
    this.#hooks.onShow(jumps);
    this.#hooks.onRest();
  }

  /** Frees the run and its mesh. `setUp` makes new ones. */
  release(): void {
    this.runner?.dispose();
    this.runner = this.#motion = this.scrubbedStep = undefined;
    this.#dropPavements();
  }
}
