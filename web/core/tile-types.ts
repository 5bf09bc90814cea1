// The public types of meshes. docs/api.md lists the materials.
import type { Point } from './position-types.ts';

export type TileMesh = {
  /** x, y, z relative to the tile's origin. */
  positions: Float32Array;
  /** Four a vertex: x, y, z times 127, and the material. */
  normals: Int8Array;
  /** One a vertex: the lane, signal or object, or 0. */
  keys: Uint32Array;
  indices: Uint16Array | Uint32Array;
};

export type LaneMesh = TileMesh & {
  /** Two a vertex: s, and the way across from the lane's right border (0) to its left (1). */
  coords: Float32Array;
};

/** Paint. Its `normals` point from the middle of a line to its edge, and are zero in a filled area. */
export type MarkMesh = TileMesh & {
  /** Two a vertex: the distance along the line, and its signed half width. */
  coords: Float32Array;
  /** Two a vertex: the length of a dash, and the period. A period of 0 is solid; a negative length is a dot. */
  dashes: Float32Array;
};

export type InstanceShape = 'arrow' | 'box' | 'cylinder' | 'crown' | 'plate' | 'stencil';

/** Copies of a shape that is one metre in each direction, centred on its z axis, and stands on z = 0. */
export type Instances = {
  shape: InstanceShape;
  /** Twelve each: the rows of a 3 by 4 matrix from the shape to the tile. */
  transforms: Float32Array;
  keys: Uint32Array;
  /** Two each: the material, and a number that is equal for plates and stencils that show the same picture. */
  looks: Uint16Array;
};

export type Tile = {
  origin: Point;
  lanes: LaneMesh;
  /** Kerb faces, and the asphalt that fills holes in junctions. */
  ground: TileMesh;
  marks: MarkMesh;
  objects: TileMesh;
  instances: Instances[];
};
