// The public types of meshes.
import type { Point } from './position-types.ts';

/** These are the triangles of one part of a {@link Tile}, in arrays that a GPU can take as they are. */
export type TileMesh = {
  /** Each vertex has an x, a y and a z, relative to the tile's origin. */
  positions: Float32Array;
  /**
   * Each vertex has four bytes: its normal's x, y and z times 127, and the number of its material, which the manual
   * lists.
   */
  normals: Int8Array;
  /** Each vertex has the key of its lane, signal or object, or 0 for none. */
  keys: Uint32Array;
  /** Each triangle has the indices of three vertices. */
  indices: Uint16Array | Uint32Array;
};

/** This mesh holds the lanes' surfaces. Its triangles wind anticlockwise from above, and none mixes keys. */
export type LaneMesh = TileMesh & {
  /** Each vertex has two numbers: its s, and its way across from the lane's right border (0) to its left (1). */
  coords: Float32Array;
};

/** This mesh holds paint. Its `normals` point from the middle of a line to its edge, and are zero in a filled area. */
export type MarkMesh = TileMesh & {
  /** Each vertex has two numbers: its distance along the line, and the line's half width, signed by the side. */
  coords: Float32Array;
  /**
   * Each vertex has two numbers, by which a shader cuts the line: the length of a dash, and the period. A period of 0
   * means a solid line, and a negative length a dot.
   */
  dashes: Float32Array;
};

/**
 * An `arrow` shows the driving direction, a `crown` tops a tree, a `plate` is a sign, and a `stencil` is a painted
 * symbol.
 */
export type InstanceShape = 'arrow' | 'box' | 'cylinder' | 'crown' | 'plate' | 'stencil';

/** These are copies of a shape that is one metre in each direction, is centred on its z axis, and stands on z = 0. */
export type Instances = {
  shape: InstanceShape;
  /** Each copy has twelve numbers: the rows of a 3 by 4 matrix from the shape to the tile. */
  transforms: Float32Array;
  /** Each copy has the key of what it belongs to. */
  keys: Uint32Array;
  /**
   * Each copy has two numbers: its material, and one that is equal for plates and stencils that show the same picture.
   * On a box, a second number of 1 marks the head of a street lamp.
   */
  looks: Uint16Array;
};

/** A tile holds the meshes of one piece of a map. */
export type Tile = {
  /** All positions count from this point, so that floats stay exact even in a map that lies far from zero. */
  origin: Point;
  /** These are the lanes' surfaces. */
  lanes: LaneMesh;
  /** These are the kerbs' faces, and the asphalt that fills holes in junctions. */
  ground: TileMesh;
  /** These are road marks and other paint, as continuous ribbons. */
  marks: MarkMesh;
  /** These are outlined objects, continuous repeats, bridges and tunnels. */
  objects: TileMesh;
  /** These are the things that are copies of a simple shape, such as poles, trees and signs. */
  instances: Instances[];
};
