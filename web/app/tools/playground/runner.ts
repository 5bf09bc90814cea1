// One run of a demo. It asks its driver for each new step and records it, and can show any step that it has made.
// The driver always stands at the last recorded step, so going on from an earlier one replays the record up to there.
import type { NavMesh } from 'laneway/nav';
import type { StoryboardElement, Transition } from 'laneway/scenario';
import type { Demo, Observation, Score } from 'laneway/sim';
import { Checkpoints } from './checkpoints.ts';
import { Drawings } from './drawings.ts';
import { Hands } from './hands.ts';
import { RunLog } from './log.ts';
import { isScenarioDemo, type Plan, startDemo } from './plan.ts';
import { type Reply, Sandbox } from './sandbox.ts';
import type { Setup } from './setup.ts';
import { breathe, SLICE_MS, STEPS_PER_SECOND, timeAt } from './steps.ts';
import type { Moment } from './stored-demo.ts';
import { firstSteps, type Input, type Tape } from './tape.ts';

const STEP_MS = 1000 / STEPS_PER_SECOND;
/** A fast run is shown no more often than this, so that drawing leaves time for the steps. */
const MIN_SHOW_MS = 45;
/** One that goes as fast as it can is shown only for its progress. */
const HURRIED_SHOW_MS = 500;
/** A slow frame holds up a step. So that such frames cannot take all the time, the next waits this many times as long. */
const PATIENCE = 4;

export type Pace = {
  /** Gives the multiple of real time at which to go on. It is 0 to stop, and Infinity to go as fast as possible. */
  speed: () => number;
  /** Gives what the hands do now. */
  input: () => Input | undefined;
  /** Is called after every step, and before `speed`. */
  onStep: () => void;
  onShow: () => void;
};

export class Runner {
  readonly demo: Demo;
  /** The run keeps the set-up with which it began. */
  readonly setup: Setup;
  /** It is empty unless the run is a scenario's. */
  readonly storyboard: readonly StoryboardElement[];
  readonly log: RunLog = new RunLog();
  readonly drawings: Drawings = new Drawings();
  /** It is set for a run by hand. */
  readonly hands?: Hands;
  /** The simulation stands at this step. */
  step: number = 0;
  /** This is the score at the last recorded step, or at `endStep`, whichever step is shown. */
  score: Score;
  /** The run was first over at this step. */
  endStep?: number;
  /** Whether a scenario has stopped at the last recorded step, so that no other can follow. */
  hasStopped: boolean = false;
  /** A scenario's storyboard has made these by the last recorded step. */
  transitions: readonly Transition[] = [];
  readonly #checkpoints: Checkpoints = new Checkpoints();
  #sandbox?: Sandbox;
  /** The driver sees this at the last recorded step. */
  #observation: Observation;
  /** The code is asked once about that step. If the user scrubs away meanwhile, its reply waits here. */
  #reply?: Promise<Reply>;
  #isDisposed: boolean = false;

  constructor(plan: Plan, navMesh: NavMesh | undefined, tape: Tape | undefined) {
    this.demo = startDemo(plan, navMesh);
    this.setup = plan.setup;
    this.storyboard = plan.cast?.scenario.storyboard ?? [];
    if (plan.setup.driver === 'hand') this.hands = new Hands(tape);
    this.score = this.demo.simulation.score;
    this.#observation = this.#record({});
  }

  /** The step that is shown lies this many seconds into the run. */
  get time(): number {
    return timeAt(this.step);
  }

  /** Whether later steps have been recorded. */
  get isInPast(): boolean {
    return this.step < this.log.lastStep;
  }

  get moment(): Moment {
    const inputs = this.hands && firstSteps(this.hands.tape, this.step);
    return { time: this.time, hash: this.demo.simulation.hash(), inputs };
  }

  /** The controller has returned these names, which mean nothing to the car, or of which a part was left out. */
  get ignored(): string[] {
    return [...new Set([...(this.#sandbox?.ignored ?? []), ...(this.log.hasTooManyPlots ? ['plot'] : [])])];
  }

  /** Records a new step, and gives what the driver sees there. */
  #record({ control, plot }: Partial<Reply>): Observation {
    const { demo } = this;
    const observation = demo.observe();
    const { ego, collisions } = demo.simulation;
    if (ego) this.log.add({ observation, ego, newCollisions: collisions.length, control, plot });
    this.#checkpoints.offer(this.step, () => demo.save());
    this.hasStopped = isScenarioDemo(demo) && demo.run.finished;
    if (isScenarioDemo(demo)) this.transitions = demo.run.transitions;
    if (this.endStep === undefined) {
      this.score = demo.simulation.score;
      if (demo.isOver) this.endStep = this.step;
    }
    return observation;
  }

  #replayStep(): void {
    this.step++;
    this.demo.advance(this.setup.driver === 'follower' ? undefined : this.log.controlAt(this.step));
  }

  /** Works towards a recorded step for a moment, and says whether it has arrived. */
  approach(step: number): boolean {
    const checkpoint = this.#checkpoints.before(step);
    if (step < this.step || checkpoint.step > this.step) {
      this.demo.restore(checkpoint.state);
      this.step = checkpoint.step;
    }
    const until = performance.now() + SLICE_MS;
    while (this.step < step && performance.now() < until) this.#replayStep();
    return this.step === step;
  }

  /** Hands have no variables that could be lost, so they can drive on from any step. All after it is then forgotten. */
  #takeOver(hands: Hands): void {
    const { step } = this;
    hands.cutTo(step, this.log.controlAt(step).steering);
    this.log.cutTo(step);
    this.hasStopped = false;
    this.#checkpoints.cutTo(step);
    this.#observation = this.demo.observe();
    if (step < (this.endStep ?? 0)) this.endStep = undefined;
  }

  async #askCode(): Promise<Reply> {
    const { code, seed } = this.setup;
    if (!this.#sandbox) await (this.#sandbox = new Sandbox()).start({ code, seed });
    return this.#sandbox.ask(this.#observation);
  }

  #makeStep(reply: Partial<Reply>): void {
    const { ego } = this.demo.simulation;
    this.demo.advance(reply.control);
    this.step++;
    if (ego && reply.draw) this.drawings.add(this.step, ego, reply.draw);
    this.#observation = this.#record(reply);
  }

  async #goOn(input: Input | undefined): Promise<void> {
    if (this.isInPast && this.hands && input?.some(Boolean)) this.#takeOver(this.hands);
    if (this.isInPast) return this.#replayStep();
    if (this.hasStopped) return;
    if (this.setup.driver !== 'code')
      return this.#makeStep({ control: this.hands?.control(this.#observation.speed, input) });
    const reply = await (this.#reply ??= this.#askCode());
    if (this.#isDisposed || this.isInPast) return;
    this.#makeStep(reply);
    this.#reply = undefined;
  }

  /** Makes one step, and more while the pace has a speed. Each waits for the driver's answer, even if that makes it late. */
  async play({ speed, input, onStep, onShow }: Pace): Promise<void> {
    let due = performance.now();
    let shownAt = 0;
    let steppedAt = due;
    let longestStep = 0;
    do {
      await this.#goOn(input());
      if (this.#isDisposed) return;
      onStep();
      const isHurried = speed() === Infinity;
      longestStep = Math.max(longestStep, performance.now() - steppedAt);
      steppedAt = performance.now();
      const pause = isHurried ? Math.max(HURRIED_SHOW_MS, PATIENCE * longestStep) : MIN_SHOW_MS;
      if (steppedAt - shownAt > pause) {
        onShow();
        shownAt = performance.now();
        longestStep = 0;
      }
      if (!isHurried) {
        // After a slow frame the run hurries to catch up, but by no more than one step's time.
        due = Math.max(due + STEP_MS / (speed() || Infinity), performance.now() - STEP_MS);
        await new Promise((resolve): unknown => setTimeout(resolve, due - performance.now()));
      } else if (performance.now() > due + SLICE_MS) {
        await breathe();
        due = performance.now();
      }
    } while (!this.#isDisposed && speed() && (this.isInPast || !this.hasStopped));
  }

  /** Ends a controller, which may still be looping. The state and the record stay. */
  endCode(): void {
    this.#sandbox?.dispose();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.endCode();
    this.demo.simulation.dispose();
  }
}
