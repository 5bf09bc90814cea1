// All that decides a run, and how a run is made from it.
import type { RoadMap } from 'laneway';
import type { NavMesh, NavOptions } from 'laneway/nav';
import type { Scenario, ScenarioDemo } from 'laneway/scenario';
import { createDemo, type Demo, DEMO_VERSIONS, type DemoSetup } from 'laneway/sim';
import type { Setup } from './setup.ts';
import type { Trip } from './trip.ts';

const STAGED = ['egoSpeed', 'mix', 'actors', 'lights', 'timeLimit'] as const;

/** Only a task or a link sets these. Like the trip, they belong to one map. */
export type Staging = Pick<DemoSetup, (typeof STAGED)[number]>;
/** This says whom the driver drives in a scenario. With `pedals`, the scenario steers. */
export type Part = { entity: string; controls: 'all' | 'pedals' };
/** `key` is equal while the scenario's variations would give the same results. */
export type Cast = Part & { scenario: Scenario; key: string };
type TripPlan = { map: RoadMap; setup: Setup; staging: Staging; trip: Trip; cast?: undefined };
/** A run is a trip, or a part in a scenario. */
export type Plan = TripPlan | (Omit<TripPlan, 'trip' | 'cast'> & { trip?: undefined; cast: Cast });

export const isScenarioDemo = (demo: Demo): demo is ScenarioDemo => 'run' in demo;

/** Picks the members that are set. The simulation checks their values, and the panel shows what that refuses. */
export function stagingOf(source: Partial<Record<keyof Staging, unknown>>): Staging {
  return Object.fromEntries(STAGED.flatMap((name) => ((source[name] ?? null) === null ? [] : [[name, source[name]]])));
}

export function demoSetupOf({ setup, trip, staging }: Omit<TripPlan, 'map'>): DemoSetup {
  const { seed, vehicles, pedestrians } = setup;
  return { seed, vehicles, pedestrians, ...trip, ...staging };
}

/** Gives a text that is equal for set-ups that differ only in their seeds. */
export function familyOf(setup: DemoSetup): string {
  const { vehicles, pedestrians = 0, start, goal, routeOptions } = setup;
  return JSON.stringify([vehicles, pedestrians, start, goal, routeOptions, stagingOf(setup)]);
}

/** Gives a text that is equal for plans whose runs differ only in their seeds, or in a scenario's variation. */
export function keyOf(plan: Plan): string {
  const { cast, staging, setup } = plan;
  const { driver, code, vehicles } = setup;
  const family = cast
    ? [cast.key, cast.entity, cast.controls, vehicles, staging.timeLimit]
    : familyOf(demoSetupOf(plan));
  return JSON.stringify([family, driver, driver === 'code' && code, DEMO_VERSIONS]);
}

export function startDemo(plan: Plan, navMesh: NavMesh | undefined): Demo {
  if (plan.cast) {
    const { scenario, entity, controls } = plan.cast;
    const { seed, vehicles, driver } = plan.setup;
    const { timeLimit } = plan.staging;
    return scenario.createDemo({ entity, controls, seed, vehicles, timeLimit, follower: driver === 'follower' });
  }
  const demo = createDemo(plan.map, demoSetupOf(plan), navMesh);
  if (plan.setup.driver === 'follower' && demo.route) demo.simulation.follow(demo.route);
  return demo;
}

/** Fetches the code for meshes only for a run that has pedestrians. */
export async function buildPavements(map: RoadMap, options: NavOptions, signal: AbortSignal): Promise<NavMesh> {
  const { buildNavMesh } = await import('laneway/nav');
  return buildNavMesh(map, { ...options, signal });
}
