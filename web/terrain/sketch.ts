// Roads from control points: checks the arguments, and puts what C makes of them into words.
import { finite, invalidArgument, optional, optionsOf, positive } from '../core/arguments.ts';
import { allocated, known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { gridOf } from './terrain.ts';
import type { Place, Sketch, SketchBridge, SketchCrossing, SketchOptions, SketchProblem, Terrain } from './types.ts';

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
  cutOff: {
    code: 'cut-off',
    deed: (metres) => `loses its last ${metres.toFixed(0)} m, which are too short for an arm of the junction,`,
  },
  noRamp: {
    code: 'no-ramp',
    deed: (metres) =>
      `gets no bridge, as each ramp needs ${metres.toFixed(0)} m without an end, a junction or an underpass,`,
  },
  oneWay: { code: 'one-way', deed: () => 'gets no junction, as the one-way roads all lead in or all lead out,' },
  cramped: { code: 'cramped', deed: () => 'gets no junction, as crossings, bends or ends are too close together,' },
  sharpAngle: { code: 'sharp-angle', deed: () => 'meets a road at too sharp an angle for a junction or a bridge' },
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
  const number = (name: Exclude<keyof SketchOptions, 'name' | 'geoReference' | 'junctions' | 'bridges'>): number =>
    optional(name, given[name], usual[name]);
  const lanes = number('lanes');
  const pavementWidth = number('pavementWidth');
  if (!Number.isInteger(lanes) || lanes < 1 || lanes > c.MAX_SKETCH_LANES)
    throw invalidArgument('lanes', `a whole number from 1 to ${c.MAX_SKETCH_LANES}`, lanes);
  if (pavementWidth < 0) throw invalidArgument('pavementWidth', 'at least 0', pavementWidth);
  const junctions = given.junctions ?? usual.junctions;
  if (typeof junctions !== 'boolean') throw invalidArgument('junctions', 'true or false', junctions);
  return {
    junctions,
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

function checkedBridges(bridges: readonly SketchBridge[], roadCount: number): c.SketchBridge[] {
  if (!Array.isArray(bridges)) throw invalidArgument('bridges', 'an array', bridges);
  const isRoad = (road: number): boolean => Number.isInteger(road) && road >= 0 && road < roadCount;
  return Array.from(bridges as SketchBridge[], (bridge) => {
    const roads = bridge?.roads;
    if (!Array.isArray(roads) || roads.length !== 2 || !isRoad(roads[0]) || !isRoad(roads[1]))
      throw invalidArgument('roads', 'the indices of two roads', roads);
    if (bridge.top !== 0 && bridge.top !== 1) throw invalidArgument('top', '0 or 1', bridge.top);
    return {
      firstRoad: roads[0],
      secondRoad: roads[1],
      isFirstOnTop: bridge.top === 0,
      place: { x: finite('x', bridge.position?.x), y: finite('y', bridge.position.y) },
    };
  });
}

const TOPS: Record<c.CrossingKind, SketchCrossing['top']> = { junction: null, firstOnTop: 0, secondOnTop: 1 };

function crossingsOf(wasm: c.Wasm, sketcher: number): SketchCrossing[] {
  const crossings: SketchCrossing[] = [];
  for (;;) {
    const crossing = c.sketchGetCrossing(wasm, { sketcher, index: crossings.length });
    if (!crossing) return crossings;
    const { firstRoad, secondRoad, kind, position, isMade } = crossing;
    crossings.push({ roads: [firstRoad, secondRoad], position, top: TOPS[kind], isMade });
  }
}

function copySketch(wasm: c.Wasm, sketcher: number, made: c.Sketch): Sketch {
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
    junctionCount: c.sketchJunctionCount(wasm, { sketcher }),
    crossings: crossingsOf(wasm, sketcher),
  };
}

/**
 * Lays several roads with the same lanes on the ground. Those that meet end to end are joined smoothly and linked, and
 * one that ends at its first point is a loop. With the option `junctions`, those that cross or branch become a network.
 * Throws `tight-bend`, `repeated-point` or `off-terrain`, with a `position`.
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
  const bridges = checkedBridges(optionsOf(options).bridges ?? [], given.length);
  const sketcher = allocated(c.sketcherCreate(wasm, grid));
  try {
    return copySketch(
      wasm,
      sketcher,
      known(c.sketchNetwork(wasm, { sketcher, roads: given, bridges, options: checked })),
    );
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
