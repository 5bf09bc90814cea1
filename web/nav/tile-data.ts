// Reads Detour's tiles, as DetourNavMesh.h lays them out with 32-bit references.
import type { Triple } from '../surfaces/vectors.ts';

export type Polygon = {
  area: number;
  corners: Triple[];
  /** The edge from each corner to the next has its neighbour's number, 0 at a wall, or the bit AT_TILE_BORDER. */
  sides: number[];
  triangles: Triple[];
};

export const TILE_HEADER_BYTES = 100;
export const AT_TILE_BORDER = 0x8000;
/** The magic number spells DNAV. */
const MAGIC = 0x444e4156;
const VERSION = 7;
const MAX_CORNERS = 6;
/** A polygon's last byte holds its area in this many low bits, and its type above them. */
const AREA_BITS = 6;
const OFF_MESH_TYPE = 1;

/** Each record of these kinds takes this many bytes. */
const BYTES = { vertex: 12, polygon: 32, link: 12, detail: 12, triangle: 4, node: 16, connection: 36 };
/** These are the offsets of fields in dtMeshHeader. Eight counts follow each other, and so do all its floats. */
const HEADER = { version: 4, counts: 24, linkCount: 32, floats: 60, height: 60, radius: 64, cellsPerMetre: 96 };
/** These are the offsets of fields in dtPoly, dtPolyDetail, dtBVNode and dtOffMeshConnection. */
const POLYGON = { corners: 4, sides: 16, cornerCount: 30, areaAndType: 31 };
const DETAIL = { firstVertex: 0, firstTriangle: 4, triangleCount: 9 };
const NODE = { polygon: 12 };
const CONNECTION = { polygon: 28 };

export class TileData {
  readonly polygonCount: number;
  readonly agent: { height: number; radius: number; cellSize: number };
  /** Its header implies that it has this many bytes. */
  readonly size: number;
  readonly #view: DataView;
  readonly #counts: Record<'vertices' | 'details' | 'detailVertices' | 'triangles' | 'nodes' | 'connections', number>;
  readonly #starts: Record<
    'vertices' | 'polygons' | 'details' | 'detailVertices' | 'triangles' | 'nodes' | 'connections',
    number
  >;

  /** `bytes` must hold at least a header. */
  constructor(bytes: Uint8Array) {
    const view = (this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
    const [polygons, vertices, links, details, detailVertices, triangles, nodes, connections] = Array.from(
      { length: 8 },
      (_, i) => view.getUint32(HEADER.counts + 4 * i, true),
    );
    let end = TILE_HEADER_BYTES;
    const next = (size: number): number => (end += size) - size;
    this.polygonCount = polygons;
    this.agent = {
      height: view.getFloat32(HEADER.height, true),
      radius: view.getFloat32(HEADER.radius, true),
      cellSize: 1 / view.getFloat32(HEADER.cellsPerMetre, true),
    };
    this.#counts = { vertices, details, detailVertices, triangles, nodes, connections };
    this.#starts = {
      vertices: next(BYTES.vertex * vertices),
      polygons: next(BYTES.polygon * polygons + BYTES.link * links),
      details: next(BYTES.detail * details),
      detailVertices: next(BYTES.vertex * detailVertices),
      triangles: next(BYTES.triangle * triangles),
      nodes: next(BYTES.node * nodes),
      connections: next(BYTES.connection * connections),
    };
    this.size = end;
  }

  #vertex(kind: 'vertices' | 'detailVertices', index: number): Triple {
    if (!(index < this.#counts[kind])) throw new RangeError('a polygon names a vertex that is not there');
    const at = this.#starts[kind] + BYTES.vertex * index;
    return [this.#view.getFloat32(at, true), this.#view.getFloat32(at + 4, true), this.#view.getFloat32(at + 8, true)];
  }

  /** An off-mesh connection has no triangles. */
  polygon(index: number): Polygon {
    const view = this.#view;
    const at = this.#starts.polygons + BYTES.polygon * index;
    const length = view.getUint8(at + POLYGON.cornerCount);
    const kind = view.getUint8(at + POLYGON.areaAndType);
    const isConnection = kind >> AREA_BITS === OFF_MESH_TYPE;
    if (length < (isConnection ? 2 : 3) || length > MAX_CORNERS)
      throw new RangeError(`a polygon has ${length} corners`);
    const corners = Array.from({ length }, (_, i) =>
      this.#vertex('vertices', view.getUint16(at + POLYGON.corners + 2 * i, true)),
    );
    const sides = Array.from({ length }, (_, i) => view.getUint16(at + POLYGON.sides + 2 * i, true));
    const polygon: Polygon = { area: kind & ((1 << AREA_BITS) - 1), corners, sides, triangles: [] };
    if (isConnection) return polygon;
    const detail = this.#starts.details + BYTES.detail * index;
    const firstVertex = view.getUint32(detail + DETAIL.firstVertex, true);
    const firstTriangle = view.getUint32(detail + DETAIL.firstTriangle, true);
    const count = view.getUint8(detail + DETAIL.triangleCount);
    if (index >= this.#counts.details || firstTriangle + count > this.#counts.triangles)
      throw new RangeError('a polygon names triangles that are not there');
    for (let i = 0; i < 3 * count; i++) {
      const corner = view.getUint8(
        this.#starts.triangles + BYTES.triangle * (firstTriangle + Math.floor(i / 3)) + (i % 3),
      );
      polygon.triangles.push(corners[corner] ?? this.#vertex('detailVertices', firstVertex + corner - length));
    }
    return polygon;
  }

  /** Throws a RangeError for whatever Detour would follow blindly. */
  check(): void {
    const view = this.#view;
    if (view.getUint32(0, true) !== MAGIC || view.getUint32(HEADER.version, true) !== VERSION)
      throw new RangeError('a tile is not one of Detour 7');
    if (this.size !== view.byteLength || !view.getUint32(HEADER.linkCount, true))
      throw new RangeError("a tile's length is wrong, or it has 64-bit references");
    for (let at = HEADER.floats; at < this.#starts.polygons; at += 4)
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
      if (view.getInt32(this.#starts.nodes + BYTES.node * i + NODE.polygon, true) >= this.polygonCount)
        throw new RangeError("a tile's index names a polygon that is not there");
    for (let i = 0; i < this.#counts.connections; i++)
      if (
        view.getUint16(this.#starts.connections + BYTES.connection * i + CONNECTION.polygon, true) >= this.polygonCount
      )
        throw new RangeError('a connection names a polygon that is not there');
  }
}
