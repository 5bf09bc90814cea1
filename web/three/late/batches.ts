// Draws the boxes, posts and trees of many tiles in one call for each shape. The tiles keep their own, for picks.
import { type BufferGeometry, type Camera, Mesh, type Vector3 } from 'three';
import { MATRIX_SIZE } from '../../core/tiles.ts';
import type { LateHost, LatePart } from '../late-parts.ts';
import { unitShape } from '../shapes.ts';
import { copiesOf } from '../tile-view.ts';

/** A batch is copied together anew whenever its tiles change, which fewer than this do not repay. */
const MIN_MEMBERS = 3;
/** A tile lies at most this many metres from its batch's origin, so that floats keep to a millimetre. */
const MAX_SHIFT = 8000;
/** Cameras that take turns each keep their batches, up to this many of them. */
const MAX_CAMERAS = 8;

/** `origin` is that of its tile. Its x and y are whole metres. */
type Member = { mesh: Mesh; origin: Vector3 };
type Batch = { members: Member[]; mesh: Mesh };

function joined(shape: BufferGeometry, members: Member[]): BufferGeometry {
  const count = members.reduce((sum, { mesh }) => sum + mesh.geometry.attributes.key.count, 0);
  const [matrices, keys, looks] = [
    new Float32Array(MATRIX_SIZE * count),
    new Uint32Array(count),
    new Int16Array(4 * count),
  ];
  let at = 0;
  for (const { mesh, origin } of members) {
    const own = mesh.geometry.attributes;
    const { x, y, z } = origin.clone().sub(members[0].origin);
    matrices.set(own.row0.array, MATRIX_SIZE * at);
    keys.set(own.key.array, at);
    // The shader varies colours by the place in the tile, so it adds x and y itself. The matrix ends with the height.
    for (let i = 0; i < own.key.count; i++, at++) {
      matrices[MATRIX_SIZE * at + MATRIX_SIZE - 1] += z;
      looks[4 * at] = own.looks.array[2 * i];
      looks[4 * at + 2] = x;
      looks[4 * at + 3] = y + 1;
    }
  }
  const geometry = copiesOf(shape, matrices, keys, looks);
  // The renderer sorts by the sphere, and would otherwise work out that of the unit shape.
  geometry.boundingSphere = members[0].mesh.geometry.boundingSphere;
  return geometry;
}

function drop({ mesh }: Batch): void {
  mesh.removeFromParent().geometry.dispose();
}

/** It must update after the other parts, since it hides meshes that they look for. */
export function createBatches({ cells, placement, materials }: LateHost): LatePart {
  // No two of these have the same number of corners.
  const shapes = new Map(
    (['box', 'cylinder', 'crown'] as const)
      .flatMap((name) => [unitShape(name, true), unitShape(name, false)])
      .map((shape) => [shape.index?.count, shape]),
  );
  const byCamera = new Map<Camera, Map<BufferGeometry, Batch>>();

  function membersByShape(): Map<BufferGeometry, Member[]> {
    const found = new Map<BufferGeometry, Member[]>();
    for (const { view } of cells.nodes) {
      if (!view?.group.visible) continue;
      for (const { program, content, mesh } of view.parts) {
        // One with children is drawn a second time, and a lobed crown starts later in its indices.
        const { index, drawRange } = mesh.geometry;
        if (program !== 'solids' || content !== 'objects' || !mesh.visible || mesh.children.length || drawRange.start)
          continue;
        const shape = shapes.get(Math.min(index?.count ?? 0, drawRange.count));
        const members = (shape && found.get(shape)) ?? [];
        if (!shape || members[0]?.origin.distanceTo(view.origin) > MAX_SHIFT) continue;
        members.push({ mesh, origin: view.origin });
        found.set(shape, members);
      }
    }
    return found;
  }

  function create(shape: BufferGeometry, members: Member[]): Batch {
    const mesh = new Mesh(joined(shape, members), materials.get('solids'));
    Object.assign(mesh, { name: 'objects', frustumCulled: false, raycast: (): void => {} });
    mesh.userData.program = 'solids';
    mesh.position.subVectors(members[0].origin, placement.origin);
    placement.frame.add(mesh);
    mesh.updateMatrixWorld();
    return { members, mesh };
  }

  function dispose(): void {
    for (const batches of byCamera.values()) for (const batch of batches.values()) drop(batch);
    byCamera.clear();
  }

  return {
    update(_renderer, camera): void {
      if (!byCamera.has(camera) && byCamera.size >= MAX_CAMERAS) dispose();
      for (const batches of byCamera.values()) for (const { mesh } of batches.values()) mesh.visible = false;
      const before = byCamera.get(camera);
      const batches = new Map<BufferGeometry, Batch>();
      for (const [shape, members] of membersByShape()) {
        if (members.length < MIN_MEMBERS) continue;
        const kept = before?.get(shape);
        const isSame =
          kept?.members.length === members.length && members.every(({ mesh }, i) => mesh === kept.members[i].mesh);
        const batch = isSame ? kept : create(shape, members);
        batch.mesh.visible = true;
        batches.set(shape, batch);
        for (const { mesh } of members) mesh.visible = false;
      }
      for (const [shape, batch] of before ?? []) if (batches.get(shape) !== batch) drop(batch);
      byCamera.set(camera, batches);
    },
    dispose,
  };
}
