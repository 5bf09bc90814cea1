// A drawing is what the user has made of a sketch, as a link stores it. docs/terrain.md gives the format.
import type { Place } from 'laneway/terrain';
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
  /** This key finds the user's own picture among the kept files. */
  texture?: string;
};

export type StoredSketch = Drawing & { version: 1; isEditing: boolean };

export function blankDrawing(): Drawing {
  return {
    terrain: { kind: 'hills', seed: 1, relief: 70 },
    roads: [],
    lanes: 2,
    laneWidth: 3.5,
    pavementWidth: 0,
    tileLength: 12,
  };
}

/** Checks a sketch from a link. Throws a message for the user if it is damaged or too new. */
export function drawingOf({ version, isEditing: _isEditing, ...drawing }: StoredSketch): Drawing {
  if ((version as number) > 1) throw new Error(t('The sketch was made by a newer Laneway.'));
  const isRoad = (points: Place[]): boolean =>
    Array.isArray(points) && points.every((point) => Number.isFinite(point?.x) && Number.isFinite(point.y));
  if (
    !Array.isArray(drawing.roads) ||
    !drawing.roads.every(isRoad) ||
    !['hills', 'file'].includes(drawing.terrain?.kind)
  )
    throw new Error(t('The sketch in the link is damaged.'));
  return { ...blankDrawing(), ...drawing };
}
