// Writes the copies of a unit shape out as plain triangles.
import type { Chunk, Copies, Geometry, Part } from './chunks.ts';
import { picturedPlate, unitShape } from './shapes.ts';
import { cross, dot, normalize, type Triple } from './vectors.ts';

/** A copy's matrix has three rows of four numbers. */
export const MATRIX_COLUMNS = 4;
export const MATRIX_SIZE = 3 * MATRIX_COLUMNS;

/** Gives the columns of one copy's matrix, which are its three axes and then its position. */
export function columnsOf(transforms: Float32Array, index: number): Triple[] {
  return Array.from({ length: MATRIX_COLUMNS }, (_, column) => {
    const at = MATRIX_SIZE * index + column;
    return [transforms[at], transforms[at + MATRIX_COLUMNS], transforms[at + 2 * MATRIX_COLUMNS]];
  });
}

export function shapeOf({ shape, face }: Copies): Geometry {
  return face ? picturedPlate() : unitShape(shape);
}

/** Joins all copies of `shape` into one part. A mirrored copy's triangles are reversed, so that they still face out. */
export function writeOut({ layer, material, color, transforms, keys, face }: Copies, shape: Geometry): Part {
  const vertices = shape.positions.length / 3;
  const corners = shape.indices.length;
  const part: Part = {
    layer,
    material,
    color,
    face,
    positions: new Float32Array(3 * vertices * keys.length),
    normals: new Float32Array(3 * vertices * keys.length),
    uvs: new Float32Array(2 * vertices * keys.length),
    keys: new Uint32Array(vertices * keys.length),
    indices: new Uint32Array(corners * keys.length),
  };
  const { positions: p, normals: n } = shape;
  for (let copy = 0, first = 0; copy < keys.length; copy++, first += vertices) {
    const [x, y, z, at] = columnsOf(transforms, copy);
    // Normals are turned by the matrix's cofactors, which keeps them square to a stretched surface.
    const nx = cross(y, z);
    const ny = cross(z, x);
    const nz = cross(x, y);
    const handedness = dot(nx, x) < 0 ? -1 : 1;
    for (let i = 0; i < 3 * vertices; i += 3) {
      for (let axis = 0; axis < 3; axis++) {
        part.positions[3 * first + i + axis] = at[axis] + x[axis] * p[i] + y[axis] * p[i + 1] + z[axis] * p[i + 2];
        part.normals[3 * first + i + axis] = handedness * (nx[axis] * n[i] + ny[axis] * n[i + 1] + nz[axis] * n[i + 2]);
      }
    }
    part.uvs.set(shape.uvs, 2 * first);
    part.keys.fill(keys[copy], first, first + vertices);
    for (let i = 0; i < corners; i++)
      part.indices[copy * corners + i] = first + shape.indices[handedness > 0 ? i : corners - 1 - i];
  }
  normalize(part.normals);
  return part;
}

/** Gives the same chunk, with every copy written out. */
export function withoutCopies({ origin, parts, copies }: Chunk): Chunk {
  return { origin, parts: [...parts, ...copies.map((batch) => writeOut(batch, shapeOf(batch)))], copies: [] };
}
