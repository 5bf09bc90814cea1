// A scenario without a driver, as the timeline plays it.
import type { Scenario, ScenarioActor, ScenarioDemo, ScenarioDiagnostic, ScenarioRun } from 'laneway/scenario';
import type { TimelineMark, TimelineSource } from '../../shell/timeline/source.ts';
import { breathe, SLICE_MS, timeAt } from '../playground/steps.ts';
import { t } from './chinese.ts';
import { stemOf } from './files.ts';
import { marksOf } from './marks.ts';

const TICK = 0.01;
/** A scenario is played ahead for at most this many seconds. If it has not stopped by then, its end is open. */
const SURVEYED_SECONDS = 600;

function collisionMarks(demo: ScenarioDemo): TimelineMark[] {
  return demo.simulation.score.events.flatMap((event) => {
    if (event.kind !== 'collision') return [];
    const name = demo.nameOf(event.other.id);
    return {
      time: event.time,
      get label(): string {
        return t('{} collides with {}', demo.entity, name ?? t('another road user'));
      },
    };
  });
}

export class Playback implements TimelineSource {
  readonly name: string;
  readonly step: number = TICK;
  readonly host: string | null;
  readonly run: ScenarioRun;
  duration: number = 0;
  isOpenEnded: boolean = true;
  marks: TimelineMark[] = [];
  /** Playing ahead has shown these. */
  diagnostics: ScenarioDiagnostic[] = [];
  #isDisposed: boolean = false;

  constructor(scenario: Scenario) {
    this.name = stemOf(scenario.path);
    this.host = scenario.ego;
    this.run = scenario.createRun({ tick: TICK });
  }

  get time(): number {
    return this.run.time;
  }

  get actors(): ScenarioActor[] {
    return this.run.actors;
  }

  get signals(): ScenarioRun['signals'] {
    return this.run.signals;
  }

  seek(time: number): void {
    this.run.seek(time);
    this.#learnFrom(this.run);
  }

  #learnFrom({ time, finished }: ScenarioRun): void {
    this.duration = Math.max(this.duration, time);
    if (finished) this.isOpenEnded = false;
  }

  /** Plays a second run ahead, to learn the length, the marks and the problems. Says whether those are still wanted. */
  async survey(scenario: Scenario): Promise<boolean> {
    const { storyboard, ego } = scenario;
    const demo = ego === null ? undefined : scenario.createDemo({ controls: 'none', tick: TICK });
    const run = demo?.run ?? scenario.createRun({ tick: TICK });
    try {
      const goesOn = (): boolean => !this.#isDisposed && !run.finished && run.time < SURVEYED_SECONDS;
      while (goesOn()) {
        await breathe();
        for (const until = performance.now() + SLICE_MS; goesOn() && performance.now() < until;)
          if (demo) demo.advance();
          else run.step(timeAt(1));
      }
      this.#learnFrom(run);
      this.marks = [...marksOf(run.transitions, storyboard), ...(demo ? collisionMarks(demo) : [])].sort(
        (a, b) => a.time - b.time,
      );
      this.diagnostics = run.diagnostics;
      return !this.#isDisposed;
    } finally {
      run.dispose();
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    this.run.dispose();
  }
}
