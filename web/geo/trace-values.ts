// Numbers and times as trace files write them.
import { LanewayError } from '../core/errors.ts';

export function invalidTrace(message: string, line?: number): LanewayError {
  return new LanewayError('invalid-trace', line ? `Line ${line}: ${message}` : message, { line });
}

export function ambiguousTrace(message: string, line?: number): LanewayError {
  return new LanewayError('ambiguous-trace', line ? `Line ${line}: ${message}` : message, { line });
}

/** Tells whether a logger has written this for "no value". */
export function isBlank(text: string): boolean {
  return /^(|-|-?nan|null|none|#?n\/?a)$/i.test(text);
}

/** Takes a decimal point or comma. NaN for anything else. */
export function readNumber(text: string): number {
  return /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text.replace(',', '.')) : NaN;
}

/** Degrees, from forms such as 48.2N, W 11.5 and 48°12'30"S. NaN for anything else. */
export function readDegrees(text: string): number {
  const [, before, degrees, minutes = '0', seconds = '0', after] =
    /^([NSEW+-]?) ?([\d.,]+)(?: ?°(?: ?([\d.,]+)['′]?(?: ?([\d.,]+)["″])?)?)? ?([NSEW]?)$/.exec(text.slice(0, 60)) ??
    [];
  if (!degrees || (before && after)) return NaN;
  const size = readNumber(degrees) + readNumber(minutes) / 60 + readNumber(seconds) / 3600;
  return /[SW-]/.test(before + after) ? -size : size;
}

/** Reads a number such as 4807.038 or 123519.5, in which each pair of digits before the point counts sixtieths. */
export function unpackSixtieths(packed: number, pairs: number): number {
  if (!pairs) return packed;
  return 60 * unpackSixtieths(Math.trunc(packed / 100), pairs - 1) + (packed % 100);
}

/**
 * Seconds, from an ISO 8601 date, which is UTC unless it says otherwise, or from a time of day. A date after the time, as
 * u-center writes it, is left out, since it may start with the day or the month. NaN for anything else.
 */
export function readClock(text: string): number {
  const clean = text.trim().replace(',', '.').toUpperCase();
  const [, hours, minutes, seconds] = /^(\d+):(\d\d):(\d\d(?:\.\d*)?)(?: \d\d\/\d\d\/\d{4})?$/.exec(clean) ?? [];
  if (hours) return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  const [, date, time, zone = 'Z'] =
    /^(\d{4}[-/]\d\d[-/]\d\d)[T ]([\d:.]+) ?(?:UTC|(Z|[+-][\d:]+))?$/.exec(clean) ?? [];
  const offset = zone.length === 3 ? `${zone}:00` : zone;
  return date ? Date.parse(`${date.replaceAll('/', '-')}T${time}${offset}`) / 1000 : NaN;
}

export function checkDegrees(lon: number, lat: number, line?: number): void {
  if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 360))
    throw invalidTrace(`${lon}, ${lat} is not a longitude and latitude in degrees.`, line);
}

/** A receiver without a fix writes 0, 0. But CARLA's towns lie there, so it is a place if other fixes are near it. */
export function withoutNullIsland<Item>(items: Item[], placeOf: (item: Item) => [number, number]): Item[] {
  const others = items.filter((item) => placeOf(item).some(Boolean));
  return others.some((item) => Math.hypot(...placeOf(item)) < 1) ? items : others;
}
