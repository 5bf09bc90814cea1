// A run that is driven by a controller, and can be stored and replayed: its set-up, and what the controller sees.
import { arrayOf, having, isAbsent, optional, optionsOf } from '../core/arguments.ts';
import { engineOf } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { LaneAddress, RoadMap, Route, RouteOptions } from '../core/index.ts';
import type { NavMesh, NavOptions } from '../nav/types.ts';
import { createMath } from './math.ts';
import { MAX_TIME_LIMIT, type Observation, observationOf, PERIOD, ROUTE_POINTS, ROUTE_SPACING } from './observation.ts';
import { within } from './options.ts';
import { createSimulation } from './simulation.ts';
import { StateStore } from './states.ts';
import type { ActorBody, ActorOptions, Control, SavedState, Simulation, TrafficMix } from './types.ts';

/**
 * A stored demo replays exactly while these versions stay the same. `model` rises when a run would go differently, and
 * `observation` when a controller would see other values.
 */
export const DEMO_VERSIONS: Readonly<{ observation: number; model: number }> = { observation: 2, model: 2 };

/** This is an actor that a demo stages. It starts at `lane`, and drives along the lanes at its `speed`. */
export type DemoActor = ActorBody & {
  lane: LaneAddress;
  /** With this, it faces that many radians to the left of its lane's traffic instead, and goes straight on. */
  turn?: number;
};

/** With the map and the controller's code, this decides a demo. A link's `demo` has these fields. */
export type DemoSetup = {
  /** This whole number decides all that is random. */
  seed: number;
  /** This many cars of traffic are wanted. */
  vehicles: number;
  /** The ego starts here. */
  start: LaneAddress;
  /** The controller sees the route to this place. */
  goal?: LaneAddress;
  /** The route to the goal is found with these options. */
  routeOptions?: RouteOptions;
  /** This many pedestrians walk within 300 m of the start. */
  pedestrians?: number;
  /** The ego starts at this speed, in m/s. It is at rest by default. */
  egoSpeed?: number;
  mix?: TrafficMix;
  /** The traffic is placed clear of these. */
  actors?: readonly DemoActor[];
  /** These lights are held in a state from the start, by their signals' ids. */
  lights?: Readonly<Record<string, 'red' | 'yellow' | 'green'>>;
  /**
   * The run is over after this many seconds, at most 1,000,000. By default that is 120, plus 1 for every 2 m of the
   * route.
   */
  timeLimit?: number;
};

/** A demo is a run that a controller drives, as in the playground. Call `observe` and `advance` in turn. */
export interface Demo {
  readonly simulation: Simulation;
  /** The route leads from the start to the goal. It is null without a goal. */
  readonly route: Route | null;
  /** The run has this many seconds. */
  readonly timeLimit: number;
  /** Whether the run's score has finished, or its time is up. It can still be advanced. */
  readonly isOver: boolean;
  /** Gives what the controller sees now. */
  observe(): Observation;
  /** Applies the controller's answer, if there is one, and runs a tenth of a second. */
  advance(control?: Control): void;
  /** Gives the state of the simulation and of the demo's progress. A controller's own variables are no part of it. */
  save(): SavedState;
  /** Returns to a state of this demo, or of another with the same map and set-up. For any other it throws `invalid-state`. */
  restore(state: SavedState): void;
}

/** Pedestrians walk within this many metres of the start, in x and in y. */
const WALKING_REACH = 300;
/** By default a run has this many seconds, and the time that its route takes at this many m/s. */
const SPARE_TIME = 120;
const SLOWEST_PACE = 2;

/** `passed` counts the points of the route that are behind. */
const states = new StateStore<{ run: SavedState; passed: number }>();

function staged(map: RoadMap, actor: DemoActor): ActorOptions {
  const { lane, turn, ...body } = having('An actor', actor, 'lane', 'one with a lane');
  if (isAbsent(turn)) return { ...body, lane };
  const { x, y, heading } = map.lanePoint(lane);
  return { ...body, x, y, heading: heading + optional('turn', turn, 0) };
}

function evenlySpaced(points: Float64Array, math: Math): { x: number; y: number }[] {
  const spaced = [];
  for (let i = 0, along = 0; i + 3 < points.length; i += 3) {
    const dx = points[i + 3] - points[i];
    const dy = points[i + 4] - points[i + 1];
    const length = math.hypot(dx, dy);
    for (; along < length; along += ROUTE_SPACING)
      spaced.push({ x: points[i] + (dx * along) / length, y: points[i + 1] + (dy * along) / length });
    along -= length;
  }
  return spaced;
}

/** Checks the map too. */
function startOf(map: RoadMap, setup: Pick<DemoSetup, 'start'>): LaneAddress {
  engineOf(map);
  return having('start', setup?.start, 'road', 'a place on a lane');
}

/** Gives the options for building the mesh that a demo's pedestrians walk on. A replay needs exactly these. */
export function demoNavOptions(map: RoadMap, setup: Pick<DemoSetup, 'start'>): NavOptions {
  const start = startOf(map, setup);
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

/**
 * Sets up a demo. The map must outlive it, and you dispose of its simulation when done. Pedestrians need a `navMesh`
 * that was built with {@link demoNavOptions}.
 */
export function createDemo(map: RoadMap, setup: DemoSetup, navMesh?: NavMesh): Demo {
  const start = startOf(map, setup);
  const { seed, vehicles, goal, routeOptions, pedestrians, egoSpeed, mix } = setup;
  const lights = Object.entries(optionsOf(setup.lights, 'lights'));
  if (!isAbsent(goal)) having('goal', goal, 'road', 'a place on a lane');
  const math = createMath(seed);
  const route = goal ? map.route(start, goal, routeOptions) : null;
  if (goal && !route) throw new LanewayError('invalid-argument', 'No route leads from the start to the goal.');
  const usual = Math.ceil(SPARE_TIME + (route?.length ?? 0) / SLOWEST_PACE);
  const timeLimit = within('timeLimit', setup.timeLimit, { usual, least: PERIOD, most: MAX_TIME_LIMIT });
  const simulation = createSimulation(map, {
    seed,
    vehicles,
    ego: start,
    egoSpeed,
    mix,
    actors: arrayOf('actors', setup.actors ?? []).map((actor) => staged(map, actor)),
    pedestrians: pedestrians ? { count: pedestrians, navMesh: navMesh as NavMesh } : undefined,
  });
  try {
    for (const [id, state] of lights) simulation.setLight(id, state ?? null);
    simulation.setRoute(route);
  } catch (error) {
    simulation.dispose();
    throw error;
  }
  const course = route ? evenlySpaced(route.points, math) : [];
  let passed = 0;

  const observe = (): Observation => observationOf(map, simulation, math, course.slice(passed, passed + ROUTE_POINTS));

  const advance = (control?: Control): void => {
    if (control) simulation.setControl(control);
    simulation.step(PERIOD);
    const { x = 0, y = 0 } = simulation.ego ?? {};
    const away = (index: number): number => math.hypot(course[index].x - x, course[index].y - y);
    while (passed + 1 < course.length && away(passed + 1) <= away(passed)) passed++;
  };

  // The simulation tells apart all of a set-up but its route and its lights.
  const origin = JSON.stringify([route?.steps, lights.map(String).sort()]);
  const save = (): SavedState => {
    const run = simulation.save();
    return states.keep(run, origin, { run, passed });
  };
  const restore = (state: SavedState): void => {
    const saved = states.open(state, origin);
    simulation.restore(saved.run);
    passed = saved.passed;
  };
  return {
    simulation,
    route,
    timeLimit,
    get isOver(): boolean {
      // Times are products of ticks, and so may fall short of the limit by a rounding error.
      return simulation.time + PERIOD / 2 > timeLimit || simulation.score.isFinished;
    },
    observe,
    advance,
    save,
    restore,
  };
}
