// Second drawings of the ego and of what guides it, for where a bridge, a building or the ground hides the first.
import { Mesh, type ShaderMaterial } from 'three';

/**
 * Gives the mesh a child that draws the same geometry with a material from `createGhost`. Like any mesh without a
 * `program`, the child is left out of picks, and of the images of depth and lane ids.
 */
export function addGhost(mesh: Mesh, material: ShaderMaterial, renderOrder: number = mesh.renderOrder): void {
  const ghost = new Mesh(mesh.geometry, material);
  mesh.add(Object.assign(ghost, { name: 'ghost', frustumCulled: false, renderOrder, raycast: (): void => {} }));
}
