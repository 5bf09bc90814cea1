// The playground's run as the timeline's bar reads it.
import type { ScoreEvent } from 'laneway/sim';
import type { ActorId, Run, TimelineActor, TimelineMark } from '../../shell/timeline/source.ts';
import { marksOf } from '../scenario/marks.ts';
import { EGO, egoIn, othersIn } from './road-users.ts';
import { isScenarioDemo } from './plan.ts';
import type { Player } from './player.ts';
import { eventText } from './score-words.ts';
import { timeAt } from './steps.ts';

export class ShownRun implements Run {
  readonly name: string;
  readonly step: number = timeAt(1);
  readonly host: ActorId = EGO;
  readonly #player: Player;
  /** The marks stand for these events, and for this many transitions of a scenario's storyboard. */
  #events?: readonly ScoreEvent[];
  #transitionCount: number = 0;
  #marks: TimelineMark[] = [];

  constructor(name: string, player: Player) {
    this.name = name;
    this.#player = player;
  }

  get time(): number {
    return this.#player.runner?.time ?? 0;
  }

  get duration(): number {
    return timeAt(this.#player.runner?.log.lastStep ?? 0);
  }

  get actors(): TimelineActor[] {
    const demo = this.#player.runner?.demo;
    const ego = demo && egoIn(demo);
    return ego ? [ego, ...othersIn(demo)] : [];
  }

  get signals(): Run['signals'] {
    return this.#player.runner?.demo.simulation.signals ?? {};
  }

  get marks(): TimelineMark[] {
    const { score, transitions = [], storyboard = [] } = this.#player.runner ?? {};
    const events = score?.events;
    if (events === this.#events && transitions.length === this.#transitionCount) return this.#marks;
    this.#events = events;
    this.#transitionCount = transitions.length;
    const scored = (events ?? []).map((event) => {
      const { time, duration, penalty } = event;
      return { time, duration, isMinor: penalty === 1, label: eventText(event, (id) => this.nameOf(id)) };
    });
    return (this.#marks = [...marksOf(transitions, storyboard), ...scored].sort((a, b) => a.time - b.time));
  }

  nameOf(id: ActorId): string | undefined {
    const demo = this.#player.runner?.demo;
    if (!demo || !isScenarioDemo(demo)) return undefined;
    return typeof id === 'number' ? demo.nameOf(id) : demo.entity;
  }
}
