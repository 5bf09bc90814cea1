// A run that is driven by a controller, and can be stored and replayed: its set-up, and what the controller sees.
import { invalidArgument } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { LaneAddress, RoadMap, Route } from '../core/index.ts';
import type { NavMesh, NavOptions } from '../nav/types.ts';
import { createMath } from './math.ts';
import { createSimulation } from './simulation.ts';
import type { Control, Echo, LaneBorders, Simulation } from './types.ts';

/** `observation` rises when a controller would see other values, and `model` when a run would go differently. */
export const DEMO_VERSIONS: Readonly<{ observation: number; model: number }> = { observation: 1, model: 1 };

export type DemoSetup = {
  seed: number;
  vehicles: number;
  start: LaneAddress;
  goal?: LaneAddress;
  pedestrians?: number;
};

/** Points are in the ego's frame: x ahead, and y to the left. */
export type Observation = {
  time: number;
  speed: number;
  yawRate: number;
  /** `lateral` and `headingError` are positive to the left. Null beside the lanes. */
  lane: { lateral: number; headingError: number; speedLimit: number | null } | null;
  borders: LaneBorders;
  radar: Pick<Echo, 'range' | 'azimuth' | 'radialSpeed' | 'intensity'>[];
  /** To the nearest echo straight ahead; null without one. */
  gap: number | null;
  /** Every two metres for up to 60 m. Empty without a goal. */
  route: { x: number; y: number }[];
};

export interface Demo {
  readonly simulation: Simulation;
  readonly route: Route | null;
  observe(): Observation;
  /** Applies the controller's answer, if there is one, and runs a tenth of a second. */
  advance(control?: Control): void;
}

/** Metres from the start, in x and in y. */
const WALKING_REACH = 300;
const PERIOD = 0.1;
const [ROUTE_SPACING, ROUTE_POINTS] = [2, 30];
const CORRIDOR_HALF_WIDTH = 1.3;

function evenlySpaced(points: Float64Array, math: Math): { x: number; y: number }[] {
  const spaced = [];
  for (let i = 0, along = 0; i + 3 < points.length; i += 3) {
    const [dx, dy] = [points[i + 3] - points[i], points[i + 4] - points[i + 1]];
    const length = math.hypot(dx, dy);
    for (; along < length; along += ROUTE_SPACING)
      spaced.push({ x: points[i] + (dx * along) / length, y: points[i + 1] + (dy * along) / length });
    along -= length;
  }
  return spaced;
}

/** How to build the mesh that a demo's pedestrians walk on. A replay needs the same. */
export function demoNavOptions(map: RoadMap, { start }: Pick<DemoSetup, 'start'>): NavOptions {
  const { x, y } = map.lanePoint(start);
  return {
    mode: 'tiled',
    carriageway: 'forbidden',
    bounds: {
      min: { x: x - WALKING_REACH, y: y - WALKING_REACH },
      max: { x: x + WALKING_REACH, y: y + WALKING_REACH },
    },
  };
}

/** Dispose of its simulation when done. The map must outlive it. Pedestrians need a mesh, built with `demoNavOptions`. */
export function createDemo(
  map: RoadMap,
  { seed, vehicles, start, goal, pedestrians }: DemoSetup,
  navMesh?: NavMesh,
): Demo {
  if (!start) throw invalidArgument('start', 'a place on a lane', start);
  const math = createMath(seed);
  const route = goal ? map.route(start, goal) : null;
  if (goal && !route) throw new LanewayError('invalid-argument', 'No route leads from the start to the goal.');
  const simulation = createSimulation(map, {
    seed,
    vehicles,
    ego: start,
    pedestrians: pedestrians ? { count: pedestrians, navMesh: navMesh as NavMesh } : undefined,
  });
  const course = route ? evenlySpaced(route.points, math) : [];
  let passed = 0;

  const observe = (): Observation => {
    const { ego } = simulation;
    if (!ego) throw new LanewayError('internal', 'The demo has no ego.');
    const [cos, sin] = [math.cos(ego.heading), math.sin(ego.heading)];
    const seen = ({ x, y }: { x: number; y: number }): { x: number; y: number } => ({
      x: cos * (x - ego.x) + sin * (y - ego.y),
      y: cos * (y - ego.y) - sin * (x - ego.x),
    });
    const radar = simulation
      .radar()
      .map(({ range, azimuth, radialSpeed, intensity }) => ({ range, azimuth, radialSpeed, intensity }));
    const ahead = radar.filter(({ range, azimuth }) => Math.abs(range * math.sin(azimuth)) < CORRIDOR_HALF_WIDTH);
    const turn = ego.lane ? ego.heading - map.lanePoint(ego.lane).heading : 0;
    return {
      time: simulation.time,
      speed: ego.speed,
      yawRate: ego.yawRate,
      lane: ego.lane && {
        lateral: ego.lane.lateral,
        headingError: math.atan2(math.sin(turn), math.cos(turn)),
        speedLimit: map.laneProperties(ego.lane).speedLimit,
      },
      borders: simulation.laneBorders(),
      radar,
      gap: ahead.length ? Math.min(...ahead.map(({ range }) => range)) : null,
      route: course.slice(passed, passed + ROUTE_POINTS).map(seen),
    };
  };

  const advance = (control?: Control): void => {
    if (control) simulation.setControl(control);
    simulation.step(PERIOD);
    const { x = 0, y = 0 } = simulation.ego ?? {};
    const away = (index: number): number => math.hypot(course[index].x - x, course[index].y - y);
    while (passed + 1 < course.length && away(passed + 1) <= away(passed)) passed++;
  };
  return { simulation, route, observe, advance };
}
