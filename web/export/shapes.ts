// The unit shapes as plain triangles, and their copies written out.
import { arrowOutlines } from '../core/arrows.ts';
import type { InstanceShape } from '../core/index.ts';
import type { Chunk, Copies, Geometry, Part } from './chunks.ts';

type Triple = [number, number, number];
/** Convex, and anticlockwise from its front. */
type Face = { position: Triple; normal: Triple }[];

const [SIDES, RINGS] = [10, 6];

const count = (length: number): number[] => Array.from({ length }, (_, i) => i);
const flat = (normal: Triple, corners: Triple[]): Face => corners.map((position) => ({ position, normal }));
const around = (side: number): [number, number] => [
  Math.cos((2 * Math.PI * side) / SIDES),
  Math.sin((2 * Math.PI * side) / SIDES),
];

function geometryOf(faces: Face[]): Geometry {
  const corners = faces.flat();
  let first = 0;
  const indices = faces.flatMap((face) => {
    const hub = first;
    first += face.length;
    return count(face.length - 2).flatMap((i) => [hub, hub + i + 1, hub + i + 2]);
  });
  return {
    positions: Float32Array.from(corners.flatMap(({ position }) => position)),
    normals: Float32Array.from(corners.flatMap(({ normal }) => normal)),
    uvs: Float32Array.from(
      corners.flatMap(({ position: [x, y, z], normal: [nx, ny, nz] }) =>
        Math.abs(nz) > 0.5 ? [x + 0.5, y + 0.5] : [(Math.abs(nx) > Math.abs(ny) ? y : x) + 0.5, 1 - z],
      ),
    ),
    indices: Uint32Array.from(indices),
  };
}

/** The face of the unit box on one side of an axis, `depth` from its middle. */
function boxFace(axis: number, side: number, depth: number): Face {
  const turned = (numbers: number[]): Triple => count(3).map((i) => numbers[(i + 3 - axis) % 3]) as Triple;
  const corners = count(4).map((i): Triple => {
    const [x, y, z] = turned([side * depth, side * (i === 1 || i === 2 ? 0.5 : -0.5), i < 2 ? -0.5 : 0.5]);
    return [x, y, z + 0.5];
  });
  return flat(turned([side, 0, 0]), corners);
}

function cylinder(): Face[] {
  const rim = (side: number, z: number): Face[number] => {
    const [x, y] = around(side);
    return { position: [x / 2, y / 2, z], normal: [x, y, 0] };
  };
  return [
    ...count(SIDES).map((i) => [rim(i, 0), rim(i + 1, 0), rim(i + 1, 1), rim(i, 1)]),
    flat(
      [0, 0, 1],
      count(SIDES).map((i) => rim(i, 1).position),
    ),
    flat(
      [0, 0, -1],
      count(SIDES).map((i) => rim(-i, 0).position),
    ),
  ];
}

function crown(): Face[] {
  const corner = (side: number, ring: number): Face[number] => {
    const [radius, z] = [Math.sin((Math.PI * ring) / RINGS), -Math.cos((Math.PI * ring) / RINGS)];
    const [x, y] = around(side).map((part) => part * radius);
    return { position: [x / 2, y / 2, (z + 1) / 2], normal: [x, y, z] };
  };
  return count(RINGS).flatMap((ring) =>
    count(SIDES).map((i) => [
      corner(i, ring),
      ...(ring ? [corner(i + 1, ring)] : []),
      corner(i + 1, ring + 1),
      ...(ring + 1 < RINGS ? [corner(i, ring + 1)] : []),
    ]),
  );
}

const made: Partial<Record<InstanceShape, Geometry>> = {};

/** For all but the flat shapes on the road. */
export function unitShape(shape: InstanceShape): Geometry {
  const faces = (): Face[] => {
    if (shape === 'cylinder') return cylinder();
    if (shape === 'crown') return crown();
    return count(shape === 'box' ? 6 : 2).map((i) => boxFace(i >> 1, i & 1 ? -1 : 1, shape === 'box' ? 0.5 : 0));
  };
  return (made[shape] ??= geometryOf(faces()));
}

export function arrowShape(directions: string, lift: number): Geometry {
  return geometryOf(
    arrowOutlines(directions).map((outline) => {
      const corners = outline.map(([right, back]): Triple => [-back / 100, -right / 100, lift]);
      const [[ax, ay], [bx, by], [cx, cy]] = corners;
      return flat([0, 0, 1], (bx - ax) * (cy - ay) > (by - ay) * (cx - ax) ? corners : corners.toReversed());
    }),
  );
}

/** The columns of a copy's matrix: its three axes, and its position. */
export function columnsOf(transforms: Float32Array, index: number): Triple[] {
  return count(4).map((i) => [
    transforms[12 * index + i],
    transforms[12 * index + 4 + i],
    transforms[12 * index + 8 + i],
  ]);
}

export function cross([ax, ay, az]: number[], [bx, by, bz]: number[]): Triple {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function dot(a: number[], b: number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Makes each vector one long. One without length points up. */
export function normalize(normals: Float32Array): Float32Array {
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2);
    for (let axis = 0; axis < 3; axis++) normals[i + axis] = length ? normals[i + axis] / length : Number(axis === 2);
  }
  return normals;
}

export function bake({ layer, material, color, transforms, keys }: Copies, shape: Geometry): Part {
  const [vertices, corners] = [shape.positions.length / 3, shape.indices.length];
  const part: Part = {
    layer,
    material,
    color,
    positions: new Float32Array(3 * vertices * keys.length),
    normals: new Float32Array(3 * vertices * keys.length),
    uvs: new Float32Array(2 * vertices * keys.length),
    keys: new Uint32Array(vertices * keys.length),
    indices: new Uint32Array(corners * keys.length),
  };
  for (let copy = 0, first = 0; copy < keys.length; copy++, first += vertices) {
    const [x, y, z, at] = columnsOf(transforms, copy);
    const [nx, ny, nz] = [cross(y, z), cross(z, x), cross(x, y)];
    const handedness = dot(nx, x) < 0 ? -1 : 1;
    for (let i = 0, { positions: p, normals: n } = shape; i < 3 * vertices; i += 3) {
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

/** The same chunk, with every copy written out. */
export function withoutCopies({ origin, parts, copies }: Chunk): Chunk {
  return { origin, parts: [...parts, ...copies.map((batch) => bake(batch, unitShape(batch.shape)))], copies: [] };
}
