// The public RoadMap: checks arguments, calls the engine, and copies results out.
import { finite, invalidArgument, isAbsent, optional } from './arguments.ts';
import { ENGINE, Engine, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from './engine.ts';
import { LanewayError } from './errors.ts';
import { AddressFault } from './exports.ts';
import type { Controller, MapObject, Signal } from './furniture-types.ts';
import { readObjects, readSignals } from './furniture.ts';
import type {
  Conflict,
  LaneCrossing,
  MatchedTrace,
  Matcher,
  MatchOptions,
  NearestOptions,
  Neighbour,
  Route,
  RouteOptions,
  TraceFix,
  Vehicle,
} from './graph-types.ts';
import type { Instance } from './instance.ts';
import { findPositions, locateMany } from './locate.ts';
import { createMatcher, matchTrace } from './matching.ts';
import type { Parsed } from './parsers.ts';
import type { Fix, LaneAddress, LanePosition, PlanPoint, Point } from './position-types.ts';
import { findRoute, type RouteEnd, vehicleIndex } from './routing.ts';
import { lanesCrossed, nearestFurniture, nearestLanes, withinBox } from './spatial.ts';
import type { Tile } from './tile-types.ts';
import { meshTiles, toleranceOf } from './tiles.ts';
import type { Diagnostic, Header, Junction, Lane, LaneProperties, LocateOptions, Road, RoadMap } from './types.ts';

type Summary = Pick<RoadMap, 'header' | 'bounds' | 'laneCount' | 'roadIds' | 'junctionIds'>;

const SEVERITIES: readonly Diagnostic['severity'][] = ['error', 'warning', 'info'];

function indexOf(indices: Map<string, number>, kind: string, id: string): number {
  const index = indices.get(id);
  if (index !== undefined) return index;
  const hint = typeof id === 'string' ? '' : ' Ids are strings.';
  throw new LanewayError(`unknown-${kind}`, `The map has no ${kind} ${JSON.stringify(id)}.${hint}`);
}

export class LoadedMap implements RoadMap {
  readonly header: Header;
  readonly bounds: { min: Point; max: Point };
  readonly roadIds: readonly string[];
  readonly junctionIds: readonly string[];
  readonly laneCount: number;
  readonly diagnostics: readonly Diagnostic[];
  readonly [ENGINE]: Engine;
  readonly #roads: Map<string, number>;
  readonly #junctions: Map<string, number>;
  #signals?: Signal[];
  #objects?: MapObject[];
  #controllers?: Controller[];

  constructor({ instance, worker }: Parsed) {
    const summary = instance.json<Summary>(instance.exports.describeMap());
    this.header = summary.header;
    this.bounds = summary.bounds;
    this.laneCount = summary.laneCount;
    this.roadIds = Object.freeze(summary.roadIds);
    this.junctionIds = Object.freeze(summary.junctionIds);
    this.diagnostics = instance
      .json<Diagnostic[]>(instance.exports.describeDiagnostics())
      .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line);
    this[ENGINE] = new Engine(instance, this.roadIds, worker);
    this.#roads = new Map(this.roadIds.map((id, index) => [id, index]));
    this.#junctions = new Map(this.junctionIds.map((id, index) => [id, index]));
  }

  get #instance(): Instance {
    return this[ENGINE].instance;
  }

  get signals(): readonly Signal[] {
    const instance = this.#instance;
    return (this.#signals ??= readSignals(instance, this.controllers));
  }

  get objects(): readonly MapObject[] {
    const instance = this.#instance;
    return (this.#objects ??= readObjects(instance));
  }

  get controllers(): readonly Controller[] {
    const instance = this.#instance;
    return (this.#controllers ??= instance.json<Controller[]>(instance.exports.describeControllers()));
  }

  road(id: string): Road {
    return this.#instance.json(this.#instance.exports.describeRoad(indexOf(this.#roads, 'road', id)));
  }

  junction(id: string): Junction {
    return this.#instance.json(this.#instance.exports.describeJunction(indexOf(this.#junctions, 'junction', id)));
  }

  laneKey(at: LaneAddress): number {
    const { exports } = this.#instance;
    const road = indexOf(this.#roads, 'road', at?.road);
    if (!Number.isInteger(at.lane)) throw invalidArgument('lane', 'a whole number', at.lane);
    const section = optional('section', at.section, -1);
    const isSection = isAbsent(at.section) || (section >= 0 && section === (section | 0));
    const key = isSection
      ? exports.laneKey(road, section, at.lane === (at.lane | 0) ? at.lane : 0, finite('s', at.s))
      : AddressFault.unknownSection;
    if (key > 0) return key;
    if (key === AddressFault.unknownSection)
      throw new LanewayError('unknown-section', `Road "${at.road}" has no section ${section}.`);
    if (key === AddressFault.outOfRange) throw this.#outOfRange(at.road, at.s, section);
    throw new LanewayError('unknown-lane', `Road "${at.road}" has no lane ${at.lane} at s = ${at.s}.`);
  }

  #outOfRange(id: string, s: number, section: number): LanewayError {
    const road = this.road(id);
    const { sStart, sEnd } = road.sections[section] ?? { sStart: 0, sEnd: road.length };
    return new LanewayError(
      'out-of-range',
      `s = ${s} is outside ${section < 0 ? '' : `section ${section} of `}road "${id}", which runs from ${sStart} to ${sEnd}.`,
    );
  }

  #checkedKey(key: number): number {
    if (Number.isInteger(key) && key >= 1 && key <= this.laneCount) return key;
    throw new LanewayError(
      'unknown-lane',
      `The map has no lane with the key ${key}. Keys run from 1 to ${this.laneCount}.`,
    );
  }

  lane(key: number): Lane {
    return this.#instance.json(this.#instance.exports.describeLane(this.#checkedKey(key)));
  }

  laneProperties(at: LaneAddress): LaneProperties {
    return this.#instance.json(this.#instance.exports.describeLaneProperties(this.laneKey(at), at.s));
  }

  roadPoint(at: { road: string; s: number; t: number }): Point & { heading: number } {
    const first =
      this.#instance.exports.roadPoint(indexOf(this.#roads, 'road', at?.road), finite('s', at.s), finite('t', at.t)) /
      8;
    if (!first) throw this.#outOfRange(at.road, at.s, -1);
    const { doubles } = this.#instance;
    return { x: doubles[first], y: doubles[first + 1], z: doubles[first + 2], heading: doubles[first + 3] };
  }

  lanePoint(at: LaneAddress): Point & { heading: number; t: number; width: number } {
    const first = this.#instance.exports.lanePoint(this.laneKey(at), at.s, optional('offset', at.offset, 0)) / 8;
    const { doubles } = this.#instance;
    return {
      x: doubles[first],
      y: doubles[first + 1],
      z: doubles[first + 2],
      heading: doubles[first + 3],
      t: doubles[first + 4],
      width: doubles[first + 5],
    };
  }

  locate(fix: Fix, options?: LocateOptions): LanePosition | null {
    return findPositions(this.#instance, fix, options, 1) ? this[ENGINE].readPosition(0) : null;
  }

  locateAll(fix: Fix, options?: LocateOptions): LanePosition[] {
    return this[ENGINE].readPositions(findPositions(this.#instance, fix, options, Infinity));
  }

  locateMany(xyz: Float64Array, options?: LocateOptions): { keys: Uint32Array; s: Float64Array; t: Float64Array } {
    return locateMany(this.#instance, xyz, options);
  }

  nearestLanes(fix: Fix, options?: NearestOptions<LanePosition> & { types?: string[] }): LanePosition[] {
    return nearestLanes(this[ENGINE], fix, options);
  }

  nearestSignals(point: PlanPoint, options?: NearestOptions<Signal>): { signal: Signal; distance: number }[] {
    return nearestFurniture(this.#instance, SIGNAL_KEY_BASE, this.signals, point, options).map(
      ([signal, distance]) => ({ signal, distance }),
    );
  }

  nearestObjects(point: PlanPoint, options?: NearestOptions<MapObject>): { object: MapObject; distance: number }[] {
    return nearestFurniture(this.#instance, OBJECT_KEY_BASE, this.objects, point, options).map(
      ([object, distance]) => ({ object, distance }),
    );
  }

  withinBox(box: { min: PlanPoint; max: PlanPoint }): { lanes: number[]; signals: Signal[]; objects: MapObject[] } {
    return withinBox(this.#instance, this, box);
  }

  lanesCrossed(line: readonly PlanPoint[]): LaneCrossing[] {
    return lanesCrossed(this.#instance, line);
  }

  neighbours(key: number): { left: Neighbour | null; right: Neighbour | null } {
    return this.#instance.json(this.#instance.exports.describeNeighbours(this.#checkedKey(key)));
  }

  junctionBounds(id: string): { min: Point; max: Point } | null {
    return this.#instance.json(this.#instance.exports.describeJunctionBounds(indexOf(this.#junctions, 'junction', id)));
  }

  junctionConflicts(id: string): Conflict[] {
    return this.#instance.json(this.#instance.exports.describeConflicts(indexOf(this.#junctions, 'junction', id)));
  }

  signalStops(key: number): LanePosition[] {
    if (!this.signals[key - SIGNAL_KEY_BASE])
      throw new LanewayError('unknown-signal', `The map has no signal with the key ${key}.`);
    return this[ENGINE].readPositions(this.#instance.exports.signalStops(key - SIGNAL_KEY_BASE));
  }

  connectivity(): { deadEnds: number[]; unreachable: number[] } {
    return this.#instance.json(this.#instance.exports.describeConnectivity(this.#instance.scratch(this.laneCount)));
  }

  #routeEnd(at: LaneAddress): RouteEnd {
    return [this.laneKey(at), at.s, optional('offset', at.offset, 0)];
  }

  advance(from: LaneAddress, metres: number, options?: { vehicle?: Vehicle }): LanePosition[] {
    return this[ENGINE].readPositions(
      this.#instance.exports.advance(...this.#routeEnd(from), finite('metres', metres), vehicleIndex(options?.vehicle)),
    );
  }

  route(from: LaneAddress, to: LaneAddress, options?: RouteOptions): Route | null {
    return findRoute(this[ENGINE], this.#routeEnd(from), this.#routeEnd(to), options);
  }

  matchTrace(fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace {
    return matchTrace(this[ENGINE], fixes, options);
  }

  createMatcher(options?: MatchOptions): Matcher {
    return createMatcher(this[ENGINE], options);
  }

  buildMesh(options?: { tolerance?: number }): { tiles: Tile[] } {
    return { tiles: meshTiles(this.#instance, toleranceOf(options?.tolerance)) };
  }

  dispose(): void {
    this[ENGINE].dispose();
    this.#signals = this.#objects = this.#controllers = undefined;
  }
}
