// Shadows and lamplight. They are patches that are worked out once for each tile, and drawn in one call.
// They need no light, no shadow map and no second view of the scene, so they work with any camera in anyone's scene.
import { type Box3, type Camera, Color, CustomBlending, OneFactor, Vector4 } from 'three';
import fragment from '../../../../shaders/late/patch.frag.glsl';
import vertex from '../../../../shaders/late/patch.vert.glsl';
import { nextTask } from '../../../core/tasks.ts';
import type { LateHost } from '../../late-parts.ts';
import { PAINT } from '../../materials.ts';
import type { TileView } from '../../tile-view.ts';
import { WORLD_COLORS } from './colors.ts';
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
/** A frame starts on no further tile after this long. */
const SLICE_MS = 4;
/** Patches are drawn among the opaque things: after the roads that they fall on, and before all that stands on those. */
const ROAD_ORDER = -2;
const PATCH_ORDER = -1;
const HALO_ORDER = -0.15;

const DEFINES = {
  MAX_PIXEL,
  KIND_COUNT: PATCH_KINDS.length,
  ...Object.fromEntries(PATCH_KINDS.map((kind, index) => [kind.toUpperCase(), index])),
};

export class Shading {
  busy?: Promise<void>;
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
    const { theme, ground } = this.#host.style;
    const colors = WORLD_COLORS[theme];
    for (const [index, kind] of PATCH_KINDS.entries()) {
      const [color, opacity] = kind === 'verge' || kind === 'pool' || kind === 'halo' ? colors[kind] : colors.shadow;
      const { r, g, b } = new Color(color);
      this.#paints[index].set(r, g, b, kind === 'verge' && !ground ? 0 : opacity);
    }
  }

  #build(view: TileView): void {
    const { map } = this.#host;
    const [roads, objects, pools, halos] = Array.from({ length: 4 }, () => new Patches(view.origin));
    addWindows(view);
    addRoadShadows(roads, map, view);
    addObjectShadows(objects, map, view);
    addLamplight(pools, halos, map, view);
    this.#tiles.set(view, { roads, objects, pools, halos });
    for (const { mesh, content } of view.parts)
      if (content === 'lanes' || content === 'ground') mesh.renderOrder = ROAD_ORDER;
  }

  /** Gives the patches of the tiles that are near enough, as far as they are ready. */
  #gather(shown: readonly ShownTile[]): TilePatches[] {
    const { viewpoint, engine, onChange } = this.#host;
    const deadline = performance.now() + SLICE_MS;
    const near = shown.filter(({ box }) => viewpoint.pixelAt(box) < MAX_PIXEL);
    const tiles: TilePatches[] = [];
    let count = 0;
    near.sort((a, b) => a.box.distanceToPoint(viewpoint.eye) - b.box.distanceToPoint(viewpoint.eye));
    for (const { view } of engine.isDisposed ? [] : near) {
      if (!this.#tiles.has(view) && (!tiles.length || performance.now() < deadline)) this.#build(view);
      const tile = this.#tiles.get(view);
      if (!tile) this.busy ??= nextTask().then(onChange);
      else if ((count += tile.roads.count + tile.objects.count + 2 * tile.pools.count) > MAX_PATCHES && tiles.length)
        break;
      else tiles.push(tile);
    }
    return tiles;
  }

  update(camera: Camera, shown: readonly ShownTile[]): void {
    const { quality, objects, theme } = this.#host.style;
    this.busy = undefined;
    const tiles = quality === 'low' ? [] : this.#gather(shown);
    const furnished = objects ? tiles : [];
    const lit = WORLD_COLORS[theme].halo[1] ? furnished : [];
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
    this.#ground.dispose();
    this.#halos.dispose();
  }
}
