// Merges a user's object into one model that the actors' shaders can draw, with a group for each texture.
import { BackSide, Box3, Color, DoubleSide, Matrix3, type Object3D, Vector2, Vector3 } from 'three';
import type { ModelOptions } from '../../../types.ts';
import { type Level, type Model, roleOf, SHADOW, SHADOW_POINTS, SHADOW_TRIANGLES, type Surface } from '../model.ts';
import { coarsened } from './coarsen.ts';
import { invalidModel, MAX_GROUPS } from './limits.ts';
import { type AnyMaterial, type Piece, piecesOf } from './pieces.ts';
import { findWheels, toneOf, type Wheel } from './roles.ts';
import { Soup } from './soup.ts';

/** The coarser levels merge the vertices within cells, of which this many span the model. */
const CELLS = [48, 16, 6];
/** Glass that lets all light through is drawn with this opacity. */
const GLASS_OPACITY = 0.45;
/** Pictures of metalness and roughness are not read. Each is taken to have this value all over. */
const [USUAL_METALNESS, USUAL_ROUGHNESS] = [0.2, 0.6];
const BLENDED = -1;

function surfaceOf({ map, transparent, transmission, alphaTest }: AnyMaterial): Surface {
  return { picture: map ?? null, cutoff: transparent || transmission ? BLENDED : alphaTest };
}

/** Gives the material's colour and opacity, and the attribute `finish`. */
function looksOf(material: AnyMaterial): { tint: number[]; finish: number[] } {
  const { color = new Color(), emissive, emissiveIntensity = 1, emissiveMap, map, opacity } = material;
  const { metalness = 0, roughness = 1, metalnessMap, roughnessMap, transmission = 0 } = material;
  const emitted = emissive && !emissiveMap ? emissive.clone().multiplyScalar(emissiveIntensity) : new Color(0);
  const glow = Math.min(Math.max(...emitted), 1);
  const base = glow ? color.clone().lerp(emitted.multiplyScalar(1 / Math.max(...emitted)), glow) : color;
  return {
    tint: [...base, opacity * (1 - (1 - GLASS_OPACITY) * transmission)],
    finish: [
      metalness * (metalnessMap ? USUAL_METALNESS : 1),
      roughness * (roughnessMap ? USUAL_ROUGHNESS : 1),
      Number(!!map),
      'isMeshBasicMaterial' in material ? 1 : glow,
    ],
  };
}

/** Adds one side of a piece. The other side is a copy, so that picks see a sheet from behind as the picture does. */
function addSide(soup: Soup, piece: Piece, whole: Box3, wheel: Wheel | undefined, isBack: boolean): void {
  const { mesh, material, matrix, corners } = piece;
  const { map } = material;
  const { attributes } = mesh.geometry;
  const size = whole.getSize(new Vector3());
  const foot = whole.getCenter(new Vector3()).setZ(whole.min.z);
  const inBox = (point: Vector3): Vector3 => point.sub(foot).divide(size);
  const pointAt = (corner: number): Vector3 =>
    inBox(mesh.getVertexPosition(corner, new Vector3()).applyMatrix4(matrix));
  const normals = material.flatShading ? undefined : attributes.normal;
  const colors = material.vertexColors ? attributes.color : undefined;
  const uvs = map ? attributes[map.channel ? `uv${map.channel}` : 'uv'] : undefined;
  const turning = new Matrix3().getNormalMatrix(matrix);
  const { tint, finish } = looksOf(material);
  const role = [roleOf(toneOf(piece), wheel?.joint ?? 'fixed')];
  const pivot = [...(wheel ? inBox(wheel.pivot.clone()) : new Vector3()), size.x / size.z];
  const order = isBack === matrix.determinant() < 0 ? [0, 1, 2] : [0, 2, 1];
  const made = new Map<number, number>();
  if (map?.matrixAutoUpdate) map.updateMatrix();
  const add = (corner: number, face: number[]): number => {
    const normal = new Vector3();
    if (normals)
      normal
        .fromBufferAttribute(normals, corner)
        .applyMatrix3(turning)
        .multiply(size)
        .multiplyScalar(isBack ? -1 : 1);
    else {
      const [a, b, c] = face.map(pointAt);
      normal.crossVectors(b.sub(a), c.sub(a));
    }
    const uv = uvs && map ? new Vector2(uvs.getX(corner), uvs.getY(corner)).applyMatrix3(map.matrix) : [0, 0];
    return soup.addVertex({
      position: [...pointAt(corner)],
      normal: [...normal.normalize()],
      uv: [...uv],
      tint: colors ? tint.map((part, i) => part * (i < colors.itemSize ? colors.getComponent(corner, i) : 1)) : tint,
      role,
      pivot,
      finish,
    });
  };
  for (let at = 0; at < corners.length; at += 3) {
    const face = order.map((offset) => corners[at + offset]);
    for (const corner of face) {
      const index = made.get(corner) ?? add(corner, face);
      if (normals) made.set(corner, index);
      soup.indices.push(index);
    }
  }
}

/** Sorts the pieces into as few groups as can be, with the blended ones last. */
function groupsOf(pieces: readonly Piece[]): { surface: Surface; members: Piece[] }[] {
  const groups: { surface: Surface; members: Piece[] }[] = [];
  // A piece without a texture can join any group, so those with one come first.
  for (const piece of [...pieces].sort((a, b) => Number(!a.material.map) - Number(!b.material.map))) {
    const surface = surfaceOf(piece.material);
    const fits = ({ picture, cutoff }: Surface): boolean =>
      cutoff === surface.cutoff && (!surface.picture || picture === surface.picture);
    if (!groups.find((group) => fits(group.surface))?.members.push(piece)) groups.push({ surface, members: [piece] });
    if (groups.length > MAX_GROUPS) throw invalidModel(`It has more than ${MAX_GROUPS} colour textures.`);
  }
  return groups.sort((a, b) => Number(a.surface.cutoff === BLENDED) - Number(b.surface.cutoff === BLENDED));
}

export function bakeModel(object: Object3D, axes: Required<ModelOptions>): Model {
  const pieces = piecesOf(object, axes);
  if (!pieces.length) throw invalidModel('It has no triangles.');
  const whole = pieces.reduce((all, { box }) => all.union(box), new Box3());
  if (![...whole.getSize(new Vector3())].every((extent) => extent > 0 && extent < Infinity))
    throw invalidModel('It is flat, or has a position that is no number.');
  const wheels = findWheels(pieces, whole);
  const groups = groupsOf(pieces);
  const soup = new Soup();
  // The shadow comes first, so that the body is drawn over it.
  for (let at = 0; at < SHADOW_POINTS.length; at += 3)
    soup.addVertex({ position: SHADOW_POINTS.slice(at, at + 3), normal: [0, 0, 1], role: [SHADOW] });
  soup.indices.push(...SHADOW_TRIANGLES);
  for (const { members } of groups) {
    for (const piece of members) {
      const { side } = piece.material;
      if (side === BackSide || side === DoubleSide) addSide(soup, piece, whole, wheels.get(piece), true);
      if (side !== BackSide) addSide(soup, piece, whole, wheels.get(piece), false);
    }
    soup.endGroup();
  }
  const levels = [soup.finish()];
  return {
    level(index): Level {
      const geometry = (levels[index] ??= coarsened(levels[0], CELLS[index - 1]));
      return { geometry, start: 0, count: geometry.index?.count ?? 0 };
    },
    surfaces: groups.map(({ surface }) => surface),
  };
}
