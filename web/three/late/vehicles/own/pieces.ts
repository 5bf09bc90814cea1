// Takes a user's object apart into pieces of one material each, in the axes of a model.
import {
  Box3,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  Vector3,
} from 'three';
import type { ModelOptions } from '../../../types.ts';
import { checkTriangles } from './limits.ts';

/** Any material is read for whichever of these members it has. */
export type AnyMaterial = Material & Partial<Omit<MeshPhysicalMaterial, keyof Material>>;

/** `corners` has three indices into the mesh's geometry for each triangle. `matrix` leads to the model's axes. */
export type Piece = { mesh: Mesh; material: AnyMaterial; matrix: Matrix4; corners: Uint32Array; box: Box3 };

const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;

function vectorOf(axis: string): Vector3 {
  return new Vector3().setComponent('xyz'.indexOf(axis[1]), axis[0] === '+' ? 1 : -1);
}

/** Gives each material of a mesh with its stretch of the geometry's corners. */
function stretchesOf({ geometry, material }: Mesh): { material: AnyMaterial; start: number; end: number }[] {
  const { index, attributes, drawRange, groups } = geometry;
  const last = Math.min(index?.count ?? attributes.position?.count ?? 0, drawRange.start + drawRange.count);
  const all = Array.isArray(material)
    ? groups.map(({ start, count, materialIndex = 0 }) => ({
        material: material[materialIndex],
        start,
        end: start + count,
      }))
    : [{ material, start: 0, end: last }];
  return all
    .map((each) => ({ ...each, start: Math.max(each.start, drawRange.start), end: Math.min(each.end, last) }))
    .filter((each) => each.material?.visible && each.end - each.start >= 3);
}

/** Gives the place of each copy of a mesh within it. */
function copiesOf(mesh: Mesh & Partial<Pick<InstancedMesh, 'instanceMatrix'>>): Matrix4[] {
  const { instanceMatrix, count } = mesh;
  if (!instanceMatrix) return [new Matrix4()];
  return Array.from({ length: count }, (_, i) => new Matrix4().fromArray(instanceMatrix.array, 16 * i));
}

/** The object's own rotation and scale count, but not those of its parents. */
export function piecesOf(object: Object3D, { forward, up }: Required<ModelOptions>): Piece[] {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const toModel = new Matrix4()
    .makeBasis(vectorOf(forward), vectorOf(up).cross(vectorOf(forward)), vectorOf(up))
    .transpose();
  if (object.parent) toModel.multiply(object.parent.matrixWorld.clone().invert());
  const pieces: Piece[] = [];
  const point = new Vector3();
  let triangles = 0;
  object.traverseVisible((mesh): void => {
    if (!isMesh(mesh)) return;
    const { index } = mesh.geometry;
    for (const { material, start, end } of stretchesOf(mesh)) {
      const count = Math.floor((end - start) / 3);
      for (const copy of copiesOf(mesh)) {
        checkTriangles((triangles += count));
        const matrix = copy.premultiply(mesh.matrixWorld).premultiply(toModel);
        const corners = Uint32Array.from({ length: 3 * count }, (_, i) => index?.getX(start + i) ?? start + i);
        const box = new Box3();
        for (const corner of corners) box.expandByPoint(mesh.getVertexPosition(corner, point).applyMatrix4(matrix));
        pieces.push({ mesh, material, matrix, corners, box });
      }
    }
  });
  return pieces;
}
