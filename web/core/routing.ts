// Asks for a route, and copies it out in the order that wasm/routing.c lists its blocks.
import { invalidArgument, oneOf } from './arguments.ts';
import type { Engine } from './engine.ts';
import type { Manoeuvre, Route, RouteOptions, Vehicle } from './graph-types.ts';

export type RouteEnd = [key: number, s: number, offset: number];

// In the order of their enums in xodr/src/route.
const VEHICLES: readonly Vehicle[] = [
  'passengerCar',
  'truck',
  'bus',
  'taxi',
  'motorcycle',
  'delivery',
  'emergency',
  'HOV',
  'bicycle',
];
const MANOEUVRES: readonly Manoeuvre['type'][] = ['turn', 'change', 'exit'];
const DIRECTIONS: readonly Manoeuvre['direction'][] = ['right', 'left', 'back'];

export function vehicleIndex(vehicle: Vehicle | undefined): number {
  return VEHICLES.indexOf(oneOf('vehicle', vehicle ?? 'passengerCar', VEHICLES));
}

export function findRoute(engine: Engine, from: RouteEnd, to: RouteEnd, options?: RouteOptions): Route | null {
  const cost = options?.cost ?? 'distance';
  if (cost !== 'distance' && cost !== 'time') throw invalidArgument('cost', '"distance" or "time"', cost);
  const { instance, roadIds } = engine;
  const list = instance.exports.route(
    ...from,
    ...to,
    vehicleIndex(options?.vehicle),
    Number(options?.laneChanges ?? true),
    Number(cost === 'time'),
    0,
  );
  if (!list) throw instance.failure();
  const [totals, steps, points, manoeuvres] = instance
    .readBlocks(list)
    .map((block) => new Float64Array(block.slice().buffer));
  if (!totals) return null;
  const route: Route = { length: totals[0], duration: totals[1], steps: [], manoeuvres: [], points };
  for (let at = 0; at < steps.length; at += 6) {
    route.steps.push({
      key: steps[at],
      road: roadIds[steps[at + 1]],
      section: steps[at + 2],
      lane: steps[at + 3],
      sStart: steps[at + 4],
      sEnd: steps[at + 5],
    });
  }
  for (let at = 0; at < manoeuvres.length; at += 7) {
    const [distance, type, direction, key, x, y, z] = manoeuvres.subarray(at, at + 7);
    route.manoeuvres.push({
      type: MANOEUVRES[type],
      direction: DIRECTIONS[direction],
      distance,
      position: { x, y, z },
      key,
    });
  }
  return route;
}
