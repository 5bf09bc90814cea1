// Reads Detour's tiles, as DetourNavMesh.h lays them out with 32-bit references.
import type { Triple } from '../surfaces/vectors.ts';

/** `sides` has one for each corner's edge to the next: 0 is a wall, and the top bit is set at the tile's border. */
export type Polygon = { area: number; corners: Triple[]; sides: number[]; triangles: Triple[] };

export const TILE_HEADER_BYTES = 100;
export const AT_TILE_BORDER = 0x8000;
const [MAGIC, VERSION] = [0x444e4156, 7]; // DNAV
const [POLYGON_BYTES, MAX_CORNERS, OFF_MESH_TYPE] = [32, 6, 1];

export class TileData {
  readonly polygonCount: number;
  readonly agent: { height: number; radius: number; cellSize: number };
  /** What its header implies. */
  readonly size: number;
  readonly #view: DataView;
  readonly #counts: Record<'vertices' | 'details' | 'detailVertices' | 'triangles' | 'nodes' | 'connections', number>;
  readonly #starts: Record<
    'vertices' | 'polygons' | 'details' | 'detailVertices' | 'triangles' | 'nodes' | 'connections',
    number
  >;

  /** `bytes` has at least a header. */
  constructor(bytes: Uint8Array) {
    const view = (this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    const [polygons, vertices, links, details, detailVertices, triangles, nodes, connections] = Array.from(
      { length: 8 },
      (_, i) => view.getUint32(24 + 4 * i, true),
    );
    let end = TILE_HEADER_BYTES;
    const next = (size: number): number => (end += size) - size;
    this.polygonCount = polygons;
    this.agent = {
      height: view.getFloat32(60, true),
      radius: view.getFloat32(64, true),
      cellSize: 1 / view.getFloat32(96, true),
    };
    this.#counts = { vertices, details, detailVertices, triangles, nodes, connections };
    this.#starts = {
      vertices: next(12 * vertices),
      polygons: next(POLYGON_BYTES * polygons + 12 * links),
      details: next(12 * details),
      detailVertices: next(12 * detailVertices),
      triangles: next(4 * triangles),
      nodes: next(16 * nodes),
      connections: next(36 * connections),
    };
    this.size = end;
  }

  #vertex(kind: 'vertices' | 'detailVertices', index: number): Triple {
    if (!(index < this.#counts[kind])) throw new RangeError('a polygon names a vertex that is not there');
    const at = this.#starts[kind] + 12 * index;
    return [this.#view.getFloat32(at, true), this.#view.getFloat32(at + 4, true), this.#view.getFloat32(at + 8, true)];
  }

  /** An off-mesh connection has no triangles. */
  polygon(index: number): Polygon {
    const [view, at] = [this.#view, this.#starts.polygons + POLYGON_BYTES * index];
    const [length, kind] = [view.getUint8(at + 30), view.getUint8(at + 31)];
    const isConnection = kind >> 6 === OFF_MESH_TYPE;
    if (length < (isConnection ? 2 : 3) || length > MAX_CORNERS)
      throw new RangeError(`a polygon has ${length} corners`);
    const corners = Array.from({ length }, (_, i) => this.#vertex('vertices', view.getUint16(at + 4 + 2 * i, true)));
    const sides = Array.from({ length }, (_, i) => view.getUint16(at + 16 + 2 * i, true));
    const polygon: Polygon = { area: kind & 63, corners, sides, triangles: [] };
    if (isConnection) return polygon;
    const detail = this.#starts.details + 12 * index;
    const [firstVertex, firstTriangle, count] = [
      view.getUint32(detail, true),
      view.getUint32(detail + 4, true),
      view.getUint8(detail + 9),
    ];
    if (index >= this.#counts.details || firstTriangle + count > this.#counts.triangles)
      throw new RangeError('a polygon names triangles that are not there');
    for (let i = 0; i < 3 * count; i++) {
      const corner = view.getUint8(this.#starts.triangles + 4 * (firstTriangle + Math.floor(i / 3)) + (i % 3));
      polygon.triangles.push(corners[corner] ?? this.#vertex('detailVertices', firstVertex + corner - length));
    }
    return polygon;
  }

  /** Throws a RangeError for whatever Detour would follow blindly. */
  check(): void {
    const view = this.#view;
    if (view.getUint32(0, true) !== MAGIC || view.getUint32(4, true) !== VERSION)
      throw new RangeError('a tile is not one of Detour 7');
    if (this.size !== view.byteLength || !view.getUint32(32, true))
      throw new RangeError("a tile's length is wrong, or it has 64-bit references");
    for (let at = 60; at < this.#starts.polygons; at += 4)
      if (!Number.isFinite(view.getFloat32(at, true))) throw new RangeError('a coordinate is not a number');
    for (let i = 0; i < this.polygonCount; i++) {
      const { sides, triangles } = this.polygon(i);
      if (
        sides.some((side) => side < AT_TILE_BORDER && side > this.polygonCount) ||
        !triangles.flat().every(Number.isFinite)
      )
        throw new RangeError('a polygon names a neighbour or a point that is not there');
    }
    for (let i = 0; i < this.#counts.nodes; i++)
      if (view.getInt32(this.#starts.nodes + 16 * i + 12, true) >= this.polygonCount)
        throw new RangeError("a tile's index names a polygon that is not there");
    for (let i = 0; i < this.#counts.connections; i++)
      if (view.getUint16(this.#starts.connections + 36 * i + 28, true) >= this.polygonCount)
        throw new RangeError('a connection names a polygon that is not there');
  }
}
