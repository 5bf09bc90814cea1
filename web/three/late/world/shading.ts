// Shadows and lamplight. They are patches that are worked out once for each tile, and drawn in one call.
// They need no light, no shadow map and no second view of the scene, so they work with any camera in anyone's scene.
import { type Box3, type Camera, Color, CustomBlending, OneFactor, Vector4 } from 'three';
import fragment from '../../../../shaders/late/patch.frag.glsl';
import vertex from '../../../../shaders/late/patch.vert.glsl';
import { nextTask } from '../../../core/tasks.ts';
import type { LateHost } from '../../late-parts.ts';
import { PAINT } from '../../materials.ts';
import type { TileView } from '../../tile-view.ts';
import { lookOf } from '../look.ts';
import { addLamplight } from './lamplight.ts';
import { addObjectShadows } from './object-shadows.ts';
import { PATCH_KINDS, Patches, PatchMesh } from './patches.ts';
import { addRoadShadows } from './road-shadows.ts';
import { addWindows } from './windows.ts';

export type ShownTile = { view: TileView; box: Box3 };
type TilePatches = Record<'roads' | 'objects' | 'pools' | 'halos', Patches>;

/** Patches have faded out where a CSS pixel covers this many metres. */
const MAX_PIXEL = 1.6;
/** The nearest tiles have their patches, up to this many. Each is two triangles. */
const MAX_PATCHES = 14_000;
/** Patches are worked out between frames, for this long at a time. */
const SLICE_MS = 8;
/** Patches are drawn among the opaque things: after the roads that they fall on, and before all that stands on those. */
const ROAD_ORDER = -2;
const PATCH_ORDER = -1;
const HALO_ORDER = -0.15;

/** The other kinds of patch are shadows. */
const PAINTS: Partial<Record<string, 'verge' | 'lampPool' | 'lampHalo'>> = {
  verge: 'verge',
  pool: 'lampPool',
  halo: 'lampHalo',
};

const DEFINES = {
  MAX_PIXEL,
  KIND_COUNT: PATCH_KINDS.length,
  ...Object.fromEntries(PATCH_KINDS.map((kind, index) => [kind.toUpperCase(), index])),
};

export class Shading {
  /** This is the work on the tiles that the last view lacked. */
  busy?: Promise<void>;
  #isStopped: boolean = false;
  readonly #host: LateHost;
  readonly #paints: Vector4[] = PATCH_KINDS.map(() => new Vector4());
  readonly #tiles: WeakMap<TileView, TilePatches> = new WeakMap();
  readonly #ground: PatchMesh;
  readonly #halos: PatchMesh;

  constructor(host: LateHost) {
    this.#host = host;
    const create = (name: string, transparent: boolean, renderOrder: number): PatchMesh => {
      const parameters = {
        ...PAINT,
        transparent,
        blending: CustomBlending,
        blendSrcAlpha: OneFactor,
        defines: DEFINES,
      };
      const material = host.materials.createOverlay([vertex, fragment, parameters], {
        paints: { value: this.#paints },
      });
      return new PatchMesh(host.placement, material, name, renderOrder);
    };
    this.#ground = create('shadows', false, PATCH_ORDER);
    this.#halos = create('halos', true, HALO_ORDER);
  }

  onStyle(): void {
    const { style } = this.#host;
    const { scenery, opacities } = lookOf(style);
    for (const [index, kind] of PATCH_KINDS.entries()) {
      const name = PAINTS[kind] ?? 'shadow';
      const { r, g, b } = new Color(scenery[name]);
      this.#paints[index].set(r, g, b, kind === 'verge' && !style.ground ? 0 : opacities[name]);
    }
  }

  *#build(view: TileView): Generator<void> {
    const { map } = this.#host;
    const [roads, objects, pools, halos] = Array.from({ length: 4 }, () => new Patches(view.origin));
    addWindows(view);
    yield* addRoadShadows(roads, map, view);
    yield* addObjectShadows(objects, map, view);
    addLamplight(pools, halos, map, view);
    this.#tiles.set(view, { roads, objects, pools, halos });
    for (const { mesh, content } of view.parts)
      if (content === 'lanes' || content === 'ground') mesh.renderOrder = ROAD_ORDER;
  }

  /** Builds the tiles in short slices, and then asks for one frame. */
  async #buildAll(views: readonly TileView[]): Promise<void> {
    const { engine, onChange, onError } = this.#host;
    let deadline = 0;
    try {
      for (const view of views) {
        for (const steps = this.#build(view); ;) {
          if (performance.now() > deadline) {
            await nextTask();
            deadline = performance.now() + SLICE_MS;
          }
          if (this.#isStopped || engine.isDisposed) return;
          if (steps.next().done) break;
        }
      }
      onChange();
    } catch (error) {
      this.#isStopped = true; // It would only fail again.
      onError(error);
    } finally {
      this.busy = undefined;
    }
  }

  /** Gives the patches of the nearest tiles, and starts on those that have none yet. */
  #gather(shown: readonly ShownTile[]): TilePatches[] {
    const { viewpoint, engine } = this.#host;
    const near = shown.filter(({ box }) => viewpoint.pixelAt(box) < MAX_PIXEL);
    const tiles: TilePatches[] = [];
    const missing: TileView[] = [];
    let count = 0;
    near.sort((a, b) => a.box.distanceToPoint(viewpoint.eye) - b.box.distanceToPoint(viewpoint.eye));
    for (const { view } of near) {
      const tile = this.#tiles.get(view);
      count += tile ? tile.roads.count + tile.objects.count + 2 * tile.pools.count : 0;
      if (count > MAX_PATCHES && tiles.length) break;
      if (tile) tiles.push(tile);
      else missing.push(view);
    }
    if (missing.length && !this.#isStopped && !engine.isDisposed) this.busy ??= this.#buildAll(missing);
    return tiles;
  }

  update(camera: Camera, shown: readonly ShownTile[]): void {
    const { quality, objects } = this.#host.style;
    const { lampPool, lampHalo } = lookOf(this.#host.style).opacities;
    const tiles = quality === 'low' ? [] : this.#gather(shown);
    const furnished = objects ? tiles : [];
    const lit = lampPool || lampHalo ? furnished : [];
    this.#ground.show(camera, [
      ...tiles.map((tile) => tile.roads),
      ...furnished.map((tile) => tile.objects),
      ...lit.map((tile) => tile.pools),
    ]);
    this.#halos.show(
      camera,
      lit.map((tile) => tile.halos),
    );
  }

  dispose(): void {
    this.#isStopped = true;
    this.#ground.dispose();
    this.#halos.dispose();
  }
}
