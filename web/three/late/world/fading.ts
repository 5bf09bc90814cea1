// Fades the buildings that stand between the camera and the ego. The shaders leave them out of the opaque drawing, and
// they are drawn again, see-through. Picks and the images of depth and lane ids still meet them.
import { Box3, MathUtils, Mesh, type ShaderMaterial, Vector3 } from 'three';
import instanceFragment from '../../../../shaders/instance.frag.glsl';
import instanceVertex from '../../../../shaders/instance.vert.glsl';
import surfaceFragment from '../../../../shaders/surface.frag.glsl';
import surfaceVertex from '../../../../shaders/surface.vert.glsl';
import type { LateHost } from '../../late-parts.ts';
import type { Part } from '../../tile-view.ts';
import type { ShownTile } from './shading.ts';
import { type Wall, wallsOf } from './walls.ts';

const LEAST_OPACITY = 0.2;
/** A building starts to fade when the line of sight passes it at this many metres, so that it never pops. */
const MARGIN = 2;
/** The line of sight ends this many metres above the road. */
const EGO_HEIGHT = 0.7;
/** From nearer than this, in metres, the camera is inside the ego. */
const MIN_DISTANCE = 4;
/** They come after paint and vehicles, which show through them. */
const RENDER_ORDER = -0.12;

/** Gives the metres by which the line from the ego to the eye misses the wall. It is 0 if the wall hides the ego. */
export function clearance({ from, to, height }: Wall, ego: Vector3, eye: Vector3): number {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const x = (to.x - from.x) / length;
  const y = (to.y - from.y) / length;
  const [egoSide, eyeSide] = [ego, eye].map((point) => (point.x - from.x) * y - (point.y - from.y) * x);
  if (!(egoSide * eyeSide < 0)) return Infinity;
  const crossing = ego.clone().lerp(eye, egoSide / (egoSide - eyeSide));
  const along = (crossing.x - from.x) * x + (crossing.y - from.y) * y;
  const rise = crossing.z - from.z;
  return Math.hypot(Math.max(-along, along - length, 0), Math.max(-rise, rise - height, 0));
}

export class Fading {
  readonly #host: LateHost;
  readonly #opacities: Float32Array = new Float32Array(4);
  readonly #materials: Record<'solids' | 'objects', ShaderMaterial>;
  #meshes: Mesh[] = [];

  constructor(host: LateHost) {
    this.#host = host;
    const create = (vertex: string, fragment: string): ShaderMaterial =>
      host.materials.createOverlay(
        [vertex, fragment, { transparent: true, depthWrite: false, defines: { FADED: '', WALLS: '' } }],
        {
          opacities: { value: this.#opacities },
        },
      );
    this.#materials = {
      solids: create(instanceVertex, instanceFragment),
      objects: create(surfaceVertex, surfaceFragment),
    };
  }

  /** Gives the least clearance of each building that is in the way, by its key. */
  #inTheWay(shown: readonly ShownTile[], ego: Vector3): Map<number, number> {
    const { eye } = this.#host.viewpoint;
    const sight = new Box3().setFromPoints([ego, eye]).expandByScalar(MARGIN);
    const gaps = new Map<number, number>();
    for (const { view, box } of ego.distanceTo(eye) < MIN_DISTANCE ? [] : shown) {
      if (!box.intersectsBox(sight)) continue;
      const [from, to] = [ego, eye].map((point) => point.clone().sub(view.origin));
      for (const wall of wallsOf(view)) {
        const gap = wall.key ? clearance(wall, from, to) : Infinity;
        if (gap < (gaps.get(wall.key) ?? MARGIN)) gaps.set(wall.key, gap);
      }
    }
    return gaps;
  }

  #drawAgain({ mesh, program }: Part): void {
    const again = new Mesh(mesh.geometry, this.#materials[program === 'solids' ? 'solids' : 'objects']);
    Object.assign(again, { name: 'faded', frustumCulled: false, renderOrder: RENDER_ORDER, raycast: (): void => {} });
    mesh.add(again);
    again.updateMatrixWorld();
    this.#meshes.push(again);
  }

  #clear(): void {
    for (const mesh of this.#meshes) mesh.removeFromParent();
    this.#meshes = [];
    this.#host.materials.uniforms.faded.value.fill(0);
  }

  /** `ego` is in map coordinates. */
  update(shown: readonly ShownTile[], ego: Vector3 | undefined): void {
    const keys = this.#host.materials.uniforms.faded.value;
    this.#clear();
    if (!ego || !this.#host.style.objects) return;
    const gaps = [...this.#inTheWay(shown, ego.clone().setZ(ego.z + EGO_HEIGHT))].sort((a, b) => a[1] - b[1]);
    if (!gaps.length) return;
    for (const [index, [key, gap]] of gaps.slice(0, keys.length).entries()) {
      keys[index] = key;
      this.#opacities[index] = MathUtils.lerp(LEAST_OPACITY, 1, MathUtils.smoothstep(gap, 0.25 * MARGIN, MARGIN));
    }
    // A repeated building has one key, and its copies may stand in other tiles.
    const walls = shown.flatMap(({ view }) => wallsOf(view).filter(({ key }) => key && keys.includes(key)));
    for (const part of new Set(walls.map((wall) => wall.part))) this.#drawAgain(part);
  }

  dispose(): void {
    this.#clear();
    for (const material of Object.values(this.#materials)) material.dispose();
  }
}
