// Numbers and times as trace files write them.
import { LanewayError } from '../core/errors.ts';

export function invalidTrace(message: string, line?: number): LanewayError {
  return new LanewayError('invalid-trace', line ? `Line ${line}: ${message}` : message, { line });
}

/** Takes a decimal point or comma. NaN for anything else. */
export function readNumber(text: string): number {
  return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text.replace(',', '.')) : NaN;
}

/** Seconds, from an ISO 8601 date, which is UTC unless it says otherwise, or from a time of day. NaN for anything else. */
export function readClock(text: string): number {
  const clean = text.trim().replace(',', '.').toUpperCase();
  const [, hours, minutes, seconds] = /^(\d+):(\d\d):(\d\d(?:\.\d*)?)$/.exec(clean) ?? [];
  if (hours) return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds);
  const [, date, time, zone = 'Z'] = /^(\d{4}-\d\d-\d\d)[T ]([\d:.]+) ?(Z|[+-][\d:]+)?$/.exec(clean) ?? [];
  return date ? Date.parse(`${date}T${time}${zone}`) / 1000 : NaN;
}

export function checkDegrees(lon: number, lat: number, line?: number): void {
  if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 360))
    throw invalidTrace(`${lon}, ${lat} is not a longitude and latitude in degrees.`, line);
}
