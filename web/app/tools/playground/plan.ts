// All that decides a run, and how a run is made from it.
import type { RoadMap } from 'laneway';
import type { NavMesh, NavOptions } from 'laneway/nav';
import { createDemo, type Demo, type DemoSetup } from 'laneway/sim';
import type { Setup } from './setup.ts';
import type { Trip } from './trip.ts';

const STAGED = ['egoSpeed', 'mix', 'actors', 'lights', 'timeLimit'] as const;

/** Only a task or a link sets these. Like the trip, they belong to one map. */
export type Staging = Pick<DemoSetup, (typeof STAGED)[number]>;
export type Plan = { map: RoadMap; setup: Setup; trip: Trip; staging: Staging };

/** Picks the members that are set. The simulation checks their values, and the panel shows what that refuses. */
export function stagingOf(source: Partial<Record<keyof Staging, unknown>>): Staging {
  return Object.fromEntries(STAGED.flatMap((name) => ((source[name] ?? null) === null ? [] : [[name, source[name]]])));
}

export function demoSetupOf({ setup, trip, staging }: Omit<Plan, 'map'>): DemoSetup {
  const { seed, vehicles, pedestrians } = setup;
  return { seed, vehicles, pedestrians, ...trip, ...staging };
}

/** Gives a text that is equal for set-ups that differ only in their seeds. */
export function familyOf(setup: DemoSetup): string {
  const { vehicles, pedestrians = 0, start, goal, routeOptions } = setup;
  return JSON.stringify([vehicles, pedestrians, start, goal, routeOptions, stagingOf(setup)]);
}

export function startDemo(plan: Plan, navMesh: NavMesh | undefined): Demo {
  const demo = createDemo(plan.map, demoSetupOf(plan), navMesh);
  if (plan.setup.driver === 'follower' && demo.route) demo.simulation.follow(demo.route);
  return demo;
}

/** Fetches the code for meshes only for a run that has pedestrians. */
export async function buildPavements(map: RoadMap, options: NavOptions, signal: AbortSignal): Promise<NavMesh> {
  const { buildNavMesh } = await import('laneway/nav');
  return buildNavMesh(map, { ...options, signal });
}
