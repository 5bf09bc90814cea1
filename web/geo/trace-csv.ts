// Reads the vehicles of a CSV file.
import { LanewayError } from '../core/errors.ts';
import { firstOf } from '../core/portable.ts';
import { candidatesFor, type Source } from './trace-columns.ts';
import { coordinatesOf, directionsOf, heightsOf, textsOf, timesOf, type View } from './trace-fields.ts';
import { cellOf, readTable, type Table } from './trace-table.ts';
import type { Reading, Trace, TraceOptions, Vehicles } from './trace-types.ts';
import { ambiguousTrace, checkDegrees, readNumber, withoutNullIsland } from './trace-values.ts';
import { checkOneVehicle, rowsByVehicle, stepBetween } from './trace-vehicles.ts';

type Place = Trace['points'][number];

/** Two sources are one vehicle if they stay within this many metres of each other. */
const SAME_PLACE = 0.5;
/** A projection may stretch distances by this share. */
const STRETCH = 0.01;
const MAX_SOURCES = 500;
const NO_FIX = /^(no[ _-]?fix|nf|none|invalid|void|v|false)$/i;

const lengthOf = (from: Place, to: Place): number => Math.hypot(...Object.values(stepBetween(from, to)));

const isFilled = ({ rows }: Table, { east }: Source): boolean => rows.some(({ cells }) => cells[east[0].index]?.trim());

/** Tells for each row whether the receiver says that it has no fix. */
function lostRows(view: View): boolean[] {
  const accuracies = textsOf(view, 'accuracy');
  const { table, source, rows } = view;
  // In a status, as in ROS, 0 is a fix and -1 is none. In a column that names the kind of fix, 0 is none.
  const statuses = (firstOf(candidatesFor(table.columns, source, 'status')) ?? []).map((column) => ({
    column,
    least:
      table.leastStatus ?? (column.name.endsWith('status') && !/^((gps|gnss) )?fix status$/.test(column.name) ? 0 : 1),
  }));
  return rows.map(
    (row, at) =>
      readNumber(accuracies[at]) < 0 ||
      statuses.some(({ column, least }) => readNumber(cellOf(row, column)) < least || NO_FIX.test(cellOf(row, column))),
  );
}

/** Gives the place in each row, or undefined where it has no fix. */
function placesOf(view: View): (Place | undefined)[] {
  const isGeo = view.source.coordinates === 'geo';
  const lost = isGeo ? lostRows(view) : [];
  // What a receiver writes without a fix need not even be a number.
  const live = { ...view, rows: view.rows.map((row, at) => (lost[at] ? { ...row, cells: [] } : row)) };
  const [east, north] = [coordinatesOf(live, 'east'), coordinatesOf(live, 'north')];
  const filled = [...east.keys()].filter((row) => !Number.isNaN(east[row] + north[row]));
  const places: (Place | undefined)[] = east.map(() => undefined);
  for (const row of isGeo ? withoutNullIsland(filled, (at) => [east[at], north[at]]) : filled)
    places[row] = isGeo ? { lon: east[row], lat: north[row] } : { x: east[row], y: north[row] };
  return places;
}

/** Gives the places of two sources, in the rows where both have one. */
function pairsOf(table: Table, first: Source, second: Source): [Place, Place][] {
  const [a, b] = [first, second].map((source) => placesOf({ table, source, rows: table.rows }));
  return a.flatMap((place, row): [Place, Place][] => (place && b[row] ? [[place, b[row]]] : []));
}

/** Tells whether x and y repeat the degrees, as in a GIS's export, or describe a drive of the same shape. */
function isSameDrive(table: Table, map: Source, geo: Source): boolean {
  const isCopy = (['east', 'north'] as const).every((side) => {
    const [a, b] = [map, geo].map((source) => coordinatesOf({ table, source, rows: table.rows }, side));
    return a.every((value, row) => !(Math.abs(value - b[row]) > 1e-5));
  });
  const pairs = pairsOf(table, map, geo);
  const reaches = pairs.map(([a, b]) => [lengthOf(pairs[0][0], a), lengthOf(pairs[0][1], b)]);
  return (
    (isCopy && pairs.length > 0) ||
    (reaches.some(([a]) => a > 2 * SAME_PLACE) && reaches.every(([a, b]) => Math.abs(a - b) < SAME_PLACE + STRETCH * a))
  );
}

/** Gives the sources of one kind of coordinates, without those that only repeat the first. */
function chosenSources(table: Table, wanted: TraceOptions['coordinates']): Source[] {
  if (table.sources.length > MAX_SOURCES)
    throw ambiguousTrace(`The header has more than ${MAX_SOURCES} pairs of coordinates.`);
  const preferring = (sources: Source[], isBetter: (source: Source) => boolean): Source[] =>
    sources.some(isBetter) ? sources.filter(isBetter) : sources;
  const ofKind = preferring(table.sources, ({ coordinates }) => coordinates === wanted);
  const filled = preferring(ofKind, (source) => isFilled(table, source));
  const sources = preferring(filled, ({ isPlain }) => isPlain);
  const [map, geo] = ['map', 'geo'].map((kind) => sources.filter(({ coordinates }) => coordinates === kind));
  // Of two that agree, the degrees are the safer: x and y may count from anywhere.
  if (map.length && geo.length && !isSameDrive(table, map[0], geo[0]))
    throw ambiguousTrace('The file has both x and y, and longitude and latitude. Keep one pair, or say which to use.');
  const [first, ...others] = geo.length ? geo : map;
  const differs = (other: Source): boolean => {
    const pairs = pairsOf(table, first, other);
    return !pairs.length || pairs.some(([a, b]) => lengthOf(a, b) > SAME_PLACE);
  };
  return [first, ...others.filter(differs)];
}

function traceOf(all: View): Trace {
  const { coordinates } = all.source;
  const places = placesOf(all);
  const view = { ...all, rows: all.rows.filter((_, row) => places[row]) };
  const [height, direction] = coordinates === 'geo' ? ['alt', 'bearing'] : ['z', 'heading'];
  const { values: time, midnights } = timesOf(view);
  const fields = Object.entries({ [height]: heightsOf(view), [direction]: directionsOf(view), time });
  const points = places
    .filter((place) => !!place)
    .map((place, row) => {
      if ('lon' in place) checkDegrees(place.lon, place.lat, view.rows[row].line);
      for (const [name, values] of fields) if (Number.isFinite(values[row])) Reflect.set(place, name, values[row]);
      return place;
    });
  const skipped = all.rows.length - points.length;
  const trace = { coordinates, points, ...(skipped && { skipped }), ...(midnights && { midnights }) } as Trace;
  checkOneVehicle(
    trace,
    view.rows.map(({ line }) => line),
  );
  return trace;
}

/** A vehicle has rows of its own, or columns of its own. Those are named by the words that their titles start with. */
function vehiclesOf(table: Table, sources: Source[]): Vehicles {
  const vehicles: Vehicles = new Map();
  for (const source of sources) {
    const view = { table, source, rows: table.rows };
    const places = placesOf(view);
    const fixes = table.rows.filter((_, row) => places[row]);
    const isMixed = (): boolean => {
      const times = timesOf({ ...view, rows: fixes }).values;
      return !times.length || times.some((time, row) => time <= times[row - 1]);
    };
    const groups = rowsByVehicle(table, fixes, isMixed);
    for (const [id, rows] of groups) {
      const names = sources.length > 1 ? [source.prefix.replaceAll(' ', '_'), groups.size > 1 ? id : ''] : [id];
      vehicles.set(names.filter(Boolean).join('/'), () => traceOf({ ...view, rows }));
    }
  }
  return vehicles;
}

export function readCsv(text: string, { coordinates }: TraceOptions): Vehicles {
  const table = readTable(text);
  return vehiclesOf(table, chosenSources(table, coordinates));
}

/** Gives the result, or the fault that the file has. */
function attempt<Result>(job: () => Result): Result | LanewayError {
  try {
    return job();
  } catch (error) {
    if (error instanceof LanewayError) return error;
    throw error;
  }
}

/** Reads the file by each kind of coordinates that it has. A fault in one kind's columns leaves the other readable. */
export function readCsvEachWay(text: string): Reading[] {
  const table = readTable(text);
  const kinds = (['map', 'geo'] as const).filter((kind) =>
    table.sources.some((source) => source.coordinates === kind && isFilled(table, source)),
  );
  if (kinds.length < 2) {
    const sources = chosenSources(table, undefined);
    return [{ coordinates: sources[0].coordinates, isDefault: true, vehicles: vehiclesOf(table, sources) }];
  }
  const usual = attempt(() => chosenSources(table, undefined)[0].coordinates);
  return kinds.map((coordinates): Reading => {
    const found = attempt(() => vehiclesOf(table, chosenSources(table, coordinates)));
    const refuse = (): never => {
      throw found as LanewayError;
    };
    const vehicles = found instanceof LanewayError ? new Map([['', refuse]]) : found;
    return { coordinates, isDefault: coordinates === usual, vehicles };
  });
}
