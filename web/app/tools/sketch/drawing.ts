// A drawing is what the user has made of a sketch, as a link stores it. docs/terrain.md gives the format.
import type { Place, SketchBridge } from 'laneway/terrain';
import { t } from './chinese.ts';

export type Hills = { kind: 'hills'; seed: number; relief: number };
/** `key` finds the file in this browser. `outline` is a coarse copy, for any other browser. `top` is the height of white in a PNG. */
export type HeightSource = {
  kind: 'file';
  name: string;
  key: string;
  cellSize?: number;
  top: number;
  geoReference?: string;
  outline: Outline;
};
/** `heights` are in whole decimetres, and each is the difference from the one before. */
export type Outline = { columns: number; rows: number; cellSize: number; origin: Place; heights: number[] };

/** Widths and lengths are in metres. `tileLength` is how much road one repeat of the texture covers. */
export type Drawing = {
  terrain: Hills | HeightSource;
  roads: Place[][];
  lanes: number;
  laneWidth: number;
  pavementWidth: number;
  tileLength: number;
  /** It is false for a sketch of version 1, until the user turns it on. */
  junctions: boolean;
  bridges: SketchBridge[];
  /** This key finds the user's own picture among the kept files. */
  texture?: string;
};

/** Version 2 has junctions and `bridges`, and version 1 has neither. */
export type StoredSketch = Omit<Drawing, 'junctions' | 'bridges'> & {
  version: 1 | 2;
  bridges?: SketchBridge[];
  isEditing?: boolean;
};

export type Range = { min: number; max: number; step?: number };

/** The editor's fields take these values, and so does a link. Lengths are in metres. */
export const RANGES: Record<
  'lanes' | 'laneWidth' | 'pavementWidth' | 'tileLength' | 'seed' | 'relief' | 'cellSize' | 'top',
  Range
> = {
  lanes: { min: 1, max: 16, step: 1 },
  laneWidth: { min: 1, max: 10 },
  pavementWidth: { min: 0, max: 10 },
  tileLength: { min: 0.1, max: 1000 },
  seed: { min: 0, max: 1e9, step: 1 },
  relief: { min: 0, max: 1000, step: 1 },
  cellSize: { min: 0.01, max: 10_000 },
  top: { min: 0.01, max: 10_000 },
};
/** Each point is a button on the page, so a link may not bring more than this many. */
const MAX_POINTS = 10_000;
/** No sketch has more crossings than this. */
const MAX_BRIDGES = 4096;

export function blankDrawing(): Drawing {
  return {
    terrain: { kind: 'hills', seed: 1, relief: 70 },
    roads: [],
    lanes: 2,
    laneWidth: 3.5,
    pavementWidth: 0,
    tileLength: 12,
    junctions: true,
    bridges: [],
  };
}

function isWithin(name: keyof typeof RANGES, value: unknown): boolean {
  const { min, max, step } = RANGES[name];
  return typeof value === 'number' && value >= min && value <= max && !(step && value % step);
}

const isRoad = (points: Place[]): boolean =>
  Array.isArray(points) &&
  points.length > 0 &&
  points.every((point) => Number.isFinite(point?.x) && Number.isFinite(point.y));

const isBridge = (bridge: SketchBridge, roadCount: number): boolean =>
  Array.isArray(bridge?.roads) &&
  bridge.roads.length === 2 &&
  bridge.roads.every((road: number) => Number.isInteger(road) && road >= 0 && road < roadCount) &&
  (bridge.top === 0 || bridge.top === 1) &&
  isRoad([bridge.position]);

function isTerrain(terrain: Drawing['terrain']): boolean {
  if (terrain?.kind === 'hills') return isWithin('seed', terrain.seed) && isWithin('relief', terrain.relief);
  return (
    terrain?.kind === 'file' &&
    [terrain.name, terrain.key, terrain.geoReference ?? ''].every((text) => typeof text === 'string') &&
    Array.isArray(terrain.outline?.heights)
  );
}

/** Checks a sketch from a link or a draft. Throws a message for the user if it is damaged or too new. */
export function drawingOf({ version, isEditing: _isEditing, ...stored }: StoredSketch): Drawing {
  if ((version as number) > 2) throw new Error(t('The sketch was made by a newer Laneway.'));
  const junctions = version === 2;
  const drawing = { ...blankDrawing(), ...stored, junctions, bridges: junctions ? (stored.bridges ?? []) : [] };
  const isSound =
    Array.isArray(stored.roads) &&
    stored.roads.every(isRoad) &&
    Array.isArray(drawing.bridges) &&
    drawing.bridges.length <= MAX_BRIDGES &&
    drawing.bridges.every((bridge) => isBridge(bridge, stored.roads.length)) &&
    isTerrain(stored.terrain) &&
    typeof (stored.texture ?? '') === 'string' &&
    (['lanes', 'laneWidth', 'pavementWidth', 'tileLength'] as const).every((name) => isWithin(name, drawing[name]));
  if (!isSound) throw new Error(t('The sketch is damaged.'));
  if (drawing.roads.flat().length > MAX_POINTS) throw new Error(t('The sketch has more than {} points.', MAX_POINTS));
  return drawing;
}

/** A sketch without junctions is stored as it always was. */
export function storedOf({ junctions, bridges, ...rest }: Drawing): StoredSketch {
  return junctions ? { version: 2, ...rest, bridges } : { version: 1, ...rest };
}
