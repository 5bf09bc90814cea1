// Lights the lenses under the street lamps' heads, all in one draw call.
import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { LateHost } from '../../late-parts.ts';
import type { TileView } from '../../tile-view.ts';
import { lookOf } from '../look.ts';
import { lampHeadsOf } from './lamps.ts';

/** A lens is a shallow pyramid that hangs from its head. These are its corners in metres, with the tip last. */
const CORNERS = [0.3, 0, 0.03, 0, 0.3, 0.03, -0.3, 0, 0.03, 0, -0.3, 0.03, 0, 0, -0.2];
const TRIANGLES = [1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4, 0, 1, 2, 0, 2, 3];
/** The mesh keeps up to this many views that are no longer shown, so that cameras which take turns can share it. */
const MAX_EARLIER_VIEWS = 24;

/** The positions count from the first view's origin. */
function geometryOf(views: readonly TileView[]): BufferGeometry {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const view of views) {
    const shift = new Vector3().subVectors(view.origin, views[0].origin).toArray();
    const heads = lampHeadsOf(view);
    for (let at = 0; at < heads.length; at += 3) {
      indices.push(...TRIANGLES.map((corner) => positions.length / 3 + corner));
      positions.push(...CORNERS.map((value, i) => value + heads[at + (i % 3)] + shift[i % 3]));
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setIndex(indices);
}

export class Lenses {
  readonly #host: LateHost;
  readonly #mesh: Mesh<BufferGeometry, MeshBasicMaterial> = new Mesh(new BufferGeometry(), new MeshBasicMaterial());
  /** The mesh holds the lamps of these views. */
  #views: TileView[] = [];

  constructor(host: LateHost) {
    this.#host = host;
    Object.assign(this.#mesh, { name: 'lenses', frustumCulled: false, raycast: (): void => {} });
  }

  onStyle(): void {
    this.#mesh.material.color.set(lookOf(this.#host.style).scenery.lampLens ?? 0);
  }

  update(): void {
    const { cells, placement, style } = this.#host;
    const isLit = style.objects && style.quality !== 'low' && lookOf(style).scenery.lampLens !== null;
    const held = isLit ? cells.nodes.flatMap(({ view }) => (view && lampHeadsOf(view).length ? view : [])) : [];
    const shown = held.filter(({ group }) => group.visible);
    if (!shown.length) return void this.#mesh.removeFromParent();
    if (!shown.every((view) => this.#views.includes(view))) {
      const earlier = this.#views.filter((view) => held.includes(view) && !shown.includes(view));
      this.#views = [...shown, ...earlier.slice(0, MAX_EARLIER_VIEWS)];
      this.#mesh.geometry.dispose();
      this.#mesh.geometry = geometryOf(this.#views);
      this.#mesh.position.subVectors(shown[0].origin, placement.origin);
    }
    if (!this.#mesh.parent) placement.frame.add(this.#mesh);
    this.#mesh.updateMatrixWorld();
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
