// A sketch as a link stores it, and its history. docs/terrain.md gives the format.
import type { Place } from 'laneway/terrain';
import { t } from './chinese.ts';

export type Hills = { kind: 'hills'; seed: number; relief: number };
/** `key` finds the file in this browser. `outline` is a coarse copy, for any other. */
export type HeightSource = {
  kind: 'file';
  name: string;
  key: string;
  cellSize?: number;
  top: number;
  geoReference?: string;
  outline: Outline;
};
/** `heights` are whole decimetres, each from the one before. */
export type Outline = { columns: number; rows: number; cellSize: number; origin: Place; heights: number[] };

export type Drawing = {
  terrain: Hills | HeightSource;
  roads: Place[][];
  lanes: number;
  laneWidth: number;
  pavementWidth: number;
  tileLength: number;
  /** The key of the user's own picture. */
  texture?: string;
};

export type StoredSketch = Drawing & { version: 1; isEditing: boolean };

const MAX_UNDO = 500;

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

/** Drawings are never changed, only replaced. */
export class History {
  #steps: Drawing[];
  #at: number = 0;

  constructor(first: Drawing) {
    this.#steps = [first];
  }

  get current(): Drawing {
    return this.#steps[this.#at];
  }

  /** With `amends`, as during a drag, it takes the place of the last step. */
  record(drawing: Drawing, amends: boolean): void {
    this.#steps = [...this.#steps.slice(0, this.#at + Number(!amends)), drawing].slice(-MAX_UNDO);
    this.#at = this.#steps.length - 1;
  }

  canMove(by: -1 | 1): boolean {
    return !!this.#steps[this.#at + by];
  }

  move(by: -1 | 1): void {
    if (this.canMove(by)) this.#at += by;
  }
}
