// The public RoadMap: checks arguments, calls the engine, and copies results out.
import { finite, invalidArgument, isAbsent, oneOf, optional, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import { ENGINE, Engine, SIGNAL_KEY_BASE } from './engine.ts';
import { LanewayError } from './errors.ts';
import type { Controller, MapObject, ObjectPart, Signal } from './furniture-types.ts';
import { readControllers, readObjectParts, readObjects, readRegulations, readSignals } from './furniture.ts';
import type { Conflict, LaneCrossing, NearestOptions, Neighbour, Route, RouteOptions } from './graph-types.ts';
import type { Horizon, HorizonOptions, LaneGuidance } from './guidance-types.ts';
import { guideLanes, lookAhead } from './guidance.ts';
import { known } from './instance.ts';
import {
  readConflicts,
  readJunction,
  readJunctionGroups,
  readRoundabouts,
  readStations,
  readSwitches,
} from './junctions.ts';
import { findMatches, locateMany } from './locate.ts';
import type { MatchedTrace, Matcher, MatchOptions, TraceFix } from './match-types.ts';
import { createMatcher, matchTrace } from './matching.ts';
import type {
  BorderPiece,
  Junction,
  JunctionGroup,
  Lane,
  LaneProperties,
  RailSwitch,
  Road,
  Roundabout,
  Station,
} from './network-types.ts';
import {
  readBorder,
  readDiagnostics,
  readHeader,
  readLane,
  readLaneProperties,
  readNeighbour,
  readRoad,
} from './network.ts';
import type { Parsed } from './parsers.ts';
import type { Fix, LaneAddress, LanePosition, PlanPoint, Point } from './position-types.ts';
import { checkedDirection, checkedVehicle, findRoute } from './routing.ts';
import type { Regulation, Vehicle } from './sign-types.ts';
import { lanesCrossed, nearestFurniture, nearestLanes, withinBox } from './spatial.ts';
import { pacer } from './tasks.ts';
import type { Tile } from './tile-types.ts';
import { meshTiles, toleranceOf } from './tiles.ts';
import type { Diagnostic, Header, LocateOptions, RoadMap } from './types.ts';

const IDS_A_STEP = 1000;

/** wasm would wrap any other number round, and might then find something that was not meant. */
const isInt32 = (value: number): boolean => value === (value | 0);

function indexOf(indices: Map<string, number>, kind: string, id: string): number {
  const index = indices.get(id);
  if (index !== undefined) return index;
  const hint = typeof id === 'string' ? '' : ' Ids are strings.';
  throw new LanewayError(`unknown-${kind}`, `The map has no ${kind} ${JSON.stringify(id)}.${hint}`);
}

/** This gives the index of each id. */
type Indices = Map<string, number>;

/** A city has so many ids that they are read in short steps. */
async function readIds(idAt: (index: number) => string): Promise<[string[], Indices]> {
  const pause = pacer();
  const [ids, indices]: [string[], Indices] = [[], new Map()];
  for (let id = idAt(0); id; id = idAt(ids.length)) {
    indices.set(id, ids.push(id) - 1);
    if (!(ids.length % IDS_A_STEP)) await pause();
  }
  return [ids, indices];
}

export async function mapOf(parsed: Parsed): Promise<RoadMap> {
  const { instance } = parsed;
  const roads = await readIds((road) => c.roadId(instance, { road }));
  return new LoadedMap(parsed, roads, await readIds((junction) => c.junctionId(instance, { junction })));
}

class LoadedMap implements RoadMap {
  readonly header: Header;
  readonly bounds: { min: Point; max: Point };
  readonly roadIds: readonly string[];
  readonly junctionIds: readonly string[];
  readonly laneCount: number;
  readonly diagnostics: readonly Diagnostic[];
  readonly [ENGINE]: Engine;
  readonly #roads: Map<string, number>;
  readonly #junctions: Map<string, number>;
  readonly #meshTiles: typeof meshTiles;
  /** The lists that have been read so far, by the function that reads each. */
  readonly #lists = new Map<unknown, unknown[]>();

  constructor(parsed: Parsed, [roadIds, roads]: [string[], Indices], [junctionIds, junctions]: [string[], Indices]) {
    const { instance, worker } = parsed;
    const { header, bounds } = readHeader(instance);
    this.header = header;
    this.bounds = bounds;
    this.laneCount = c.laneCount(instance);
    this.roadIds = Object.freeze(roadIds);
    this.junctionIds = Object.freeze(junctionIds);
    this.diagnostics = readDiagnostics(instance);
    this[ENGINE] = new Engine(instance, this.roadIds, worker);
    this.#roads = roads;
    this.#junctions = junctions;
    this.#meshTiles = parsed.meshTiles ?? meshTiles;
  }

  /** This throws once the map has been disposed, so every method starts with it. */
  get #instance(): c.Wasm {
    return this[ENGINE].instance;
  }

  /** Reads a list when it is first asked for, and keeps it. */
  #list<Item>(read: (wasm: c.Wasm, map: RoadMap) => Item[]): readonly Item[] {
    const instance = this.#instance;
    if (!this.#lists.has(read)) this.#lists.set(read, read(instance, this));
    return this.#lists.get(read) as Item[];
  }

  get signals(): readonly Signal[] {
    return this.#list(readSignals);
  }

  get objects(): readonly MapObject[] {
    return this.#list(readObjects);
  }

  get controllers(): readonly Controller[] {
    return this.#list(readControllers);
  }

  get regulations(): readonly Regulation[] {
    return this.#list(readRegulations);
  }

  get junctionGroups(): readonly JunctionGroup[] {
    return this.#list(readJunctionGroups);
  }

  get roundabouts(): readonly Roundabout[] {
    return this.#list(readRoundabouts);
  }

  get switches(): readonly RailSwitch[] {
    return this.#list(readSwitches);
  }

  get stations(): readonly Station[] {
    return this.#list(readStations);
  }

  road(id: string): Road {
    return readRoad(this.#instance, indexOf(this.#roads, 'road', id), this);
  }

  junction(id: string): Junction {
    return readJunction(this.#instance, indexOf(this.#junctions, 'junction', id), this.roadIds);
  }

  laneKey(at: LaneAddress): number {
    const instance = this.#instance;
    const road = indexOf(this.#roads, 'road', at?.road);
    if (!Number.isInteger(at.lane)) throw invalidArgument('lane', 'a whole number', at.lane);
    const section = isAbsent(at.section)
      ? c.findSection(instance, { road, s: finite('s', at.s) })
      : this.#checkedSection(road, at);
    if (section === c.NONE) throw this.#outOfRange(at.road, at.s, -1);
    const key = isInt32(at.lane) ? c.findLane(instance, { road, section, lane: at.lane }) : 0;
    if (key) return key;
    throw new LanewayError('unknown-lane', `Road "${at.road}" has no lane ${at.lane} at s = ${at.s}.`);
  }

  /** Returns the section that an address names, once it is clear that it exists and holds the address's s. */
  #checkedSection(road: number, at: LaneAddress): number {
    const section = finite('section', at.section);
    const found = isInt32(section) && c.getSection(this.#instance, { road, section });
    if (!found) throw new LanewayError('unknown-section', `Road "${at.road}" has no section ${section}.`);
    const s = finite('s', at.s);
    if (s < found.sStart - c.S_TOLERANCE || s > found.sEnd + c.S_TOLERANCE) throw this.#outOfRange(at.road, s, section);
    return section;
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

  #placeOf(at: LaneAddress): c.LanePlace {
    return { key: this.laneKey(at), s: at.s, offset: optional('offset', at.offset, 0) };
  }

  #positionsOf(matches: c.Match[]): (LanePosition & Point)[] {
    return matches.map((match) => this[ENGINE].positionOf(match));
  }

  lane(key: number): Lane {
    return readLane(this.#instance, this.#checkedKey(key));
  }

  laneProperties(at: LaneAddress, options?: { vehicle?: Vehicle; direction?: 1 | -1 }): LaneProperties {
    const key = this.laneKey(at);
    const { vehicle, direction } = optionsOf(options);
    return readLaneProperties(this.#instance, key, at.s, {
      vehicle: checkedVehicle(vehicle),
      direction: checkedDirection(direction),
    });
  }

  laneBorders(key: number, options?: { tolerance?: number }): { left: BorderPiece[]; right: BorderPiece[] } {
    const instance = this.#instance;
    this.#checkedKey(key);
    const tolerance = toleranceOf(optionsOf(options).tolerance);
    return { left: readBorder(instance, key, 'left', tolerance), right: readBorder(instance, key, 'right', tolerance) };
  }

  objectParts(key: number): ObjectPart[] {
    const instance = this.#instance;
    if (!Number.isInteger(key) || key !== key >>> 0 || !c.getObject(instance, { key }))
      throw new LanewayError('unknown-object', 'The map has no object with that key.');
    return readObjectParts(instance, key);
  }

  roadPoint(at: { road: string; s: number; t: number }): Point & { heading: number } {
    const instance = this.#instance;
    const road = indexOf(this.#roads, 'road', at?.road);
    const point = c.getRoadPoint(instance, { road, s: finite('s', at.s), t: finite('t', at.t) });
    if (!point) throw this.#outOfRange(at.road, at.s, -1);
    const { x, y, z } = point.position;
    return { x, y, z, heading: point.heading };
  }

  lanePoint(at: LaneAddress): Point & { heading: number; t: number; width: number } {
    const { position, heading, t, width } = known(c.lanePoint(this.#instance, this.#placeOf(at)));
    return { x: position.x, y: position.y, z: position.z, heading, t, width };
  }

  locate(fix: Fix, options?: LocateOptions): (LanePosition & Point) | null {
    const [match] = findMatches(this.#instance, fix, options, 1);
    return match ? this[ENGINE].positionOf(match) : null;
  }

  locateAll(fix: Fix, options?: LocateOptions): (LanePosition & Point)[] {
    return this.#positionsOf(findMatches(this.#instance, fix, options, Infinity));
  }

  locateMany(xyz: Float64Array, options?: LocateOptions): { keys: Uint32Array; s: Float64Array; t: Float64Array } {
    return locateMany(this.#instance, xyz, options);
  }

  nearestLanes(fix: Fix, options?: NearestOptions<LanePosition> & { types?: string[] }): (LanePosition & Point)[] {
    return nearestLanes(this[ENGINE], fix, options);
  }

  nearestSignals(point: PlanPoint, options?: NearestOptions<Signal>): { signal: Signal; distance: number }[] {
    return nearestFurniture(this.#instance, c.nearestSignals, this.signals, point, options).map(
      ({ item, distance }) => ({ signal: item, distance }),
    );
  }

  nearestObjects(point: PlanPoint, options?: NearestOptions<MapObject>): { object: MapObject; distance: number }[] {
    return nearestFurniture(this.#instance, c.nearestObjects, this.objects, point, options).map(
      ({ item, distance }) => ({ object: item, distance }),
    );
  }

  withinBox(box: { min: PlanPoint; max: PlanPoint }): { lanes: number[]; signals: Signal[]; objects: MapObject[] } {
    return withinBox(this.#instance, this, box);
  }

  lanesCrossed(line: readonly PlanPoint[]): LaneCrossing[] {
    return lanesCrossed(this.#instance, line);
  }

  neighbours(key: number): { left: Neighbour | null; right: Neighbour | null } {
    const instance = this.#instance;
    this.#checkedKey(key);
    return { left: readNeighbour(instance, key, 'left'), right: readNeighbour(instance, key, 'right') };
  }

  junctionBounds(id: string): { min: Point; max: Point } | null {
    return described(c.junctionBounds(this.#instance, { junction: indexOf(this.#junctions, 'junction', id) }) ?? null);
  }

  junctionConflicts(id: string, options?: { by?: 'lane' | 'movement' }): Conflict[] {
    const by = oneOf('by', optionsOf(options).by ?? 'lane', ['lane', 'movement']);
    return readConflicts(this.#instance, indexOf(this.#junctions, 'junction', id), by === 'movement');
  }

  signalStops(key: number): (LanePosition & Point)[] {
    if (!this.signals[key - SIGNAL_KEY_BASE])
      throw new LanewayError('unknown-signal', `The map has no signal with the key ${key}.`);
    return this.#positionsOf(c.signalStops(this.#instance, { key }));
  }

  connectivity(): { deadEnds: number[]; unreachable: number[] } {
    return { deadEnds: c.deadEnds(this.#instance), unreachable: c.unreachableLanes(this.#instance) };
  }

  advance(from: LaneAddress, metres: number, options?: { vehicle?: Vehicle }): (LanePosition & Point)[] {
    return this.#positionsOf(
      c.advance(this.#instance, {
        from: this.#placeOf(from),
        metres: finite('metres', metres),
        vehicle: checkedVehicle(optionsOf(options).vehicle),
      }),
    );
  }

  route(from: LaneAddress, to: LaneAddress, options?: RouteOptions): Route | null {
    return findRoute(this[ENGINE], this.#placeOf(from), this.#placeOf(to), options);
  }

  horizon(from: LaneAddress, options?: HorizonOptions): Horizon {
    return lookAhead(this, this.#placeOf(from), options);
  }

  laneGuidance(from: LaneAddress, route?: Route | null, options?: HorizonOptions): LaneGuidance | null {
    return guideLanes(this[ENGINE], this.#placeOf(from), { ...optionsOf(options), route });
  }

  matchTrace(fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace {
    return matchTrace(this[ENGINE], fixes, options);
  }

  createMatcher(options?: MatchOptions): Matcher {
    return createMatcher(this[ENGINE], options);
  }

  buildMesh(options?: { tolerance?: number }): { tiles: Tile[] } {
    return { tiles: this.#meshTiles(this.#instance, toleranceOf(optionsOf(options).tolerance)) };
  }

  dispose(): void {
    this[ENGINE].dispose();
    this.#lists.clear();
  }
}
