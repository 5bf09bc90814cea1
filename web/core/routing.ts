// Asks for a route.
import { invalidArgument, oneOf, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import type { Engine } from './engine.ts';
import type { Route, RouteOptions } from './graph-types.ts';
import { known } from './instance.ts';
import type { Vehicle } from './sign-types.ts';

/** The public names are the standard's, which differ from C's only in this spelling. */
const VEHICLES: readonly Vehicle[] = c.VEHICLE_NAMES.map((name) => (name === 'hov' ? 'HOV' : name));

export function checkedVehicle(vehicle: Vehicle | undefined): c.Vehicle {
  const name = oneOf('vehicle', vehicle ?? 'passengerCar', VEHICLES);
  return name === 'HOV' ? 'hov' : name;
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
    steps: route.steps.map(({ key, sStart, sEnd }) => {
      const { road, section, lane } = known(c.getLaneAddress(instance, { key }));
      return { key, road: roadIds[road], section, lane, sStart, sEnd };
    }),
    manoeuvres: route.manoeuvres,
    points: route.points,
  };
}
