// Reads what SUMO's other files say of a run: the vehicles' types, and the network's offset.
import { readNumber } from '../../geo/trace-values.ts';
import type { RoadUserKind } from '../../sim/index.ts';
import { invalidRecording, type Warnings } from '../faults.ts';
import { formatOf, openInput } from '../input.ts';
import { kindOfWords, type Size } from '../kinds.ts';
import type { RecordingOptions } from '../types.ts';
import { type Attributes, readElements } from './elements.ts';

export type VehicleType = Size & { kind: RoadUserKind; category: string };
/** netconvert has added the offset to the map's coordinates. */
export type Setup = { types: Map<string, VehicleType>; offset: { x: number; y: number }; projection: string | null };

/** These are SUMO's lengths, widths and heights for its classes. Any other class has a passenger car's. */
const CLASS_SIZES = new Map<string, number[]>([
  ['pedestrian', [0.215, 0.478, 1.719]],
  ['wheelchair', [0.5, 0.8, 1.5]],
  ['bicycle', [1.6, 0.65, 1.7]],
  ['scooter', [1.2, 0.5, 1.7]],
  ['moped', [2.1, 0.78, 1.7]],
  ['motorcycle', [2.2, 0.9, 1.5]],
  ['delivery', [6.5, 2.16, 2.86]],
  ['emergency', [6.5, 2.16, 2.86]],
  ['truck', [7.1, 2.4, 2.4]],
  ['trailer', [16.5, 2.55, 4]],
  ['bus', [12, 2.5, 3.4]],
  ['coach', [14, 2.6, 4]],
  ['tram', [22, 2.4, 3.2]],
  ['rail_urban', [109.5, 3, 3.6]],
  ['rail', [135, 2.84, 3.75]],
  ['rail_electric', [200, 2.95, 3.89]],
]);
const PASSENGER_SIZE = [5, 1.8, 1.5];
/** SUMO has these types without being told. */
const BUILT_IN = {
  DEFAULT_VEHTYPE: 'passenger',
  DEFAULT_TAXITYPE: 'taxi',
  DEFAULT_BIKETYPE: 'bicycle',
  DEFAULT_PEDTYPE: 'pedestrian',
  DEFAULT_RAILTYPE: 'rail',
};
const CLASS_OF_KIND = { car: 'passenger', truck: 'truck', bus: 'bus', cyclist: 'bicycle', pedestrian: 'pedestrian' };

export function typeOfClass(category: string, attributes?: Attributes): VehicleType {
  const usual = CLASS_SIZES.get(category) ?? PASSENGER_SIZE;
  const [length, width, height] = ['length', 'width', 'height'].map(
    (name, index) => readNumber(attributes?.(name) ?? '') || usual[index],
  );
  return { kind: kindOfWords(category) ?? 'car', category, length, width, height };
}

/** Makes the best of a type that no file describes, by its name. */
export function guessType(name: string): VehicleType {
  const words = name.toLowerCase().split(/[^a-z]+/);
  const kind = kindOfWords(name) ?? 'car';
  return typeOfClass(words.find((word) => CLASS_SIZES.has(word)) ?? CLASS_OF_KIND[kind === 'other' ? 'car' : kind]);
}

export async function readSetup({ meta = [], signal }: RecordingOptions, warnings: Warnings): Promise<Setup> {
  const types = new Map(Object.entries(BUILT_IN).map(([name, category]) => [name, typeOfClass(category)]));
  const setup: Setup = { types, offset: { x: 0, y: 0 }, projection: null };
  for (const source of meta) {
    let isUsed = false;
    const take = (name: string, attributes: Attributes): void => {
      isUsed ||= name === 'vType' || name === 'location';
      if (name === 'vType') types.set(attributes('id'), typeOfClass(attributes('vClass') || 'passenger', attributes));
      if (name !== 'location') return;
      const [x, y] = attributes('netOffset').split(',').map(readNumber);
      setup.offset = { x: x || 0, y: y || 0 };
      setup.projection = attributes('projParameter').startsWith('+') ? attributes('projParameter') : null;
    };
    const input = await openInput(source, { warnings, signal });
    try {
      const fault = formatOf(input.head) === 'fcd' ? await readElements(input, take) : undefined;
      if (fault) throw invalidRecording(`A meta file is malformed: ${fault.reason}.`, fault.line);
    } finally {
      input.close();
    }
    if (!isUsed) warnings.add('recording-left-out', 'A meta file says nothing of this recording, and is not used.');
  }
  return setup;
}
