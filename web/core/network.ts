// Describes the map, its roads and its lanes in the shapes of the public API.
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import type { Conflict, Neighbour } from './graph-types.ts';
import { collect, known } from './instance.ts';
import type { Diagnostic, Header, Junction, Lane, LaneProperties, Road, RoadMap, RoadMark } from './types.ts';

type Span = { sStart: number; sEnd: number };

export function readHeader(wasm: c.Wasm): { header: Header; bounds: RoadMap['bounds'] } {
  const { major, minor, name, vendor, geoReference, hasOffset, offset, offsetHeading, bounds } = c.getHeader(wasm);
  const header = {
    version: major ? `${major}.${minor}` : '',
    name,
    vendor,
    geoReference: geoReference || null,
    offset: hasOffset ? { ...offset, heading: offsetHeading } : null,
  };
  return described({ header, bounds });
}

/** The gravest come first, and those of one severity are in order of their lines. */
export function readDiagnostics(wasm: c.Wasm): Diagnostic[] {
  const gravity = ({ severity }: c.Diagnostic): number => c.SEVERITY_NAMES.indexOf(severity);
  return collect((index) => c.getDiagnostic(wasm, { index }))
    .toSorted((a, b) => gravity(b) - gravity(a) || a.line - b.line)
    .map(({ severity, code, message, line, count, road, position }) => {
      const diagnostic: Diagnostic = { severity, code, message, line, count };
      if (road) diagnostic.road = road;
      if (!Number.isNaN(position.x)) diagnostic.position = described(position);
      return diagnostic;
    });
}

export function readRoad(wasm: c.Wasm, road: number, junctionIds: readonly string[]): Road {
  const { id, name, length, junction } = known(c.getRoad(wasm, { road }));
  const sections = collect((section) => c.getSection(wasm, { road, section })).map(
    ({ sStart, sEnd, firstKey, laneCount }) => ({
      sStart,
      sEnd,
      keys: Array.from({ length: laneCount }, (_, i) => firstKey + i),
    }),
  );
  return described({ id, name, length, junction: junctionIds[junction] ?? null, sections });
}

export function readJunction(wasm: c.Wasm, junction: number, roadIds: readonly string[]): Junction {
  const { id, name, type, roads, controllerCount } = known(c.getJunction(wasm, { junction }));
  const controllers = Array.from({ length: controllerCount }, (_, index) =>
    c.junctionController(wasm, { junction, index }),
  );
  return { id, name, type, roads: roads.map((road) => roadIds[road]), controllers };
}

export function readLane(wasm: c.Wasm, key: number): Lane {
  const { road, section, id, type, sStart, sEnd, direction, successors, predecessors } = known(
    c.getLane(wasm, { key }),
  );
  const length = c.laneLength(wasm, { key });
  return described({
    key,
    road,
    section,
    lane: id,
    type,
    sStart,
    sEnd,
    direction: direction as Lane['direction'],
    successors,
    length,
    predecessors,
  });
}

function markOf({ type, color, isBold, width, laneChange }: c.RoadMark): RoadMark | null {
  return type ? { type, color, weight: isBold ? 'bold' : 'standard', width, laneChange } : null;
}

export function readLaneProperties(wasm: c.Wasm, key: number, s: number): LaneProperties {
  const own = known(c.getLaneProperties(wasm, { key, s }));
  return described({
    speedLimit: own.speedLimit,
    speedLimitSource: own.speedLimitSource === 'unknown' ? null : own.speedLimitSource,
    roadType: own.roadType || null,
    country: own.country || null,
    access: collect((index) => c.getAccessRule(wasm, { key, s, index })).map(({ allows, restriction }) => ({
      rule: allows ? 'allow' : 'deny',
      restriction,
    })),
    leftMark: markOf(own.leftMark),
    rightMark: markOf(own.rightMark),
  });
}

const spanOf = ({ from, to }: c.Stretch): Span => ({ sStart: from, sEnd: to });

export function readNeighbour(wasm: c.Wasm, key: number, side: c.Side): Neighbour | null {
  const other = c.getNeighbour(wasm, { key, side });
  if (!other) return null;
  return described({
    key: other.key,
    sameDirection: other.hasSameDirection,
    changes: c.laneChanges(wasm, { key, side }).map(spanOf),
  });
}

export function readConflicts(wasm: c.Wasm, junction: number): Conflict[] {
  return c
    .junctionConflicts(wasm, { junction })
    .map(({ kind, position, keys, stretches }) =>
      described({ kind, position, lanes: keys.map((key, i) => ({ key, ...spanOf(stretches[i]) })) }),
    );
}
