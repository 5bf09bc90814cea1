// Describes the map, its roads and its lanes in the shapes of the public API.
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import type { Neighbour } from './graph-types.ts';
import { collect, known } from './instance.ts';
import type { BorderPiece, Lane, LaneProperties, Road, RoadGeometry, RoadLink, RoadMark } from './network-types.ts';
import type { Diagnostic, Header, RoadMap } from './types.ts';

type Span = { sStart: number; sEnd: number };

export function readHeader(wasm: c.Wasm): { header: Header; bounds: RoadMap['bounds'] } {
  const { major, minor, name, vendor, date, mapVersion, geoReference, hasOffset, offset, offsetHeading, bounds } =
    c.getHeader(wasm);
  const header = {
    version: major ? `${major}.${minor}` : '',
    name,
    vendor,
    date,
    mapVersion,
    geoReference: geoReference || null,
    offset: hasOffset ? { ...offset, heading: offsetHeading } : null,
  };
  return described({ header, bounds });
}

/** The gravest come first, and those of one severity are in order of their lines. */
export function readDiagnostics(wasm: c.Wasm): Diagnostic[] {
  const gravity = ({ severity }: c.Diagnostic): number => c.SEVERITY_NAMES.indexOf(severity);
  return collect((index) => c.getDiagnostic(wasm, { index }))
    .sort((a, b) => gravity(b) - gravity(a) || a.line - b.line)
    .map(({ severity, code, message, line, count, road, position }) => {
      const diagnostic: Diagnostic = { severity, code, message, line, count };
      if (road) diagnostic.road = road;
      if (!Number.isNaN(position.x)) diagnostic.position = described(position);
      return diagnostic;
    });
}

/** The ids of a map's roads and junctions, by their indices. */
export type Ids = Pick<RoadMap, 'roadIds' | 'junctionIds'>;

export const signOf = (direction: number): '+' | '-' | null => (direction > 0 ? '+' : direction < 0 ? '-' : null);
export const contactOf = (contact: c.Contact): 'start' | 'end' | null => (contact === 'none' ? null : contact);

function linkOf({ roadIds, junctionIds }: Ids, { road, junction, contact, s, direction }: c.RoadLink): RoadLink | null {
  if (road === c.NONE && junction === c.NONE) return null;
  const id = roadIds[road] ?? junctionIds[junction];
  return {
    type: road === c.NONE ? 'junction' : 'road',
    id,
    contactPoint: contactOf(contact),
    s,
    direction: signOf(direction),
  };
}

function geometryOf({
  kind,
  position,
  s,
  length,
  heading,
  curvatureStart,
  curvatureEnd,
  u,
  v,
  parameterEnd,
}: c.Geometry): RoadGeometry {
  const start = { s, length, x: position.x, y: position.y, z: position.z, heading };
  return kind === 'poly3' || kind === 'paramPoly3'
    ? { type: kind, ...start, u, v, parameterEnd }
    : { type: kind, ...start, curvatureStart, curvatureEnd };
}

export function readRoad(wasm: c.Wasm, road: number, ids: Ids): Road {
  const { id, name, length, junction, isLeftHand, predecessor, successor, line } = known(c.getRoad(wasm, { road }));
  const sections = collect((section) => c.getSection(wasm, { road, section })).map(
    ({ sStart, sEnd, firstKey, laneCount }) => ({
      sStart,
      sEnd,
      keys: Array.from({ length: laneCount }, (_, i) => firstKey + i),
    }),
  );
  return described({
    id,
    name,
    length,
    junction: ids.junctionIds[junction] ?? null,
    sections,
    rule: isLeftHand ? 'LHT' : 'RHT',
    predecessor: linkOf(ids, predecessor),
    successor: linkOf(ids, successor),
    types: collect((index) => c.getRoadType(wasm, { road, index })).map(({ s, type, country, speedLimit }) => ({
      s,
      type,
      country: country || null,
      speedLimit,
    })),
    geometry: collect((index) => c.getGeometry(wasm, { road, index })).map(geometryOf),
    line,
  });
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

function markOf({ type, color, isBold, width, laneChange, height, material }: c.RoadMark): RoadMark | null {
  return type
    ? { type, color, weight: isBold ? 'bold' : 'standard', width, laneChange, height, material: material || null }
    : null;
}

export function readBorder(wasm: c.Wasm, key: number, side: c.Side, tolerance: number): BorderPiece[] {
  return collect((piece) => c.getBorderPiece(wasm, { key, side, piece })).map(({ sStart, sEnd, mark }, piece) => ({
    sStart,
    sEnd,
    mark: described(markOf(mark)),
    lines: collect((index) => c.getMarkLine(wasm, { key, side, piece, index })).map(({ isExplicit, rule, ...line }) =>
      described({ ...line, rule: rule || null, explicit: isExplicit }),
    ),
    points: c.borderPoints(wasm, { key, side, piece, tolerance }),
  }));
}

const SPEED_SOURCES = { unknown: null, regulation: 'road', road: 'road', lane: 'lane', signal: 'signal' } as const;

export function readLaneProperties(wasm: c.Wasm, key: number, s: number, traveller: c.Traveller): LaneProperties {
  const own = known(c.getLaneProperties(wasm, { key, s, traveller }));
  const { surface, friction, roughness } = own;
  return described({
    speedLimit: own.speedLimit,
    speedLimitSource: SPEED_SOURCES[own.speedLimitSource],
    speedSignal: own.speedSignal || null,
    minimumSpeed: own.minimumSpeed,
    advisorySpeed: own.advisorySpeed,
    roadType: own.roadType || null,
    country: own.country || null,
    access: collect((index) => c.getAccessRule(wasm, { key, s, index })).map(({ allows, restriction }) => ({
      rule: allows ? 'allow' : 'deny',
      restriction,
    })),
    leftMark: markOf(own.leftMark),
    rightMark: markOf(own.rightMark),
    material: surface || friction >= 0 || roughness >= 0 ? { surface: surface || null, friction, roughness } : null,
    rules: collect((index) => c.laneRule(wasm, { key, s, index }) || undefined),
    advisory: own.advisory,
    roadWorks: own.hasRoadWorks,
    dynamicType: own.hasDynamicType,
    dynamicDirection: own.hasDynamicDirection,
    layer: own.isTemporary ? 'temporary' : 'permanent',
  });
}

export const spanOf = ({ from, to }: c.Stretch): Span => ({ sStart: from, sEnd: to });

export function readNeighbour(wasm: c.Wasm, key: number, side: c.Side): Neighbour | null {
  const other = c.getNeighbour(wasm, { key, side });
  if (!other) return null;
  return described({
    key: other.key,
    sameDirection: other.hasSameDirection,
    changes: c.laneChanges(wasm, { key, side }).map(spanOf),
  });
}
