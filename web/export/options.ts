// Checks the options of an export, which may come from plain JavaScript.
import { invalidArgument, oneOf } from '../core/arguments.ts';
import type { ExportFormat, ExportOptions } from './types.ts';

/** These are all the formats that {@link exportMap} writes. */
export const EXPORT_FORMATS: readonly ExportFormat[] = Object.freeze([
  'glb',
  'obj',
  'recast',
  'ply',
  'geojson',
  '3dtiles',
]);

const OPTION_TYPES = {
  name: 'string',
  instancing: 'boolean',
  pictures: 'boolean',
  geo: 'object',
  write: 'function',
  onProgress: 'function',
};
const GEO_TYPES = { mode: 'string', definition: 'string', negateOffset: 'boolean' };

/** Gives a copy without the members that are null, and throws if one has another type than `types` says. */
function withTypes<Options extends object>(given: Options, types: Record<string, string>, prefix: string): Options {
  const copy = { ...given } as Record<string, unknown>;
  for (const [name, type] of Object.entries(types)) {
    const value = (given as Record<string, unknown>)[name] ?? undefined;
    if (value !== undefined && (typeof value !== type || Array.isArray(value)))
      throw invalidArgument(prefix + name, `${type === 'object' ? 'an' : 'a'} ${type}`, value);
    // A method keeps its own object as `this`.
    copy[name] = typeof value === 'function' ? value.bind(given) : value;
  }
  return copy as Options;
}

/** Checks the options' types. Null is the same as leaving an option out. Numbers are checked where they are used. */
export function checkedOptions(given: ExportOptions): ExportOptions {
  const format = oneOf('format', given?.format, EXPORT_FORMATS);
  const { layers, tolerance, origin, frame, simplify, signal } = given;
  if (layers && !(Array.isArray(layers) && layers.every((layer) => typeof layer === 'string')))
    throw invalidArgument('layers', 'an array of names', layers);
  if (signal && typeof signal.aborted !== 'boolean') throw invalidArgument('signal', 'an AbortSignal', signal);
  const options = withTypes(given, OPTION_TYPES, '');
  return {
    ...options,
    format,
    layers: layers || undefined,
    tolerance,
    origin,
    frame,
    simplify,
    signal: signal || undefined,
    geo: options.geo && withTypes(options.geo, GEO_TYPES, 'geo.'),
  };
}
