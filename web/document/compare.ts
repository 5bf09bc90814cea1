// Compares two versions of a map.
import { jobOptions, optionalAtLeast } from '../core/arguments.ts';
import type { Limits, MapSource, Point } from '../core/index.ts';
import { collect } from '../core/instance.ts';
import { checkedLimits } from '../core/limits.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import { readSource } from './reading.ts';

/** A renamed road lies where it did, under another id. A link is a way for traffic from one lane to another. */
export type ChangeKind =
  | 'georeference'
  | `road${'Added' | 'Removed' | 'Moved' | 'Renamed' | 'Changed'}`
  | `${'lane' | 'signal' | 'object'}${'Added' | 'Removed' | 'Moved' | 'Changed'}`
  | 'speedLimit'
  | `link${'Added' | 'Removed'}`
  | `junction${'Added' | 'Removed' | 'Changed'}`
  | 'controller';

/** This is one difference in meaning between two maps. */
export type Change = {
  kind: ChangeKind;
  message: string;
  /** This is the road's id in the new map, or in the old one if it was removed. */
  road?: string;
  /** This is the road's id in the old map, where that differs. */
  oldRoad?: string;
  lane?: number;
  /** The change covers the road from this s to `sEnd`. */
  sStart?: number;
  sEnd?: number;
  /** Something has moved, or a width has changed, by up to this many metres. */
  distance?: number;
  position?: Point;
};

export type CompareOptions = {
  /** Lengths that differ by no more than this many metres are equal. The default is 0.01. */
  tolerance?: number;
  limits?: Partial<Limits>;
  signal?: AbortSignal;
};

function changeOf({ kind, message, oldRoad, newRoad, lane, sStart, sEnd, distance, position }: c.Change): Change {
  const road = newRoad || oldRoad;
  return {
    kind,
    message,
    ...(road && { road }),
    ...(oldRoad && oldRoad !== road && { oldRoad }),
    ...(lane && { lane }),
    ...(!Number.isNaN(sStart) && { sStart, sEnd }),
    ...(!Number.isNaN(distance) && { distance }),
    ...(!Number.isNaN(position.x) && { position }),
  };
}

/**
 * Gives what differs in meaning between two files. Another order of elements, another way to write a number or a curve, and
 * another split into sections are no change. It rejects what `loadMap` rejects.
 */
export async function compareMaps(
  oldSource: MapSource,
  newSource: MapSource,
  options: CompareOptions = {},
): Promise<Change[]> {
  const { signal, limits: given, tolerance: wanted } = jobOptions(options);
  const limits = checkedLimits(given);
  const files = [await readSource(oldSource, limits, signal), await readSource(newSource, limits, signal)];
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const tolerance = optionalAtLeast('tolerance', wanted, 0, c.compareDefaults(wasm).tolerance);
  const [oldDocument, newDocument] = files.map(({ utf8 }) =>
    c.documentOpen(wasm, { bytes: utf8, options: { limits, isTranscoded: false } }),
  );
  const comparison = c.compareDocuments(wasm, { oldDocument, newDocument, options: { tolerance } });
  return collect((index) => c.getChange(wasm, { comparison, index })).map(changeOf);
}
