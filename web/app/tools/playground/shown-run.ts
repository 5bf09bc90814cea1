// The playground's run as the timeline's bar reads it.
import type { ScoreEvent, Simulation } from 'laneway/sim';
import type { ActorId, Run, TimelineActor, TimelineMark } from '../../shell/timeline/source.ts';
import { marksOf } from '../scenario/marks.ts';
import { isScenarioDemo } from './plan.ts';
import type { Player } from './player.ts';
import { eventText } from './score-words.ts';
import { timeAt } from './steps.ts';

const EGO = 'ego';
/** A simulation does not tell the sizes of its ego and its pedestrians. These are in metres. */
const EGO_SIZE = { length: 4.5, width: 1.85, height: 1.48 };
const WALKER_SIZE = { length: 0.5, width: 0.5, height: 1.75 };

function othersIn({ vehicles, pedestrians, actors }: Simulation): TimelineActor[] {
  const poseIn = (
    { id, x, y, z, heading, speed }: typeof vehicles | typeof pedestrians,
    index: number,
  ): Omit<TimelineActor, 'kind' | keyof typeof EGO_SIZE> => ({
    id: id[index],
    x: x[index],
    y: y[index],
    z: z[index],
    heading: heading[index],
    speed: speed[index],
  });
  const { kind, length, width, height } = vehicles;
  return [
    ...actors,
    ...Array.from(vehicles.id, (_, i) => ({
      ...poseIn(vehicles, i),
      kind: kind[i],
      length: length[i],
      width: width[i],
      height: height[i],
    })),
    ...Array.from(pedestrians.id, (_, i) => ({
      ...poseIn(pedestrians, i),
      kind: 'pedestrian' as const,
      ...WALKER_SIZE,
    })),
  ];
}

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
    const ego = demo?.simulation.ego;
    if (!demo || !ego) return [];
    const entity = isScenarioDemo(demo) ? demo.run.actors.find(({ id }) => id === demo.entity) : undefined;
    const { x, y, z, heading, speed, brake } = ego;
    const lights = brake > 0 ? ({ brakeLights: 'on' } as const) : undefined;
    const own: TimelineActor = { kind: 'car', x, y, z, heading, speed, lights, ...EGO_SIZE, ...entity, id: EGO };
    return [own, ...othersIn(demo.simulation)];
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
