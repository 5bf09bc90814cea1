// Textures that serve the vertex shaders as tables: a colour for each lane, and the lit lamps of each signal.
import { Color, type ColorRepresentation, DataTexture, SRGBColorSpace } from 'three';
import { arrayOf, finite, having, invalidArgument, oneOf, optional, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Signal } from '../core/index.ts';
import { checkedColor } from './checks.ts';
import type { Ramp, SignalOptions, SignalState } from './types.ts';

export const TINT_COLUMNS = 2048;

/** Five stops of viridis, which is even in lightness and safe with colour blindness. */
const VIRIDIS = ['#440154', '#3b528b', '#21918c', '#5ec962', '#fde725'];
/** Red, yellow and green as the channels of a colour. */
const LAMPS: Record<SignalState, number> = {
  off: 0,
  red: 0xff0000,
  redYellow: 0xffff00,
  yellow: 0x00ff00,
  green: 0x0000ff,
};

/** An entry that is not listed has an alpha of zero. */
function createTable(size: number, entries: Iterable<readonly [index: number, hex: number]>): DataTexture {
  const rows = Math.floor(size / TINT_COLUMNS) + 1;
  const texels = new Uint8Array(4 * TINT_COLUMNS * rows);
  for (const [index, hex] of entries) texels.set([hex >> 16, (hex >> 8) & 255, hex & 255, 255], 4 * index);
  const texture = new DataTexture(texels, TINT_COLUMNS, rows);
  texture.colorSpace = SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}

function pairsOf<Pair>(name: string, pairs: Iterable<Pair>): Pair[] {
  const expected = 'a list of pairs, each with a key';
  return Array.from(having(name, pairs, Symbol.iterator, expected), (pair) => having(name, pair, 1, expected));
}

export function createTints(laneCount: number, tints: Iterable<readonly [number, ColorRepresentation]>): DataTexture {
  const color = new Color();
  const entries = pairsOf('tints', tints).map(([key, tint]): [number, number] => {
    if (!Number.isInteger(key) || key < 1 || key > laneCount)
      throw invalidArgument('A key', `from 1 to ${laneCount}`, key);
    return [key, color.set(checkedColor('A tint', tint)).getHex()];
  });
  return createTable(laneCount, entries);
}

/** A value of NaN gets no colour. */
export function rampTints(values: Iterable<readonly [number, number]>, given?: Ramp): [number, Color][] {
  const ramp = optionsOf(given, 'ramp');
  const known = pairsOf('values', values).filter(([, value]) => !Number.isNaN(value));
  const [least, greatest] = known.reduce(
    ([low, high], [, value]) => [Math.min(low, finite('A value', value)), Math.max(high, value)],
    [Infinity, -Infinity],
  );
  const min = optional('min', ramp.min, least);
  const max = optional('max', ramp.max, greatest);
  const stops = arrayOf('colors', ramp.colors ?? VIRIDIS).map((stop) => new Color(checkedColor('A colour', stop)));
  if (stops.length < 2) throw invalidArgument('colors', 'at least two', stops.length);
  return known.map(([key, value]) => {
    const along = (max === min ? 0.5 : Math.min(Math.max((value - min) / (max - min), 0), 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(along), stops.length - 2);
    return [key, stops[stop].clone().lerp(stops[stop + 1], along - stop)];
  });
}

export function checkedSignalStates(states: Readonly<Record<string, SignalState>>): Record<string, SignalState> {
  if (Object.prototype.toString.call(states) !== '[object Object]')
    throw invalidArgument('The states', 'an object, by signal id', states);
  for (const [id, state] of Object.entries(states)) oneOf(`Signal ${id}'s state`, state, Object.keys(LAMPS));
  return { ...states };
}

/** Gives the ids that no signal has. Unless they are to be ignored, the first of them throws. */
export function unknownSignals(
  signals: readonly Signal[],
  states: Readonly<Record<string, SignalState>>,
  options: SignalOptions | undefined,
): string[] {
  const unknown = new Set(Object.keys(states));
  for (const { id } of signals) unknown.delete(id);
  const ids = [...unknown];
  if (!optionsOf(options).ignoreUnknown && ids.length)
    throw new LanewayError('unknown-signal', `There is no signal ${JSON.stringify(ids[0])}.`);
  return ids;
}

/** Signals that share an id all take its state. */
export function createLamps(signals: readonly Signal[], states: ReadonlyMap<string, SignalState>): DataTexture {
  const entries = signals.flatMap(({ id }, index): [number, number][] => {
    const state = states.get(id);
    return state ? [[index, LAMPS[state]]] : [];
  });
  return createTable(signals.length, entries);
}
