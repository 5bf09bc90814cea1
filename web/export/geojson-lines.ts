// The layers of GeoJSON that are lines along lanes: borders, marks, speed limits and links.
import { described } from '../core/described.ts';
import { collect, known } from '../core/instance.ts';
import * as c from '../surfaces/boundary.generated.ts';
import type { Shape } from './geojson-geometry.ts';
import type { ExportLayer } from './types.ts';

/** An export holds these only when they are asked for. */
export const LINE_LAYERS: readonly ExportLayer[] = ['marks', 'borders', 'limits', 'links'];

/** Each lane is read from `wasm`, and its lines stay within `tolerance` metres. `add` takes each feature. */
export type LineJob = {
  wasm: c.Wasm;
  tolerance: number;
  layers: readonly string[];
  add: (properties: object, line: Shape) => void;
};

type Lane = c.Lane & { key: number };
/** A border is the `side` of the lane `key`. As in OpenDRIVE, `lane` is the id of the lane whose outer border it is. */
type Border = { key: number; side: c.Side; lane: number; leftKey: number | null; rightKey: number | null };

const KMH_PER_MS = 3.6;
/** The two ends of a link count as one point if they are nearer than this, in metres. */
const SAME_PLACE = 1e-3;
const SOURCES = { unknown: null, regulation: 'road', road: 'road', lane: 'lane', signal: 'signal' } as const;

/** Rounds to thousandths, which hides the noise of converting a unit there and back. */
const tidy = (value: number): number => Math.round(value * 1000) / 1000;

function reversed(points: Float64Array): Float64Array {
  return points.map((_, i) => points[points.length - 3 - i + 2 * (i % 3)]);
}

function addLine({ add }: LineJob, properties: object, points: Float64Array): void {
  if (points.length) add(described(properties), { kind: 'line', points });
}

/** Gives a lane's outer border, and the centre border if it is this lane's turn, so that each border comes once. */
function bordersOf(wasm: c.Wasm, { key, id, road, section }: Lane): Border[] {
  const [before, after] = [key - 1, key + 1].map((otherKey) => {
    const other = c.getLane(wasm, { key: otherKey });
    return other?.road === road && other.section === section ? { key: otherKey, id: other.id } : undefined;
  });
  const right = { key, side: 'right' as const, leftKey: key, rightKey: before?.key ?? null };
  const left = { key, side: 'left' as const, leftKey: after?.key ?? null, rightKey: key };
  if (id > 0) return [...(before ? [] : [{ ...right, lane: 0 }]), { ...left, lane: id }];
  return [{ ...right, lane: id }, ...(after && after.id < 0 ? [] : [{ ...left, lane: 0 }])];
}

function addMarks(job: LineJob, { key, side }: Border, names: object): void {
  const { wasm, tolerance } = job;
  const pieces = collect((piece) => c.getBorderPiece(wasm, { key, side, piece }));
  for (const [piece, { sStart, sEnd, mark }] of pieces.entries()) {
    const { type, color, isBold, width, laneChange } = mark;
    const lines = collect((index) => c.getMarkLine(wasm, { key, side, piece, index })).map(
      ({ isExplicit, rule, ...line }) => ({ ...line, rule: rule || null, explicit: isExplicit }),
    );
    if (!type || (type === 'none' && !lines.some(({ explicit }) => explicit))) continue;
    const weight = isBold ? 'bold' : 'standard';
    addLine(
      job,
      { layer: 'marks', ...names, sStart, sEnd, type, color, weight, width, laneChange, lines },
      c.laneLinePoints(wasm, { key, line: `${side}Mark`, from: sStart, to: sEnd, tolerance }),
    );
  }
}

function addLimits(job: LineJob, { key, road, section, id: lane, direction: own }: Lane): void {
  const { wasm, tolerance } = job;
  for (const direction of own ? [own] : [1, -1]) {
    for (const { from, to } of c.limitStretches(wasm, { key, direction })) {
      const { speedLimit, speedLimitSource, speedSignal } = known(
        c.getLaneProperties(wasm, { key, s: (from + to) / 2, traveller: { vehicle: 'passengerCar', direction } }),
      );
      if (Number.isNaN(speedLimit)) continue;
      const unlimited = speedLimit === Infinity;
      const limit = {
        speedLimit: unlimited ? null : speedLimit,
        kmh: unlimited ? null : tidy(speedLimit * KMH_PER_MS),
        unlimited,
        source: SOURCES[speedLimitSource],
        signal: speedSignal || null,
      };
      const points = c.laneLinePoints(wasm, { key, line: 'centre', from, to, tolerance });
      addLine(
        job,
        { layer: 'limits', key, road, section, lane, sStart: from, sEnd: to, direction, ...limit },
        direction < 0 ? reversed(points) : points,
      );
    }
  }
}

function addLinks(job: LineJob, { key, road, section, id: lane }: Lane): void {
  const { wasm } = job;
  for (const link of collect((index) => c.getLinkLine(wasm, { key, index }))) {
    const { before, leaves, arrives, after } = link;
    const next = known(c.getLane(wasm, { key: link.to }));
    const gap = Math.hypot(arrives.x - leaves.x, arrives.y - leaves.y, arrives.z - leaves.z);
    const corners = gap < SAME_PLACE ? [before, leaves, after] : [before, leaves, arrives, after];
    const to = { toKey: link.to, toRoad: next.road, toSection: next.section, toLane: next.id, toS: link.toS };
    addLine(
      job,
      { layer: 'links', key, road, section, lane, s: link.fromS, ...to, gap: tidy(gap) },
      Float64Array.from(corners.flatMap(({ x, y, z }) => [x, y, z])),
    );
  }
}

/** Adds the lines of one lane, in those of the {@link LINE_LAYERS} that the job has. */
export function addLaneLines(job: LineJob, key: number): void {
  const { wasm, tolerance, layers } = job;
  const lane = { ...known(c.getLane(wasm, { key })), key };
  const { road, section, sStart, sEnd } = lane;
  for (const border of bordersOf(wasm, lane)) {
    const names = { road, section, lane: border.lane, leftKey: border.leftKey, rightKey: border.rightKey };
    if (layers.includes('marks')) addMarks(job, border, names);
    if (layers.includes('borders'))
      addLine(
        job,
        { layer: 'borders', ...names, sStart, sEnd },
        c.laneLinePoints(wasm, { key, line: border.side, from: sStart, to: sEnd, tolerance }),
      );
  }
  if (layers.includes('limits')) addLimits(job, lane);
  if (layers.includes('links')) addLinks(job, lane);
}
