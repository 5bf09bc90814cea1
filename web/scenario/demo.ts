// A run in which a controller drives one entity.
import { invalidArgument, oneOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import { known } from '../core/instance.ts';
import {
  MAX_TIME_LIMIT,
  type Observation,
  observationOf,
  PERIOD,
  ROUTE_POINTS,
  ROUTE_SPACING,
} from '../sim/observation.ts';
import { within } from '../sim/options.ts';
import * as c from './boundary.generated.ts';
import type { Recipe } from './compiling.ts';
import type { SharedMap } from './library.ts';
import { statesOf } from './readers.ts';
import { Run } from './run.ts';
import type { DriveOptions, Scenario, ScenarioDemo } from './types.ts';

const TIME_LIMITS = { usual: 600, least: PERIOD, most: MAX_TIME_LIMIT };

/** The demo holds the map until it is disposed of, since observing needs it. */
export function createDemo(
  shared: SharedMap,
  recipe: Recipe,
  { entities, ego }: Scenario,
  options: DriveOptions,
): ScenarioDemo {
  const entity = options.entity ?? ego;
  if (entity === null) throw new LanewayError('no-ego', 'The scenario has no vehicle to drive. Name an entity.');
  const driven = entities.findIndex(({ name }) => name === entity);
  if (driven < 0) throw invalidArgument('entity', "the name of one of the scenario's entities", entity);
  const controls = oneOf('controls', options.controls ?? 'all', c.CONTROLS_NAMES);
  const timeLimit = within('timeLimit', options.timeLimit, TIME_LIMITS);
  const hasFollower = !!options.follower;
  const run = new Run(recipe, entities, options, {
    driven,
    controls,
    hasFollower,
    onDispose: (): void => shared.release(),
  });
  shared.retain();
  const simulation = known(run.world);
  /** An entity that has left the world keeps its name in the events that it had a part in. */
  const names = new Map<number, string>();
  const learnNames = (): void => {
    for (const { actorId, info } of statesOf(run.playing(), entities)) names.set(actorId, info.name);
  };
  learnNames();

  const observe = (): Observation => {
    const { wasm, run: pointer } = run.playing();
    const points = wasm.scratch(ROUTE_POINTS * c.POINT_BYTES);
    const count = c.runWayAhead(wasm, { run: pointer, spacing: ROUTE_SPACING, points, capacity: ROUTE_POINTS });
    const route = wasm.readArray(points, count, c.POINT_BYTES, (at) => c.readPoint(wasm, at));
    return observationOf(shared.map, simulation, wasm.exports, route);
  };

  return {
    run,
    entity,
    simulation,
    route: null,
    timeLimit,
    get isOver(): boolean {
      // Times are products of ticks, and so may fall short of the limit by a rounding error.
      return run.finished || run.time + PERIOD / 2 > timeLimit;
    },
    observe,
    advance(control): void {
      if (control && !hasFollower) simulation.setControl(control);
      run.step(PERIOD);
      learnNames();
    },
    nameOf: (id) => (id ? names.get(id) : undefined),
    save: () => run.save(),
    restore: (state) => run.restore(state),
  };
}
