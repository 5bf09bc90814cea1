// Draws a terrain with three.js, as GeoMipMap patches in one draw call.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  CustomBlending,
  DataTexture,
  DynamicDrawUsage,
  Frustum,
  LinearFilter,
  LinearMipmapLinearFilter,
  LOD,
  Matrix4,
  Mesh,
  type Object3D,
  OneFactor,
  RGFormat,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import fragmentShader from '../../../shaders/terrain.frag.glsl';
import vertexShader from '../../../shaders/terrain.vert.glsl';
import { having, oneOf, optional, optionsOf, positive } from '../../core/arguments.ts';
import { known, type Pointer } from '../../core/instance.ts';
import { nextTask, pacer } from '../../core/tasks.ts';
import * as c from '../boundary.generated.ts';
import { type Grid, gridOf } from '../terrain.ts';
import type { Terrain } from '../types.ts';
import { TERRAIN_COLORS, type TerrainColors } from './colors.ts';

/** A style says how a terrain is drawn. */
export type TerrainStyle = {
  theme?: 'light' | 'dark';
  /** The terrain takes its colours from what `resolveBrand` of `laneway/brand` gave. `null` removes it. */
  brand?: {
    readonly looks: Record<'light' | 'dark', { terrain: Record<'lowland' | 'upland' | 'rock', string> }>;
  } | null;
  /** A patch may be off by this many pixels, 1.5 by default. */
  screenError?: number;
};

/**
 * This object draws a terrain, in the detail that suits whichever camera renders it. Its coordinates are the map's less
 * the terrain's origin, with z up.
 */
export type TerrainObject = Object3D & { setStyle(style: TerrainStyle): void; dispose(): void };

/** While a view would need more triangles than this, the error that is allowed grows by this factor, up to this many metres. */
const MAX_TRIANGLES = 1_000_000;
const ERROR_GROWTH = 1.5;
const MAX_ERROR = 1e6;
/** The ground sinks by this many times the error allowed, since a stitched edge can be off by its neighbour's too. */
const SINK = 2;
/** Rasterising alone moves a slope's depth by part of a pixel. */
const MIN_SINK_PIXELS = 2;
const MAX_CAMERAS = 4;
const MAX_TEXTURE_SIDE = 4097;
/** Heights that differ by less share one colour. */
const MIN_COLOR_RANGE = 60;

function normalTexture(grid: Grid): DataTexture {
  const { wasm, terrain } = grid;
  const { columns, rows } = c.terrainGrid(wasm, grid);
  const bytes = wasm.scratch(2 * columns * rows);
  c.terrainNormals(wasm, { terrain, bytes });
  const stride = Math.ceil(Math.max(columns, rows) / MAX_TEXTURE_SIDE);
  const width = Math.ceil(columns / stride);
  const height = Math.ceil(rows / stride);
  const all = new Uint16Array(wasm.bytes.buffer, bytes, columns * rows);
  const texels = new Uint16Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) texels[y * width + x] = all[stride * (y * columns + x)];
  const texture = new DataTexture(new Uint8Array(texels.buffer), width, height, RGFormat);
  return Object.assign(texture, {
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** Gives a geometry that holds these. It is a new one, with room to spare, only if they do not fit. */
function refilled(old: BufferGeometry | undefined, positions: Float32Array, indices: Uint32Array): BufferGeometry {
  let geometry = old;
  if (
    !geometry?.index ||
    geometry.index.count < indices.length ||
    geometry.attributes.position.array.length < positions.length
  ) {
    old?.dispose();
    geometry = new BufferGeometry()
      .setAttribute(
        'position',
        new BufferAttribute(new Float32Array(2 * positions.length), 3).setUsage(DynamicDrawUsage),
      )
      .setIndex(new BufferAttribute(new Uint32Array(2 * indices.length), 1).setUsage(DynamicDrawUsage));
  }
  for (const [attribute, values] of [
    [geometry.attributes.position, positions],
    [geometry.index, indices],
  ] as [BufferAttribute, Float32Array][]) {
    attribute.array.set(values);
    attribute.addUpdateRange(0, values.length);
    attribute.needsUpdate = true;
  }
  geometry.setDrawRange(0, indices.length);
  return geometry;
}

type Measured = { wasm: c.Wasm; patches: Pointer<'xodr_patches'> };

/** The renderer calls an LOD's `update` with each camera, before it uploads anything below it. */
class Patches extends LOD {
  readonly #terrain: Terrain;
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #views: Map<Camera, { levels: Uint8Array; geometry?: BufferGeometry; pixels: number }> = new Map();
  #screenError: number = 1.5;
  #theme: 'light' | 'dark' = 'light';
  #brand: TerrainStyle['brand'];
  /** The patches in wasm, from the first frame on. */
  #measured: Measured | undefined;

  constructor(terrain: Terrain) {
    super();
    const grid = gridOf(terrain);
    const { columns, rows, cellSize, bounds } = (this.#terrain = terrain);
    const range = Math.max(bounds.max.z - bounds.min.z, MIN_COLOR_RANGE);
    const values = {
      normals: normalTexture(grid),
      grid: new Vector3(columns, rows, cellSize),
      heights: new Vector2(bounds.min.z, range),
      contours: range > 400 ? 50 : range > 120 ? 10 : 5,
      eye: new Vector3(),
      sink: new Vector2(),
      lowland: new Color(),
      upland: new Color(),
      rock: new Color(),
    };
    const uniforms = {
      ...UniformsUtils.clone(UniformsLib.fog),
      ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
    };
    this.#mesh = new Mesh(
      new BufferGeometry(),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms,
        fog: true,
        blending: CustomBlending,
        blendSrcAlpha: OneFactor,
      }),
    );
    this.#mesh.frustumCulled = false;
    this.#mesh.renderOrder = -2; // The map's shadows fall on what is drawn before them.
    this.#mesh.onBeforeRender = (renderer, _, camera): void => {
      const view = this.#views.get(camera);
      if (view)
        view.pixels =
          renderer.getCurrentViewport(new Vector4()).w / (renderer.getRenderTarget() ? 1 : renderer.getPixelRatio());
    };
    this.add(this.#mesh);
    this.userData.isTerrain = true; // A layer that holds a terrain leaves out its own embankments.
    this.setStyle({ theme: 'light' });
  }

  setStyle(style: TerrainStyle): void {
    const { theme, brand = this.#brand, screenError } = optionsOf(style, 'style');
    const nextTheme = theme ? oneOf('theme', theme, ['light', 'dark']) : this.#theme;
    if (brand) having('brand', brand, 'looks', 'one from laneway/brand');
    this.#screenError = positive('screenError', optional('screenError', screenError, this.#screenError));
    this.#theme = nextTheme;
    this.#brand = brand;
    const colors: TerrainColors = brand?.looks[nextTheme].terrain ?? TERRAIN_COLORS[nextTheme];
    for (const [name, color] of Object.entries<string>(colors))
      (this.#mesh.material.uniforms[name].value as Color).set(color);
  }

  /** Sets how far the shader sinks the ground, and returns a view of the patches' levels. `pixels` is the viewport's height. */
  #choose({ wasm, patches }: Measured, camera: Camera, pixels: number): Uint8Array {
    const eye = this.#mesh.material.uniforms.eye.value as Vector3;
    const sink = this.#mesh.material.uniforms.sink.value as Vector2;
    const toView = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    const frustum = new Frustum().setFromProjectionMatrix(
      camera.projectionMatrix.clone().multiply(toView),
      undefined,
      camera.reversedDepth,
    );
    const planes = frustum.planes.map(({ normal, constant }) => ({ normal, offset: constant }));
    const { elements } = camera.projectionMatrix;
    const isOrthographic = elements[15] !== 0;
    const scale = toView.getMaxScaleOnAxis();
    eye.setFromMatrixPosition(toView.invert());
    for (let error = (2 * this.#screenError) / (Math.abs(elements[5]) * Math.max(pixels, 1)); ; error *= ERROR_GROWTH) {
      const view = {
        eye,
        planes,
        error: isOrthographic ? error / scale : 0,
        errorPerMetre: isOrthographic ? 0 : error,
      };
      const { triangles, firstLevel, count } = c.patchesChoose(wasm, { patches, view });
      sink.set(view.error, view.errorPerMetre).multiplyScalar(Math.max(SINK, MIN_SINK_PIXELS / this.#screenError));
      if (triangles <= MAX_TRIANGLES || !(error < MAX_ERROR))
        return wasm.bytes.subarray(firstLevel, firstLevel + count);
    }
  }

  /** Measures the patches in short tasks, which the first frame would otherwise do at once. */
  async prepare(): Promise<void> {
    const { wasm, terrain } = gridOf(this.#terrain);
    const measured = (this.#measured ??= { wasm, patches: c.patchesCreate(wasm, { terrain }) });
    const pace = pacer();
    while (c.patchesPrepare(wasm, measured)) await pace();
  }

  override update(camera: Camera): void {
    if (!this.#mesh.visible) return; // a pass that draws only the map
    const { wasm, terrain } = gridOf(this.#terrain);
    const measured = (this.#measured ??= { wasm, patches: c.patchesCreate(wasm, { terrain }) });
    const view = this.#views.get(camera) ?? { levels: new Uint8Array(), pixels: 1000 };
    this.#views.delete(camera);
    if (this.#views.size >= MAX_CAMERAS) this.#forget([...this.#views.keys()][0]);
    this.#views.set(camera, view);
    const levels = this.#choose(measured, camera, view.pixels);
    if (!view.geometry || levels.some((level, i) => level !== view.levels[i])) {
      view.levels = levels.slice();
      const mesh = known(c.patchesMesh(wasm, measured));
      view.geometry = refilled(
        view.geometry,
        new Float32Array(wasm.bytes.buffer, mesh.positions, 3 * mesh.vertexCount),
        new Uint32Array(wasm.bytes.buffer, mesh.indices, mesh.indexCount),
      );
    }
    this.#mesh.geometry = view.geometry;
  }

  #forget(camera: Camera): void {
    this.#views.get(camera)?.geometry?.dispose();
    this.#views.delete(camera);
  }

  override dispose(): void {
    this.removeFromParent();
    for (const camera of this.#views.keys()) this.#forget(camera);
    (this.#mesh.material.uniforms.normals.value as DataTexture).dispose();
    this.#mesh.material.dispose();
    if (this.#measured) c.patchesFree(this.#measured.wasm, this.#measured);
    this.#measured = undefined;
  }
}

/** Makes a three.js object that draws the terrain. Dispose of it before the terrain. */
export function createTerrainObject(terrain: Terrain, style: TerrainStyle = {}): TerrainObject {
  const object = new Patches(terrain);
  object.setStyle(style);
  return object;
}

/** Makes the same object without holding up a page, and leaves little to do for its first frame. */
export async function createTerrainObjectInSteps(terrain: Terrain): Promise<TerrainObject> {
  await nextTask();
  const object = new Patches(terrain);
  await nextTask();
  await object.prepare();
  return object;
}
