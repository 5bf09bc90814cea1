// Draws a terrain with three.js, as GeoMipMap patches in one draw call.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Color,
  DataTexture,
  DynamicDrawUsage,
  Frustum,
  LinearFilter,
  LinearMipmapLinearFilter,
  LOD,
  Matrix4,
  Mesh,
  type Object3D,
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
import { oneOf, optional, positive } from '../../core/arguments.ts';
import { type Grid, gridOf } from '../terrain.ts';
import type { Terrain } from '../types.ts';

export type TerrainStyle = {
  theme?: 'light' | 'dark';
  /** How many pixels a patch may be off; 1.5 by default. */
  screenError?: number;
};

/** Its coordinates are the map's less the terrain's origin, with z up. It follows whichever camera renders it. */
export type TerrainObject = Object3D & { setStyle(style: TerrainStyle): void; dispose(): void };

const COLORS = {
  light: { lowland: '#c2d3b0', upland: '#e0dcc0', rock: '#c2b8a8' },
  dark: { lowland: '#22362f', upland: '#39443a', rock: '#40424a' },
};
/** Beyond this, the error that is allowed grows. */
const MAX_TRIANGLES = 1_000_000;
/** Times the error allowed. A stitched edge can be off by its neighbour's error as well as its own. */
const SINK = 2;
/** Rasterising alone moves a slope's depth by part of a pixel. */
const MIN_SINK_PIXELS = 2;
const MAX_CAMERAS = 4;
const MAX_TEXTURE_SIDE = 4097;
/** Heights that differ by less share one colour. */
const MIN_COLOR_RANGE = 60;

function normalTexture({ instance, exports, shape: { columns, rows } }: Grid): DataTexture {
  const room = instance.scratch(2 * columns * rows);
  exports.writeNormals(room);
  const stride = Math.ceil(Math.max(columns, rows) / MAX_TEXTURE_SIDE);
  const [width, height] = [Math.ceil(columns / stride), Math.ceil(rows / stride)];
  const [all, texels] = [new Uint16Array(instance.bytes.buffer, room, columns * rows), new Uint16Array(width * height)];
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

/** The renderer calls an LOD's `update` with each camera, before it uploads anything below it. */
class Patches extends LOD {
  readonly #terrain: Terrain;
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #views: Map<Camera, { levels: Uint8Array; geometry?: BufferGeometry; pixels: number }> = new Map();
  #screenError: number = 1.5;

  constructor(terrain: Terrain) {
    super();
    const { columns, rows, cellSize, bounds } = (this.#terrain = terrain);
    const range = Math.max(bounds.max.z - bounds.min.z, MIN_COLOR_RANGE);
    const values = {
      normals: normalTexture(gridOf(terrain)),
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
      new ShaderMaterial({ vertexShader, fragmentShader, uniforms, fog: true }),
    );
    this.#mesh.frustumCulled = false;
    this.#mesh.onBeforeRender = (renderer, _, camera): void => {
      const view = this.#views.get(camera);
      if (view)
        view.pixels =
          renderer.getCurrentViewport(new Vector4()).w / (renderer.getRenderTarget() ? 1 : renderer.getPixelRatio());
    };
    this.add(this.#mesh);
    this.setStyle({ theme: 'light' });
  }

  setStyle({ theme, screenError }: TerrainStyle): void {
    this.#screenError = positive('screenError', optional('screenError', screenError, this.#screenError));
    const colors = theme ? COLORS[oneOf('theme', theme, ['light', 'dark'])] : {};
    for (const [name, color] of Object.entries<string>(colors))
      (this.#mesh.material.uniforms[name].value as Color).set(color);
  }

  /** Sets the levels in wasm, and how far the shader sinks the ground. `pixels` is the viewport's height. */
  #choose({ instance, exports }: Grid, camera: Camera, pixels: number): void {
    const [eye, sink] = ['eye', 'sink'].map((name): unknown => this.#mesh.material.uniforms[name].value) as [
      Vector3,
      Vector2,
    ];
    const toView = new Matrix4().multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    const { planes } = new Frustum().setFromProjectionMatrix(
      camera.projectionMatrix.clone().multiply(toView),
      undefined,
      camera.reversedDepth,
    );
    const [{ elements }, scale] = [camera.projectionMatrix, toView.getMaxScaleOnAxis()];
    eye.setFromMatrixPosition(toView.invert());
    for (let error = (2 * this.#screenError) / (Math.abs(elements[5]) * Math.max(pixels, 1)); ; error *= 1.5) {
      const allowed = elements[15] ? [error / scale, 0] : [0, error];
      const view = [...eye, ...allowed, ...planes.flatMap(({ normal, constant }) => [...normal, constant])];
      const triangles = exports.choosePatches(instance.writeDoubles(view));
      if (triangles < 0) throw instance.failure();
      sink.fromArray(allowed).multiplyScalar(Math.max(SINK, MIN_SINK_PIXELS / this.#screenError));
      if (triangles <= MAX_TRIANGLES || !(error < 1e6)) return;
    }
  }

  override update(camera: Camera): void {
    if (!this.#mesh.visible) return; // a pass that draws only the map
    const grid = gridOf(this.#terrain);
    const view = this.#views.get(camera) ?? { levels: new Uint8Array(), pixels: 1000 };
    this.#views.delete(camera);
    if (this.#views.size >= MAX_CAMERAS) this.#forget([...this.#views.keys()][0]);
    this.#views.set(camera, view);
    this.#choose(grid, camera, view.pixels);
    const [levels] = grid.instance.readBlocks(grid.exports.patchBlocks());
    if (!view.geometry || levels.some((level, i) => level !== view.levels[i])) {
      view.levels = levels.slice();
      if (!grid.exports.meshPatches()) throw grid.instance.failure();
      const [, positions, indices] = grid.instance.readBlocks(grid.exports.patchBlocks());
      view.geometry = refilled(
        view.geometry,
        new Float32Array(positions.buffer, positions.byteOffset, positions.length / 4),
        new Uint32Array(indices.buffer, indices.byteOffset, indices.length / 4),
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
  }
}

/** Dispose of it before the terrain. */
export function createTerrainObject(terrain: Terrain, style: TerrainStyle = {}): TerrainObject {
  const object = new Patches(terrain);
  object.setStyle(style);
  return object;
}
