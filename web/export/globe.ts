// Bends flat chunks onto the WGS84 ellipsoid. A rigid chunk would stand 8 cm off it a kilometre from its middle.
import type { Point } from '../core/index.ts';
import type { Georeference } from '../geo/index.ts';
import { ECCENTRICITY_SQUARED, EQUATOR_RADIUS, RADIANS } from '../geo/wgs84.ts';
import type { Chunk } from '../surfaces/chunks.ts';
import { MATRIX_COLUMNS, MATRIX_SIZE } from '../surfaces/copies.ts';
import { cross, dot } from '../surfaces/vectors.ts';

type Vector = number[];
/** These are right-handed unit axes and a position, in Earth-centred coordinates or in another such frame. */
export type Axes = { x: Vector; y: Vector; z: Vector; at: Vector };

/** The direction of the map's x axis on the globe is measured over this many metres. */
const BASELINE = 10;
/** A chunk's bend is sampled on a square grid with this many points a side. */
const GRID = 3;

const minus = (a: Vector, b: Vector): Vector => a.map((value, i) => value - b[i]);
const unit = (v: Vector): Vector => v.map((value) => value / Math.hypot(...v));
const along = ({ x, y, z }: Axes, v: Vector): Vector => [dot(v, x), dot(v, y), dot(v, z)];

function earthCentred(globe: Georeference, point: Point): { at: Vector; up: Vector } {
  const { lon, lat, alt = 0 } = globe.toLonLat(point);
  const sin = Math.sin(lat * RADIANS);
  const cos = Math.cos(lat * RADIANS);
  const up = [cos * Math.cos(lon * RADIANS), cos * Math.sin(lon * RADIANS), sin];
  const radius = EQUATOR_RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sin * sin);
  return { up, at: up.map((part, axis) => part * (alt + radius * (axis === 2 ? 1 - ECCENTRICITY_SQUARED : 1))) };
}

/** Gives the level frame at a point, with its x axis along the map's. */
export function axesAt(globe: Georeference, point: Point): Axes {
  const { at, up } = earthCentred(globe, point);
  const y = unit(cross(up, minus(earthCentred(globe, { ...point, x: point.x + BASELINE }).at, at)));
  return { x: cross(y, up), y, z: up, at };
}

export function relativeTo(parent: Axes, { x, y, z, at }: Axes): Axes {
  return { x: along(parent, x), y: along(parent, y), z: along(parent, z), at: along(parent, minus(at, parent.at)) };
}

/** Gives a 4 by 4 matrix, column by column. */
export function matrixOf({ x, y, z, at }: Axes): number[] {
  return [...x, 0, ...y, 0, ...z, 0, ...at, 1];
}

/**
 * Moves a chunk's vertices and copies to their true places in the level frame at its origin. Only nine points are
 * projected: the quadratic through them is within a millimetre for 3 km around.
 */
export function bend(globe: Georeference, { origin, parts, copies }: Chunk, reach: number): void {
  const axes = axesAt(globe, origin);
  const samples = [-1, 0, 1].flatMap((row) =>
    [-1, 0, 1].map((column) => {
      const { at, up } = earthCentred(globe, { x: origin.x + column * reach, y: origin.y + row * reach, z: origin.z });
      return [...along(axes, minus(at, axes.at)), ...along(axes, up)];
    }),
  );
  // These are Lagrange's weights for the samples at -1, 0 and 1.
  const weight = (index: number, share: number): number =>
    index === 1 ? 1 - share * share : (share * (share + index - 1)) / 2;
  const move = (numbers: Float32Array, first: number, stride: number): void => {
    const u = numbers[first] / reach;
    const v = numbers[first + stride] / reach;
    const height = numbers[first + 2 * stride];
    let x = 0;
    let y = 0;
    let z = 0;
    for (let i = 0; i < GRID * GRID; i++) {
      const share = weight(i % GRID, u) * weight(Math.floor(i / GRID), v);
      const sample = samples[i];
      x += share * (sample[0] + height * sample[3]);
      y += share * (sample[1] + height * sample[4]);
      z += share * (sample[2] + height * sample[5]);
    }
    numbers[first] = x;
    numbers[first + stride] = y;
    numbers[first + 2 * stride] = z;
  };
  for (const { positions } of parts) for (let i = 0; i < positions.length; i += 3) move(positions, i, 1);
  // A copy's position is the last column of its matrix.
  for (const { transforms } of copies)
    for (let i = MATRIX_COLUMNS - 1; i < transforms.length; i += MATRIX_SIZE) move(transforms, i, MATRIX_COLUMNS);
}
