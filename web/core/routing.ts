// Asks for a route, and hands one back to C.
import { finite, invalidArgument, isAbsent, oneOf, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import type { Engine } from './engine.ts';
import type { Manoeuvre, Route, RouteOptions } from './graph-types.ts';
import { known } from './instance.ts';
import type { Vehicle } from './sign-types.ts';

/** The public names are the standard's, which differ from C's only in this spelling. */
const VEHICLES: readonly Vehicle[] = c.VEHICLE_NAMES.map((name) => (name === 'hov' ? 'HOV' : name));

export function checkedVehicle(vehicle: Vehicle | undefined): c.Vehicle {
  const name = oneOf('vehicle', vehicle ?? 'passengerCar', VEHICLES);
  return name === 'HOV' ? 'hov' : name;
}

/** Gives 0 for none. */
export function checkedDirection(direction: 1 | -1 | undefined): number {
  if (isAbsent(direction)) return 0;
  if (direction !== 1 && direction !== -1) throw invalidArgument('direction', '1 or -1', direction);
  return direction;
}

export function manoeuvreOf({ roundaboutExit, roundaboutTurn, ...rest }: c.Manoeuvre): Manoeuvre {
  return roundaboutExit ? { ...rest, roundaboutExit, roundaboutTurn } : rest;
}

/** C checks that the steps fit the map. */
export function routeForC(route: Route | null | undefined): c.Route {
  const { steps, manoeuvres = [], points, length = 0 } = route ?? {};
  if (!Array.isArray(steps) || !Array.isArray(manoeuvres) || !steps.every(Boolean) || !manoeuvres.every(Boolean))
    throw invalidArgument('The route', 'one that map.route gave', route);
  return {
    length,
    duration: 0,
    cost: 0,
    steps,
    points,
    manoeuvres: manoeuvres.map(({ type, direction, distance, position, key, roundaboutExit, roundaboutTurn }) => ({
      type: oneOf("A manoeuvre's type", type, c.MANOEUVRE_TYPE_NAMES),
      direction: oneOf("A manoeuvre's direction", direction, c.TURN_NAMES),
      distance: finite("A manoeuvre's distance", distance),
      position: position ?? { x: NaN, y: NaN, z: NaN },
      key,
      roundaboutExit: roundaboutExit ?? 0,
      roundaboutTurn: roundaboutTurn ?? 0,
    })),
  };
}

export function findRoute(engine: Engine, from: c.LanePlace, to: c.LanePlace, given?: RouteOptions): Route | null {
  const cost = optionsOf(given).cost ?? 'distance';
  if (cost !== 'distance' && cost !== 'time') throw invalidArgument('cost', '"distance" or "time"', cost);
  const options = { cost, vehicle: checkedVehicle(given?.vehicle), allowsLaneChanges: given?.laneChanges ?? true };
  const { instance, router, roadIds } = engine;
  const route = c.findRoute(instance, { router, from, to, options });
  if (!route) return null;
  return {
    length: route.length,
    duration: route.duration,
    steps: known(route.steps).map(({ key, sStart, sEnd }) => {
      const { road, section, lane } = known(c.getLaneAddress(instance, { key }));
      return { key, road: roadIds[road], section, lane, sStart, sEnd };
    }),
    manoeuvres: known(route.manoeuvres).map(manoeuvreOf),
    points: known(route.points),
  };
}
