// Reads GPX and CSV traces.
import { invalidArgument, isAbsent, oneOf, optionsOf } from '../core/arguments.ts';
import { textOf } from '../text/text-file.ts';
import { readCsv, readCsvEachWay } from './trace-csv.ts';
import { readGpx } from './trace-gpx.ts';
import type { Reading, Trace, TraceEntry, TraceOptions, Vehicles } from './trace-types.ts';
import { ambiguousTrace, invalidTrace } from './trace-values.ts';

/** A message names at most this many vehicles. */
const MAX_LISTED = 8;

const isXml = (text: string): boolean => text.trimStart().startsWith('<');

function filledText(source: string | Uint8Array | ArrayBuffer): string {
  const text = textOf(source);
  if (!text.trim()) throw invalidTrace('The trace file is empty.');
  return text;
}

function withPoints(trace: Trace): Trace {
  if (!trace.points.length)
    throw invalidTrace('The trace has no points: each position is empty, or is marked as having no fix.');
  return trace;
}

function vehiclesIn(source: string | Uint8Array | ArrayBuffer, { coordinates }: TraceOptions): Vehicles {
  if (!isAbsent(coordinates)) oneOf('coordinates', coordinates, ['map', 'geo']);
  const text = filledText(source);
  const vehicles = isXml(text) ? readGpx(text) : readCsv(text, { coordinates });
  if (!vehicles.size) throw invalidTrace('The trace has no points.');
  return vehicles;
}

function listOf(vehicles: Vehicles): string {
  const names = [...vehicles.keys()].slice(0, MAX_LISTED).map((name) => JSON.stringify(name.slice(0, 60)));
  return [...names, ...(vehicles.size > MAX_LISTED ? ['…'] : [])].join(', ');
}

/**
 * Gives the names of the vehicles in a GPX or CSV file, in its order, for the option `vehicle` of {@link readTrace}. A
 * file that names none has one, whose name is empty.
 */
export function listTraceVehicles(
  source: string | Uint8Array | ArrayBuffer,
  options?: Pick<TraceOptions, 'coordinates'>,
): string[] {
  return [...vehiclesIn(source, optionsOf(options)).keys()];
}

/**
 * Reads one vehicle's fixes from the text or bytes of a GPX or CSV file. Throws `invalid-trace` or `ambiguous-trace`,
 * with the line where there is one.
 */
export function readTrace(source: string | Uint8Array | ArrayBuffer, options: TraceOptions = {}): Trace {
  const { vehicle, coordinates } = optionsOf(options);
  if (!isAbsent(vehicle) && typeof vehicle !== 'string' && typeof vehicle !== 'number')
    throw invalidArgument('vehicle', 'a string or a number', vehicle);
  const vehicles = vehiclesIn(source, { coordinates });
  if (isAbsent(vehicle) && vehicles.size > 1)
    throw ambiguousTrace(`The file has ${vehicles.size} vehicles: ${listOf(vehicles)}. Say which vehicle to read.`);
  const read = isAbsent(vehicle) ? [...vehicles.values()][0] : vehicles.get(String(vehicle));
  if (!read) throw invalidArgument('vehicle', `one that the file has (${listOf(vehicles)})`, vehicle);
  return withPoints(read());
}

/**
 * Gives every trace of a GPX or CSV file: one for each vehicle, and for each kind of coordinates that the file has. The
 * file is parsed once, and a trace's fixes are read on demand. Throws `invalid-trace` or `ambiguous-trace`.
 */
export function listTraces(source: string | Uint8Array | ArrayBuffer): TraceEntry[] {
  const text = filledText(source);
  const readings: Reading[] = isXml(text)
    ? [{ coordinates: 'geo', isDefault: true, vehicles: readGpx(text) }]
    : readCsvEachWay(text);
  const entries = readings.flatMap(({ vehicles, ...kind }) =>
    Array.from(vehicles, ([vehicle, read]): TraceEntry => ({ ...kind, vehicle, read: () => withPoints(read()) })),
  );
  if (!entries.length) throw invalidTrace('The trace has no points.');
  return entries;
}
