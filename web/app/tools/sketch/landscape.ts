// Makes a sketch's terrain from its settings.
import { createHills, createTerrain, type HeightFile, readHeights, type Terrain } from 'laneway/terrain';
import { t } from './chinese.ts';
import type { Drawing, HeightSource, Outline } from './drawing.ts';
import { keepFile, keptFile } from '../../shell/works/kept-files.ts';

/** `note` tells the user where the terrain differs from their file. */
export type Landscape = { settings: Drawing['terrain']; terrain: Terrain; note?: string };
type FileSettings = Pick<HeightSource, 'cellSize' | 'top'>;

/** The coarse copy of a terrain that a link holds has at most this many cells along a side. */
const OUTLINE_CELLS = 80;
const DECIMETRES_PER_METRE = 10;
/** White in a PNG is this many metres high, unless the user says otherwise. */
const USUAL_TOP = 100;
/** A side that is longer than a whole number of cells only by rounding gets no further cell. */
const ROUNDING_SLACK = 1e-9;

const read = (file: Blob, { cellSize, top }: FileSettings): Promise<HeightFile> =>
  readHeights(file, { cellSize, range: [0, top] });

function outlineOf(terrain: Terrain): Outline {
  const { min, max } = terrain.bounds;
  const cellSize = Math.max((max.x - min.x) / OUTLINE_CELLS, (max.y - min.y) / OUTLINE_CELLS, terrain.cellSize);
  const pointsAlong = (length: number): number => Math.ceil(length / cellSize - ROUNDING_SLACK) + 1;
  const columns = pointsAlong(max.x - min.x);
  const rows = pointsAlong(max.y - min.y);
  const levels = Array.from({ length: columns * rows }, (_, i) =>
    Math.round(
      DECIMETRES_PER_METRE *
        terrain.heightAt(
          Math.min(min.x + (i % columns) * cellSize, max.x),
          Math.min(min.y + Math.floor(i / columns) * cellSize, max.y),
        ),
    ),
  );
  return {
    columns,
    rows,
    cellSize,
    origin: terrain.origin,
    heights: levels.map((level, i) => level - (levels[i - 1] ?? 0)),
  };
}

export async function landscapeOf(settings: Drawing['terrain']): Promise<Landscape> {
  if (settings.kind === 'hills')
    return { settings, terrain: await createHills({ seed: settings.seed, relief: settings.relief }) };
  const file = await keptFile(settings.key);
  if (file) return { settings, terrain: await createTerrain(await read(file, settings)) };
  let level = 0;
  const heights = Float32Array.from(settings.outline.heights, (step) => (level += step) / DECIMETRES_PER_METRE);
  const note = t(
    'This browser does not have {}, so the terrain is a coarse copy. Open that file to get all of it.',
    settings.name,
  );
  return { settings, terrain: await createTerrain({ ...settings.outline, heights }), note };
}

/** Give `key` for a file that is kept already. */
export async function landscapeFromFile(
  file: Blob,
  name: string,
  given: FileSettings = { top: USUAL_TOP },
  key?: string,
): Promise<Landscape> {
  const grid = await read(file, given);
  const terrain = await createTerrain(grid);
  const settings: HeightSource = {
    kind: 'file',
    name,
    key: key ?? (await keepFile(file)),
    cellSize: given.cellSize,
    top: given.top,
    geoReference: grid.geoReference,
    outline: outlineOf(terrain),
  };
  return {
    settings,
    terrain,
    note: grid.missing ? t('{} heights had no data, and were filled in.', grid.missing) : undefined,
  };
}
