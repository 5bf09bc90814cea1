// Roads from control points: checks the arguments, and gathers what xodr/src/terrain makes of them.
import { finite, invalidArgument, optional, positive } from '../core/arguments.ts';
import { chainsOf } from './chains.ts';
import { type Layout, writeOpenDrive } from './opendrive.ts';
import { readRecords } from './sketch-records.ts';
import { gridOf } from './terrain.ts';
import type { Place, Sketch, SketchOptions, SketchProblem, Terrain } from './types.ts';

const MAX_LANES = 16;
const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** By their kinds in xodr/src/terrain/sketch.h. */
const PROBLEMS: [SketchProblem['code'], (value: number) => string][] = [
  ['steep-grade', (grade): string => `climbs by ${percent(grade)}`],
  ['steep-bank', (slope): string => `leans by ${percent(slope)}`],
  [
    'poor-fit',
    (metres): string =>
      `is ${metres.toFixed(1)} m off the ground in OpenDRIVE, which is smooth along and straight across,`,
  ],
  ['crossing', (): string => 'overlaps a road without a junction or a bridge'],
];

function layoutOf(options: SketchOptions): Layout {
  const [lanes, pavementWidth] = [
    optional('lanes', options.lanes, 2),
    optional('pavementWidth', options.pavementWidth, 0),
  ];
  if (!Number.isInteger(lanes) || lanes < 1 || lanes > MAX_LANES)
    throw invalidArgument('lanes', `a whole number from 1 to ${MAX_LANES}`, lanes);
  if (pavementWidth < 0) throw invalidArgument('pavementWidth', 'at least 0', pavementWidth);
  const laneWidth = positive('laneWidth', optional('laneWidth', options.laneWidth, 3.5));
  return { lanes, laneWidth, pavementWidth, name: options.name ?? 'Sketch', geoReference: options.geoReference };
}

function checkedRoad(points: readonly Place[], index: number): Place[] {
  if (!Array.isArray(points) || points.length < 2)
    throw invalidArgument(`Road ${index + 1}`, 'an array of at least two points', points?.length ?? points);
  return Array.from(points as Place[], (point) => ({ x: finite('x', point?.x), y: finite('y', point.y) }));
}

/**
 * Several roads with the same lanes. Those that meet end to end are joined smoothly and linked, and one that ends at its
 * first point is a loop. Throws `tight-bend`, `repeated-point` or `off-terrain`, with a `position`.
 */
export function sketchRoads(
  terrain: Terrain,
  roads: readonly (readonly Place[])[],
  options: SketchOptions = {},
): Sketch {
  const [{ instance, exports }, layout] = [gridOf(terrain), layoutOf(options)];
  if (!Array.isArray(roads)) throw invalidArgument('The roads', 'an array', roads);
  const { chains, branches } = chainsOf(Array.from(roads as Place[][], checkedRoad));
  exports.beginSketch(
    layout.lanes * layout.laneWidth + 2 * layout.pavementWidth,
    optional('lift', options.lift, 0.01),
    positive('tileLength', optional('tileLength', options.tileLength, 10)),
    positive('maxGrade', optional('maxGrade', options.maxGrade, 0.3)),
  );
  for (const chain of chains) {
    const numbers = chain.roads.flatMap(({ road, points }) => [
      road,
      points.length,
      ...points.flatMap(({ x, y }) => [x, y]),
    ]);
    exports.addChain(instance.writeDoubles(numbers), chain.roads.length, Number(chain.isClosed));
  }
  const list = exports.finishSketch();
  if (!list) {
    const [x, y] = instance.doubles.subarray(exports.sketchFault() / 8);
    throw Object.assign(instance.failure(), { position: { x, y } });
  }
  const [summary, ...buffers] = instance.readBlocks(list).map((block) => block.slice().buffer);
  const [{ spans, profiles, problems }, [x, y, z, max, rms], [positions, uvs, indices]] = [
    readRecords(buffers),
    new Float64Array(summary),
    buffers.slice(3),
  ];
  const problemAt = (code: SketchProblem['code'], what: string, road: number, at: Place): SketchProblem => ({
    code,
    message: `Road ${road + 1} ${what} near ${at.x.toFixed(0)}, ${at.y.toFixed(0)}.`,
    road,
    position: { x: at.x, y: at.y, z: terrain.heightAt(at.x, at.y) },
  });
  return {
    xodr: writeOpenDrive(chains, spans, profiles, layout),
    mesh: {
      origin: { x, y, z },
      positions: new Float32Array(positions),
      uvs: new Float32Array(uvs),
      indices: new Uint32Array(indices),
    },
    length: spans.reduce((sum, { length }) => sum + length, 0),
    error: { max, rms },
    problems: [
      ...branches.map(({ road, at }) =>
        problemAt('branch', 'meets two or more ends, which would need a junction and are not linked,', road, at),
      ),
      ...problems
        .toSorted((a, b) => b.kind - a.kind || b.value - a.value)
        .map(({ kind, value, road, ...at }) => problemAt(PROBLEMS[kind][0], PROBLEMS[kind][1](value), road, at)),
    ],
  };
}

/** A cubic B-spline through its first and last point, laid on the ground. */
export function sketchRoad(terrain: Terrain, controlPoints: readonly Place[], options?: SketchOptions): Sketch {
  return sketchRoads(terrain, [controlPoints], options);
}
