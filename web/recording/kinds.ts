// Tells an object's kind from the file's word for it, or else from its size or its name.
import type { RoadUserKind } from '../sim/index.ts';

export type Size = { length: number; width: number; height: number };

/** An object has the size of its kind, in metres, where the file gives none. These are the viewer's sizes. */
export const USUAL_SIZES: Record<RoadUserKind, Size> = {
  car: { length: 4.5, width: 1.85, height: 1.48 },
  truck: { length: 9, width: 2.5, height: 3.4 },
  bus: { length: 12, width: 2.55, height: 3.1 },
  cyclist: { length: 1.8, width: 0.6, height: 1.75 },
  pedestrian: { length: 0.4, width: 0.55, height: 1.75 },
  other: { length: 1, width: 1, height: 1 },
};

/** The first kind that has one of a text's words is meant, so `vehicle.bus` is a bus, and `truck_bus` a truck. */
const WORDS: [RoadUserKind, RegExp][] = [
  ['pedestrian', /^(pedestrians?|peds?|person|walker|human|wheelchair|行人)$/],
  ['cyclist', /^((bi|motor|tri)?cycl(e|ist)|(motor|e)?bike|moped|scooter|自行车|摩托车)$/],
  ['truck', /^(truck|lorry|(semi)?trailer|semitractor|hgv|卡车|货车)$/],
  ['bus', /^(bus|coach|公交车|客车)$/],
  ['car', /^(car|van|suv|sedan|taxi|passenger|delivery|emergency|汽车|轿车)$/],
  ['other', /^(other|animal|tram|train|rail|obstacle|cone|barrier|container)$/],
];
const MAX_TEXT = 100;
/** No car is narrower, or longer, than this many metres. A pedestrian is shorter than the third. */
const CAR_WIDTH = 1.2;
const CAR_LENGTH = 7;
const PEDESTRIAN_LENGTH = 1.2;
/** A small thing that is no higher than this many metres is no pedestrian or cyclist. */
const PERSON_HEIGHT = 1;

function wordsOf(text: string): string[] {
  const spaced = text.slice(0, MAX_TEXT).replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

/** Tells a van among the cars and a motorcycle among the cyclists, by the file's word for it. */
export function variantOf(kind: RoadUserKind, category: string): 'van' | 'motorcycle' | undefined {
  const has = (pattern: RegExp): boolean => wordsOf(category).some((word) => pattern.test(word));
  if (kind === 'car' && has(/^(van|delivery)$/)) return 'van';
  return kind === 'cyclist' && has(/^(motor(cycle|cyclist|bike)?|moped|摩托车)$/) ? 'motorcycle' : undefined;
}

export function kindOfWords(text: string): RoadUserKind | undefined {
  const words = wordsOf(text);
  return WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

/** A measure that is not known is NaN. */
export function guessKind(name: string, { length, width, height }: Size): RoadUserKind {
  const named = kindOfWords(name);
  if (!(length > 0)) return named ?? 'car';
  if (length > CAR_LENGTH) return named === 'bus' ? 'bus' : 'truck';
  if (width >= CAR_WIDTH) return length < PEDESTRIAN_LENGTH ? 'other' : 'car';
  if (height <= PERSON_HEIGHT) return named ?? 'other';
  if (length < PEDESTRIAN_LENGTH) return 'pedestrian';
  return width > 0 ? 'cyclist' : (named ?? 'car');
}
