// Roads from control points: checks the arguments, and puts what C makes of them into words.
import { finite, invalidArgument, optional, optionsOf, positive } from '../core/arguments.ts';
import { allocated, known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { gridOf } from './terrain.ts';
import type { Place, Sketch, SketchOptions, SketchProblem, Terrain } from './types.ts';

const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** Each kind of problem has a code, and says what the road does. */
const PROBLEMS: Record<c.ProblemKind, { code: SketchProblem['code']; deed: (value: number) => string }> = {
  steepGrade: { code: 'steep-grade', deed: (grade) => `climbs by ${percent(grade)}` },
  steepBank: { code: 'steep-bank', deed: (slope) => `leans by ${percent(slope)}` },
  poorFit: {
    code: 'poor-fit',
    deed: (metres) =>
      `is ${metres.toFixed(1)} m off the ground in OpenDRIVE, which is smooth along and straight across,`,
  },
  crossing: { code: 'crossing', deed: () => 'overlaps a road without a junction or a bridge' },
  branch: { code: 'branch', deed: () => 'meets two or more ends, which would need a junction and are not linked,' },
};

function problemOf({ kind, road, value, position }: c.SketchProblem): SketchProblem {
  const { code, deed } = PROBLEMS[kind];
  return {
    code,
    message: `Road ${road + 1} ${deed(value)} near ${position.x.toFixed(0)}, ${position.y.toFixed(0)}.`,
    road,
    position,
  };
}

/** XML cannot hold control characters, and a NUL would end the string in C. */
function printable(name: string, text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') throw invalidArgument(name, 'a string', text);
  return String(text).replaceAll(/\p{Cc}/gu, ' ');
}

function checkedOptions(given: SketchOptions, usual: c.SketchOptions): c.SketchOptions {
  const number = (name: Exclude<keyof SketchOptions, 'name' | 'geoReference'>): number =>
    optional(name, given[name], usual[name]);
  const lanes = number('lanes');
  const pavementWidth = number('pavementWidth');
  if (!Number.isInteger(lanes) || lanes < 1 || lanes > c.MAX_SKETCH_LANES)
    throw invalidArgument('lanes', `a whole number from 1 to ${c.MAX_SKETCH_LANES}`, lanes);
  if (pavementWidth < 0) throw invalidArgument('pavementWidth', 'at least 0', pavementWidth);
  return {
    lanes,
    pavementWidth,
    laneWidth: positive('laneWidth', number('laneWidth')),
    lift: number('lift'),
    tileLength: positive('tileLength', number('tileLength')),
    maxGrade: positive('maxGrade', number('maxGrade')),
    name: printable('name', given.name ?? usual.name),
    geoReference: printable('geoReference', given.geoReference || usual.geoReference),
  };
}

function checkedRoad(points: readonly Place[], index: number): Place[] {
  if (!Array.isArray(points) || points.length < 2)
    throw invalidArgument(`Road ${index + 1}`, 'an array of at least two points', points?.length ?? points);
  return Array.from(points as Place[], (point) => ({ x: finite('x', point?.x), y: finite('y', point.y) }));
}

function copySketch(wasm: c.Wasm, made: c.Sketch): Sketch {
  return {
    xodr: made.opendrive,
    mesh: {
      origin: made.origin,
      positions: wasm.copy(Float32Array, made.positions, 3 * made.vertexCount),
      uvs: wasm.copy(Float32Array, made.uvs, 2 * made.vertexCount),
      indices: wasm.copy(Uint32Array, made.indices, made.indexCount),
    },
    length: made.length,
    error: { max: made.maxError, rms: made.rmsError },
    problems: made.problems.map(problemOf),
  };
}

/**
 * Lays several roads with the same lanes on the ground. Those that meet end to end are joined smoothly and linked, and
 * one that ends at its first point is a loop. Throws `tight-bend`, `repeated-point` or `off-terrain`, with a
 * `position`.
 */
export function sketchRoads(
  terrain: Terrain,
  roads: readonly (readonly Place[])[],
  options: SketchOptions = {},
): Sketch {
  const grid = gridOf(terrain);
  const { wasm } = grid;
  const checked = checkedOptions(optionsOf(options), c.sketchDefaults(wasm));
  if (!Array.isArray(roads)) throw invalidArgument('The roads', 'an array', roads);
  const given = Array.from(roads as Place[][], (points, index) => ({ points: checkedRoad(points, index) }));
  const sketcher = allocated(c.sketcherCreate(wasm, grid));
  try {
    return copySketch(wasm, known(c.sketchRoads(wasm, { sketcher, roads: given, options: checked })));
  } catch (error) {
    throw Object.assign(error as Error, { position: c.sketchFault(wasm, { sketcher }) });
  } finally {
    c.sketcherFree(wasm, { sketcher });
  }
}

/** Lays one road on the ground, along a cubic B-spline through the first and the last point. */
export function sketchRoad(terrain: Terrain, controlPoints: readonly Place[], options?: SketchOptions): Sketch {
  return sketchRoads(terrain, [controlPoints], options);
}
