// locate, route and match.
import {
  type Fix,
  type LaneAddress,
  LanewayError,
  type LanePosition,
  type RoadMap,
  type Vehicle,
} from '../core/index.ts';
import type { Georeference } from '../geo/index.ts';
import { type Command, type Flags, numbersIn } from './command.ts';
import { GEO_FLAGS, geoOptions, MAP_FLAGS, openMap, readWith } from './input.ts';
import { complain, print } from './terminal.ts';

export const PLACE_FLAGS = { lonlat: 'points are LON,LAT[,ALT] in degrees', ...MAP_FLAGS, ...GEO_FLAGS };
const SNAP_METRES = 5;
/** Where several lanes overlap at an end, this many are tried. */
const MAX_ENDS = 6;

async function georeferenceOf(map: RoadMap, flags: Flags): Promise<Georeference> {
  const { findGeoreference } = await import('../geo/georeference.ts');
  const { georeference: globe, explanation } = findGeoreference(map, geoOptions(flags));
  if (!globe)
    throw new LanewayError(
      'no-georeference',
      `Degrees have no place on this map. ${explanation.reason} Pass --projection.`,
    );
  for (const warning of explanation.warnings) complain(warning);
  return globe;
}

async function pointReader(map: RoadMap, flags: Flags): Promise<(name: string, text: string) => Fix> {
  const globe = flags.has('lonlat') ? await georeferenceOf(map, flags) : undefined;
  return (name, text): Fix => {
    const [x, y, z] = numbersIn(name, text, 2, 3);
    return globe?.fromLonLat({ lon: x, lat: y, alt: z }) ?? { x, y, z };
  };
}

function none(flags: Flags, result: object, message: string): number {
  if (flags.has('json')) print(result);
  else complain(message);
  return 1;
}

export const locate: Command = {
  summary: 'Find the lane at a point',
  operands: ['FILE', 'X,Y[,Z]'],
  flags: {
    heading: 'RADIANS: prefer lanes that run this way',
    'max-distance': 'METRES: how far off a lane the point may be; 0 by default',
    types: 'LIST: lane types to consider, with commas between',
    all: 'list every lane there, best first',
    ...PLACE_FLAGS,
  },
  async run(flags): Promise<number> {
    const [file, point] = flags.operands;
    const heading = flags.number('heading');
    const maxDistance = flags.number('max-distance');
    const map = await openMap(file, flags);
    const fix = { ...(await pointReader(map, flags))('The point', point), heading };
    const lanes = map
      .locateAll(fix, { maxDistance, types: flags.text('types')?.split(',') })
      .slice(0, flags.has('all') ? Infinity : 1)
      .map((at) => ({ ...at, type: map.lane(at.key).type, ...map.lanePoint(at) }));
    if (!lanes.length) return none(flags, { lanes }, `No lane is at ${point}. --max-distance looks further.`);
    const describe = ({ road, lane, type, s, t, z, distance }: (typeof lanes)[number]): string =>
      `road ${road}, lane ${lane} (${type}), s ${s.toFixed(3)}, t ${t.toFixed(3)}, z ${z.toFixed(3)}${distance ? `, ${distance.toFixed(3)} m away` : ''}`;
    return print(flags.has('json') ? { lanes } : lanes.map(describe));
  },
};

/** The nearest lanes that the vehicle may use: several, where they overlap. */
function endsAt(map: RoadMap, fix: Fix, name: string, vehicle?: Vehicle): LaneAddress[] {
  const isUsable = (at: LanePosition): boolean => !!map.route(at, at, { vehicle });
  const near = map.locateAll(fix, { maxDistance: SNAP_METRES }).filter(isUsable);
  if (!near.length)
    throw new LanewayError('no-lane', `No lane for this vehicle is within ${SNAP_METRES} m of ${name}.`);
  const isBeside = (at: LanePosition): boolean =>
    at.distance === near[0].distance && Math.abs(map.lanePoint(at).z - map.lanePoint(near[0]).z) < 1;
  return near
    .filter(isBeside)
    .slice(0, MAX_ENDS)
    .map((at) => ({ ...at, offset: 0 }));
}

/** Gives a function that reads X,Y[,Z] or ROAD:LANE:S, and gives the places on lanes that this may mean. */
export async function placeReader(
  map: RoadMap,
  flags: Flags,
  vehicle?: Vehicle,
): Promise<(name: string, text: string) => LaneAddress[]> {
  const readPoint = await pointReader(map, flags);
  return (name, text): LaneAddress[] => {
    const [, road, lane, s] = /^(.+):([^:]+):([^:]+)$/.exec(text) ?? [];
    if (!road) return endsAt(map, readPoint(name, text), text, vehicle);
    return [{ road, lane: numbersIn(`${name}'s lane`, lane, 1)[0], s: numbersIn(`${name}'s s`, s, 1)[0] }];
  };
}

export const route: Command = {
  summary: 'Find a route, lane by lane',
  operands: ['FILE', 'FROM', 'TO'],
  notes: ['FROM and TO are each X,Y[,Z] or ROAD:LANE:S.'],
  flags: {
    cost: 'NAME: distance (default) or time',
    vehicle: 'NAME: passengerCar (default), truck, bus, bicycle and others',
    'no-lane-changes': 'keep to linked lanes',
    ...PLACE_FLAGS,
  },
  async run(flags): Promise<number> {
    const [file, ...places] = flags.operands;
    const cost = flags.choice('cost', ['distance', 'time']);
    const options = {
      cost,
      vehicle: flags.text('vehicle') as Vehicle | undefined,
      laneChanges: !flags.has('no-lane-changes'),
    };
    const map = await openMap(file, flags);
    const readPlace = await placeReader(map, flags, options.vehicle);
    const [starts, goals] = places.map((text, i) => readPlace(i ? 'TO' : 'FROM', text));
    const measure = cost === 'time' ? 'duration' : 'length';
    const best = starts
      .flatMap((from) => goals.flatMap((to) => map.route(from, to, options) ?? []))
      .toSorted((a, b) => a[measure] - b[measure])
      .at(0);
    if (!best) return none(flags, { route: null }, `No route leads from ${places[0]} to ${places[1]}.`);
    if (flags.has('json')) return print({ route: best });
    return print([
      `${best.length.toFixed(1)} m, ${best.duration.toFixed(0)} s at the speed limits`,
      ...best.steps.map(
        ({ road, lane, sStart, sEnd }) => `  road ${road}, lane ${lane}, s ${sStart.toFixed(1)} to ${sEnd.toFixed(1)}`,
      ),
      ...best.manoeuvres.map(
        ({ distance, type, direction, roundaboutExit }) =>
          `at ${distance.toFixed(0)} m: ${roundaboutExit ? `roundabout, exit ${roundaboutExit}` : `${type} ${direction}`}`,
      ),
    ]);
  },
};

/** A message that asks for a choice says which flag makes it. */
function withFlagName(error: LanewayError): never {
  const flag = error.message.endsWith('which vehicle to read.')
    ? 'vehicle'
    : error.message.endsWith('which to use.') && 'coordinates';
  throw flag ? new LanewayError(error.code, `${error.message.slice(0, -1)}, with --${flag}.`, { cause: error }) : error;
}

export const match: Command = {
  summary: 'Match a GPX or CSV trace to the lanes, and print a CSV row for each fix',
  operands: ['FILE', 'TRACE'],
  flags: {
    accuracy: 'METRES: the standard deviation of a fix; 0.5 by default',
    'max-distance': 'METRES: how far from a lane a fix may be',
    coordinates: 'KIND: map or geo, for a CSV file that has both',
    vehicle: 'NAME: the vehicle or track to match, for a file that has several',
    ...MAP_FLAGS,
    ...GEO_FLAGS,
  },
  async run(flags): Promise<number> {
    const [file, traceFile] = flags.operands;
    const options = { accuracy: flags.number('accuracy'), maxDistance: flags.number('max-distance') };
    const coordinates = flags.choice('coordinates', ['map', 'geo']);
    const vehicle = flags.text('vehicle');
    const [{ readTrace }, { default: Papa }] = await Promise.all([import('../geo/trace.ts'), import('papaparse')]);
    const trace = await readWith(traceFile, (bytes) => readTrace(bytes, { coordinates, vehicle })).catch(withFlagName);
    const { skipped = 0, midnights } = trace;
    if (midnights) complain(`${traceFile}: the clock passes midnight, so the times after that count on from it.`);
    if (skipped) complain(`${traceFile}: skipped ${skipped} ${skipped === 1 ? 'row' : 'rows'} without a fix.`);
    const map = await openMap(file, flags);
    const globe = trace.coordinates === 'geo' ? await georeferenceOf(map, flags) : undefined;
    const matched = map.matchTrace(
      trace.points.flatMap((point) => ('x' in point ? point : (globe?.fromLonLat(point) ?? []))),
      options,
    );
    if (!matched.positions.some(Boolean))
      return none(flags, { ...matched, skipped }, `No fix of ${traceFile} is near a lane.`);
    if (flags.has('json')) return print({ ...matched, skipped });
    const fields = ['road', 'lane', 's', 't', 'x', 'y', 'z', 'confidence'] as const;
    const cell = (value: string | number | undefined): unknown =>
      typeof value === 'number' ? Number(value.toFixed(3)) : value;
    const rows = matched.positions.map((at, i) =>
      [trace.points[i].time, ...fields.map((name) => at?.[name])].map(cell),
    );
    return print(
      [['time', ...fields], ...rows].map((row) => Papa.unparse([row], { escapeFormulae: /^[=+@\t\r]|^-(?!\d+$)/ })),
    );
  },
};
