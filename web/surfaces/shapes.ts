// The unit shapes as plain triangles. Each is one metre in every direction, is centred on the z axis, and stands on z =
// 0.
import type { InstanceShape } from '../core/index.ts';
import { reversed } from '../core/portable.ts';
import { type Art, clockwise } from '../signs/art.ts';
import type { Geometry } from './chunks.ts';
import type { Triple } from './vectors.ts';

/** A face is convex, and its corners run anticlockwise as seen from its front. */
type Face = { position: Triple; normal: Triple }[];

/**
 * Round shapes have this many sides, and a tree's crown has this many rings from bottom to top. The limit on triangles
 * counts on the resulting numbers, in xodr/src/export/cost.c.
 */
const SIDES = 10;
const RINGS = 6;
const BOX_FACES = 6;
const PLATE_FACES = 2;
/** Art is drawn on a square of this size. */
const ART_UNITS = 100;
/** A sign's picture takes this share of its half of the texture, so that filtering does not mix the halves. */
export const PICTURE_SHARE = 0.94;

const count = (length: number): number[] => Array.from({ length }, (_, i) => i);
const flat = (normal: Triple, corners: Triple[]): Face => corners.map((position) => ({ position, normal }));
const around = (side: number): [number, number] => [
  Math.cos((2 * Math.PI * side) / SIDES),
  Math.sin((2 * Math.PI * side) / SIDES),
];

/** Cuts each face into a fan. Texture coordinates come from the plane that a corner's normal faces most. */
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

/** Gives the face of the unit box on one side of an axis, `depth` from its middle. */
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
    const radius = Math.sin((Math.PI * ring) / RINGS);
    const z = -Math.cos((Math.PI * ring) / RINGS);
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

/** Gives any shape but the flat ones on the road. The result is shared, and must not be changed. */
export function unitShape(shape: InstanceShape): Geometry {
  const faces = (): Face[] => {
    if (shape === 'cylinder') return cylinder();
    if (shape === 'crown') return crown();
    // A plate is the first two faces of a box that has no depth.
    const isBox = shape === 'box';
    return count(isBox ? BOX_FACES : PLATE_FACES).map((i) => boxFace(i >> 1, i & 1 ? -1 : 1, isBox ? 0.5 : 0));
  };
  return (made[shape] ??= geometryOf(faces()));
}

/** Gives the plate, with its front on the left half of a texture and its back on the right. */
export function picturedPlate(): Geometry {
  const plate = unitShape('plate');
  const uvs = count(plate.uvs.length / 2).flatMap((i) => {
    const [, y, z] = plate.positions.subarray(3 * i);
    const half = plate.normals[3 * i] > 0 ? 0 : 1;
    return [(half + 0.5 + PICTURE_SHARE * y) / 2, 0.5 + PICTURE_SHARE * (0.5 - z)];
  });
  return { ...plate, uvs: Float32Array.from(uvs) };
}

/** Gives a painted arrow or word that faces up, `lift` above z = 0. Its polygons must be convex. */
export function stencilShape(art: Art, lift: number): Geometry {
  return geometryOf(
    art
      .flatMap(({ polygons, text }) => (text ? [] : polygons))
      .map((polygon) =>
        flat(
          [0, 0, 1],
          reversed(clockwise(polygon)).map(([right, back]): Triple => [-back / ART_UNITS, -right / ART_UNITS, lift]),
        ),
      ),
  );
}
