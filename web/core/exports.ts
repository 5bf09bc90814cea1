// The functions that the C files in wasm/ export. Each is explained there.

/** A byte offset in the instance's memory; 0 is C's NULL. */
export type Pointer = number;
/** C's bool. */
type Flag = number;

export const AddressFault = { unknownSection: -1, outOfRange: -2, unknownLane: -3 } as const;

export type LoadSettings = [
  bytes: number,
  nesting: number,
  roadLength: number,
  networkLength: number,
  repeats: number,
  triangles: number,
  temporaryLayer: Flag,
];

export interface WasmExports {
  memory: WebAssembly.Memory;
  _initialize(): void;

  scratch(size: number): Pointer;
  loadBegin(...settings: LoadSettings): Flag;
  loadFeed(bytes: Pointer, size: number): Flag;
  loadFinish(): Flag;
  mapBlocks(): Pointer;
  adoptMap(original: Pointer): Flag;

  positions(): Pointer;
  laneKey(road: number, section: number, lane: number, s: number): number;
  lanePoint(key: number, s: number, offset: number): Pointer;
  roadPoint(road: number, s: number, t: number): Pointer;
  locate(
    x: number,
    y: number,
    z: number,
    heading: number,
    maxDistance: number,
    hint: number,
    types: Pointer,
    typeCount: number,
    wanted: number,
  ): number;
  locateMany(
    points: Pointer,
    count: number,
    maxDistance: number,
    hint: number,
    types: Pointer,
    typeCount: number,
  ): void;
  rayMeetsLane(key: number, x: number, y: number, z: number, dx: number, dy: number, dz: number): Flag;

  route(
    from: number,
    fromS: number,
    fromOffset: number,
    to: number,
    toS: number,
    toOffset: number,
    vehicle: number,
    allowsChanges: Flag,
    isByTime: Flag,
    isExhaustive: Flag,
  ): Pointer;
  advance(key: number, s: number, offset: number, distance: number, vehicle: number): number;
  signalStops(signal: number): number;
  liveMatcherSize(): number;
  matchLive(matcher: Pointer, fix: Pointer): number;
  matchTrace(fixes: Pointer, count: number): number;
  drivenLanes(): Pointer;

  standMany(stances: Pointer, count: number): void;

  tileCount(): number;
  meshTile(tile: number, tolerance: number, spent: number): Pointer;
  cellBlocks(): Pointer;
  meshCell(cell: number, spent: number): Pointer;

  describeError(): Pointer;
  describeMap(): Pointer;
  describeDiagnostics(): Pointer;
  describeRoad(index: number): Pointer;
  describeJunction(index: number): Pointer;
  describeLane(key: number): Pointer;
  describeLaneProperties(key: number, s: number): Pointer;
  describeSignals(): Pointer;
  describeObjects(): Pointer;
  describeControllers(): Pointer;
  describeFaces(): Pointer;
  describeNeighbours(key: number): Pointer;
  describeJunctionBounds(junction: number): Pointer;
  describeConflicts(junction: number): Pointer;
  describeConnectivity(flags: Pointer): Pointer;
  describeNearest(keyBase: number, x: number, y: number, count: number, maxDistance: number): Pointer;
  describeWithin(box: Pointer): Pointer;
  describeCrossings(points: Pointer, count: number): Pointer;
}
