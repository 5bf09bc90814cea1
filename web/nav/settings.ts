// Checks a build's options, and turns world units into Recast's cells.
import { finite, invalidArgument, isAbsent, oneOf, optional, optionsOf, positive } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import { AREA, FIRST_MARKED_AREA, LAST_MARKED_AREA, usualCosts } from './areas.ts';
import type { NavMode, NavOptions, NavSettings } from './types.ts';
import { markedPrism, type Prism } from './volumes.ts';

const RANGES: Record<keyof NavSettings, [usual: number, least: number, most: number]> = {
  cellSize: [0.15, 0.01, 100],
  cellHeight: [0.05, 0.005, 100],
  agentHeight: [1.8, 0.01, 100],
  agentRadius: [0.3, 0, 100],
  agentClimb: [0.3, 0, 100],
  agentSlope: [Math.PI / 4, 0, Math.PI / 2],
  regionMinSize: [1.2, 0, 1000],
  regionMergeSize: [3, 0, 1000],
  edgeMaxLength: [12, 0, 10_000],
  edgeMaxError: [0.18, 0.001, 100],
  verticesPerPolygon: [6, 3, 6],
  detailDistance: [1.5, 0, 1000],
  detailMaxError: [0.05, 0, 100],
  tileSize: [9.6, 0.1, 10_000],
};
const NAMES = Object.keys(RANGES) as (keyof NavSettings)[];
const OTHER_OPTIONS = ['mode', 'partition', 'carriageway', 'costs', 'areas', 'bounds', 'signal', 'onProgress'];
/** Detour's tile cache has no use for these. */
const NOT_DYNAMIC = [
  'regionMinSize',
  'regionMergeSize',
  'edgeMaxLength',
  'verticesPerPolygon',
  'detailDistance',
  'detailMaxError',
] as const;
/** These defaults must suit the size of a cell, and so they are multiples of it. */
const USUAL_CELLS: Partial<NavSettings> = { tileSize: 64, detailDistance: 10, edgeMaxError: 1.2 };
/** Recast can count an agent's height, an agent's radius and a tile's side within these ranges of cells. */
const CELL_RANGES = { height: [3, 255], radius: [0, 100], tile: [8, 2048], dynamicTile: [8, 255] } as const;
/** A length that is within this share of a cell of a whole number of cells is rounded to that number. */
const ROUNDING = 1e-6;

/**
 * These are the default settings. With another `cellSize`, those of `tileSize`, `detailDistance` and `edgeMaxError`
 * follow it.
 */
export const NAV_DEFAULTS: Readonly<NavSettings> = Object.freeze(
  Object.fromEntries(NAMES.map((name) => [name, RANGES[name][0]])) as NavSettings,
);

/** A recipe holds a build's checked options as plain data, which can be posted to the worker. */
export type Recipe = NavSettings & {
  mode: NavMode;
  partition: NonNullable<NavOptions['partition']>;
  forbidsRoads: boolean;
  /** These are the agent's measures and the tile's side, in whole cells. A solo mesh has a `tile` of 0. */
  cells: Record<'height' | 'climb' | 'radius' | 'tile', number>;
  /** The costs are listed by area id. */
  costs: number[];
  marks: (Prism & { area: number })[];
  bounds: NavOptions['bounds'];
  warnings: string[];
};

function cellsOf(settings: NavSettings, mode: NavMode): Recipe['cells'] {
  const { cellSize, cellHeight } = settings;
  const within = (
    name: keyof NavSettings,
    cells: number,
    [least, most]: readonly [number, number],
    unit: keyof NavSettings,
  ): number => {
    if (cells >= least && cells <= most) return cells + 0; // Adding 0 turns -0 into 0.
    throw invalidArgument(name, `from ${least} to ${most} times ${unit}, which is ${settings[unit]}`, settings[name]);
  };
  if (settings.agentClimb >= settings.agentHeight)
    throw invalidArgument('agentClimb', 'less than agentHeight', settings.agentClimb);
  if (settings.detailDistance && settings.detailDistance < cellSize)
    throw invalidArgument('detailDistance', '0, or at least cellSize', settings.detailDistance);
  const tileRange = mode === 'dynamic' ? CELL_RANGES.dynamicTile : CELL_RANGES.tile;
  return {
    height: within(
      'agentHeight',
      Math.ceil(settings.agentHeight / cellHeight - ROUNDING),
      CELL_RANGES.height,
      'cellHeight',
    ),
    climb: Math.floor(settings.agentClimb / cellHeight + ROUNDING),
    radius: within(
      'agentRadius',
      Math.ceil(settings.agentRadius / cellSize - ROUNDING),
      CELL_RANGES.radius,
      'cellSize',
    ),
    tile: mode === 'solo' ? 0 : within('tileSize', Math.round(settings.tileSize / cellSize), tileRange, 'cellSize'),
  };
}

function costsAndMarks({ costs: given = {}, areas = [] }: NavOptions): Pick<Recipe, 'costs' | 'marks'> {
  const costs = usualCosts();
  for (const [name, cost] of Object.entries(optionsOf(given, 'costs'))) {
    const area = AREA[oneOf('A name in costs', name, ['pavement', 'crosswalk', 'road', 'grass'] as const)];
    if (!isAbsent(cost)) costs[area] = positive(`costs.${name}`, cost);
  }
  if (!Array.isArray(areas)) throw invalidArgument('areas', 'an array', areas);
  const ids = new Map<number, number>([[Infinity, AREA.none]]);
  const marks = (areas as NonNullable<NavOptions['areas']>).map((marked) => {
    const prism = markedPrism(marked);
    const area = ids.get(marked.cost) ?? FIRST_MARKED_AREA + ids.size - 1;
    if (area > LAST_MARKED_AREA)
      throw new LanewayError('invalid-argument', `The areas may have ${ids.size - 1} different costs at most.`);
    if (area) costs[area] = positive("An area's cost", marked.cost);
    ids.set(marked.cost, area);
    return { ...prism, area };
  });
  return { costs, marks };
}

function boundsOf({ bounds }: NavOptions): Recipe['bounds'] {
  if (!bounds) return undefined;
  const [min, max] = (['min', 'max'] as const).map((side) => ({
    x: finite(`bounds.${side}.x`, bounds[side]?.x),
    y: finite(`bounds.${side}.y`, bounds[side].y),
  }));
  if (min.x >= max.x || min.y >= max.y)
    throw new LanewayError('invalid-argument', 'bounds.min must be less than bounds.max, in x and y.');
  return { min, max };
}

export function recipeOf(options: NavOptions): Recipe {
  for (const name of Object.keys(options)) oneOf('An option', name, [...NAMES, ...OTHER_OPTIONS]);
  const settings = { ...NAV_DEFAULTS };
  for (const name of NAMES) {
    const [usual, least, most] = RANGES[name];
    const cells = USUAL_CELLS[name];
    settings[name] = optional(name, options[name], cells ? cells * settings.cellSize : usual);
    if (settings[name] < least || settings[name] > most)
      throw invalidArgument(
        name,
        name === 'agentSlope' ? 'from 0 to π/2, in radians' : `from ${least} to ${most}`,
        settings[name],
      );
  }
  if (!Number.isInteger(settings.verticesPerPolygon))
    throw invalidArgument('verticesPerPolygon', 'a whole number', settings.verticesPerPolygon);
  const mode = oneOf('mode', options.mode ?? 'dynamic', ['solo', 'tiled', 'dynamic']);
  const partition = oneOf('partition', options.partition ?? (mode === 'dynamic' ? 'layers' : 'watershed'), [
    'watershed',
    'monotone',
    'layers',
  ]);
  const unused: string[] = mode === 'dynamic' ? NOT_DYNAMIC.filter((name) => !isAbsent(options[name])) : [];
  if (mode === 'dynamic' && partition !== 'layers') unused.push('partition');
  if (mode === 'solo' && !isAbsent(options.tileSize)) unused.push('tileSize');
  return {
    ...settings,
    ...costsAndMarks(options),
    mode,
    partition,
    forbidsRoads: oneOf('carriageway', options.carriageway ?? 'costly', ['costly', 'forbidden']) === 'forbidden',
    cells: cellsOf(settings, mode),
    bounds: boundsOf(options),
    warnings: unused.length ? [`A ${mode} mesh does not use ${unused.join(', ')}.`] : [],
  };
}
