// The ground is what Recast is given. It is triangles, each with an area, in Recast's frame: (x, z, -y), less an
// origin.
import { LanewayError } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import { offsetOf, usualOrigin } from '../surfaces/chunks.ts';
import { checkMesh, ZERO } from '../surfaces/user-mesh.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA } from './areas.ts';
import type { Recipe } from './settings.ts';
import type { NavTriangles } from './types.ts';
import type { Prism } from './volumes.ts';

export type Ground = {
  origin: Point;
  positions: Float32Array;
  indices: Uint32Array;
  areas: Uint8Array;
  /** These are the insides of objects, whose faces alone would leave a floor to walk on. */
  solids: Prism[];
  /** These are driving lanes that overlap a pavement, which is no safe place there. */
  driven: Prism[];
};
/** A piece is in the map's frame. `areas` is one area for all its triangles, or one for each. */
export type Piece = Pick<NavTriangles, 'positions' | 'indices'> & { origin: Point; areas: number | Uint8Array };

export const toRecast = ({ x, y, z }: Point, origin: Point): Triple => [x - origin.x, z - origin.z, origin.y - y];
export const fromRecast = ([x, y, z]: ArrayLike<number> & Iterable<number>, origin: Point): Point => ({
  x: origin.x + x,
  y: origin.y - z,
  z: origin.z + y,
});

export function allowedArea(area: number, { forbidsRoads }: Recipe): number {
  return forbidsRoads && (area === AREA.road || area === AREA.grass) ? AREA.none : area;
}

export function joinPieces(pieces: Piece[], origin: Point): Ground {
  const total = (name: 'positions' | 'indices'): number => pieces.reduce((sum, piece) => sum + piece[name].length, 0);
  const positions = new Float32Array(total('positions'));
  const indices = new Uint32Array(total('indices'));
  const areas = new Uint8Array(total('indices') / 3);
  let at = 0;
  let corner = 0;
  for (const piece of pieces) {
    const [dx, dy, dz] = offsetOf(piece.origin, origin);
    if (typeof piece.areas === 'number') areas.fill(piece.areas, corner / 3, (corner + piece.indices.length) / 3);
    else areas.set(piece.areas, corner / 3);
    for (const index of piece.indices) indices[corner++] = at / 3 + index;
    for (let i = 0; i < piece.positions.length; i += 3) {
      positions[at++] = piece.positions[i] + dx;
      positions[at++] = piece.positions[i + 2] + dz;
      positions[at++] = -(piece.positions[i + 1] + dy);
    }
  }
  return { origin, positions, indices, areas, solids: [], driven: [] };
}

export function groundOfTriangles(mesh: NavTriangles, recipe: Recipe): Ground {
  const bounds = checkMesh(mesh);
  const { positions, indices, areas } = mesh;
  const origin = mesh.origin ?? ZERO;
  if (areas && (areas.length !== indices.length / 3 || !areas.every?.((area) => area >= 0 && area <= AREA.grass)))
    throw new LanewayError(
      'invalid-mesh',
      `areas must have a number from 0 to 4 for each of ${indices.length / 3} triangles.`,
    );
  return joinPieces(
    [{ positions, indices, origin, areas: areas?.map((area) => allowedArea(area, recipe)) ?? AREA.pavement }],
    usualOrigin(bounds),
  );
}
