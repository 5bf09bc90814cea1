// The road users of a run, as the viewer and the timeline take them.
import type { TimelineActor } from '../../shell/timeline/source.ts';
import { isScenarioDemo } from './plan.ts';
import type { Runner } from './runner.ts';

type Demo = Runner['demo'];

export const EGO = 'ego';
/** A simulation does not tell the sizes of its ego and its pedestrians. These are in metres. */
const EGO_SIZE = { length: 4.5, width: 1.85, height: 1.48 };
const WALKER_SIZE = { length: 0.5, width: 0.5, height: 1.75 };

/** A scenario's entities have the lights and the models that it gives them. */
export function othersIn(demo: Demo): TimelineActor[] {
  const { vehicles, pedestrians, actors } = demo.simulation;
  const entities = new Map(isScenarioDemo(demo) ? demo.run.actors.map((actor) => [actor.id, actor]) : []);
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
    ...actors.map((actor) => {
      const entity = isScenarioDemo(demo) ? entities.get(demo.nameOf(actor.id) ?? '') : undefined;
      return entity ? { ...actor, variant: entity.variant, lights: entity.lights } : actor;
    }),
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

export function egoIn(demo: Demo): TimelineActor | null {
  const { ego } = demo.simulation;
  if (!ego) return null;
  const entity = isScenarioDemo(demo) ? demo.run.actors.find(({ id }) => id === demo.entity) : undefined;
  const { x, y, z, heading, speed, brake } = ego;
  const lights = { ...entity?.lights, ...(brake > 0 && ({ brakeLights: 'on' } as const)) };
  return { kind: 'car', x, y, z, heading, speed, ...EGO_SIZE, ...entity, lights, id: EGO };
}
