// The sky and the ground. They are drawn first and write no depth, so they hide nothing at any height.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  CustomBlending,
  DoubleSide,
  Mesh,
  NoBlending,
  type Object3D,
  OneFactor,
  type Scene,
  ShaderMaterial,
  SRGBColorSpace,
  type WebGLRenderTarget,
} from 'three';
import fragmentShader from '../../../../shaders/late/backdrop.frag.glsl';
import vertexShader from '../../../../shaders/late/backdrop.vert.glsl';
import type { LateHost } from '../../late-parts.ts';
import { lookOf } from '../look.ts';
import { COLUMNS, Skyline } from './skyline.ts';

/** The haze on the ground ends this many radians below the horizon. Low quality fills fewer pixels with it. */
const HAZE_DIPS = { high: 0.3, low: 0.05 };
/** The rings of the sphere lie at these angles to the horizon, closer where the colour changes faster. */
const GROUND_RINGS = [-Math.PI / 2, -0.9, -HAZE_DIPS.high, -0.2, -0.14, -0.09, -HAZE_DIPS.low, -0.02, -0.002];
const SKY_RINGS = [0, 0.03, 0.07, 0.12, 0.2, 0.32, 0.55, 1, Math.PI / 2];
const RINGS = [...GROUND_RINGS, ...SKY_RINGS];
const INDICES_IN_BAND = 6 * COLUMNS;
const RENDER_ORDER = -1000;

function sphere(): BufferGeometry {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [ring, angle] of RINGS.entries()) {
    for (let column = 0; column < COLUMNS; column++) {
      const own = ring * COLUMNS + column;
      const next = ring * COLUMNS + ((column + 1) % COLUMNS);
      positions.push(column, (2 * Math.PI * column) / COLUMNS, angle);
      if (ring) indices.push(own - COLUMNS, next - COLUMNS, next, own - COLUMNS, next, own);
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setIndex(indices);
}

function rootOf(object: Object3D): Object3D & Partial<Pick<Scene, 'background' | 'fog'>> {
  return object.parent ? rootOf(object.parent) : object;
}

export class Backdrop {
  readonly #host: LateHost;
  readonly #skyline: Skyline = new Skyline();
  readonly #zenith: Color = new Color();
  readonly #haze: Color = new Color();
  readonly #land: Color = new Color();
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;

  constructor(host: LateHost) {
    this.#host = host;
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines: { COLUMNS },
      uniforms: {
        skyline: { value: this.#skyline.angles },
        zenith: { value: this.#zenith },
        haze: { value: this.#haze },
        land: { value: this.#land },
        hazeDip: { value: 0 },
        isEncoded: { value: true },
        hasGround: { value: true },
      },
      side: DoubleSide,
      depthWrite: false,
      toneMapped: false,
      blending: NoBlending,
      blendSrcAlpha: OneFactor,
    });
    this.#mesh = new Mesh(sphere(), material);
    Object.assign(this.#mesh, { name: 'backdrop', frustumCulled: false, renderOrder: RENDER_ORDER });
    this.#mesh.raycast = (): void => {};
    this.#mesh.onBeforeRender = (renderer): void => {
      // three.js draws linear colours into any target but a headset's.
      const target: (WebGLRenderTarget & { isXRRenderTarget?: boolean }) | null = renderer.getRenderTarget();
      const space = target ? target.isXRRenderTarget && target.texture.colorSpace : renderer.outputColorSpace;
      material.uniforms.isEncoded.value = space === SRGBColorSpace;
    };
  }

  update(): void {
    const { style, placement, cells, viewpoint } = this.#host;
    const { geometry, material } = this.#mesh;
    const { background, fog, userData } = rootOf(placement.frame);
    // The element sets this flag when its page has chosen a background.
    if (!(style.sky || style.ground) || userData.isBackdropHidden) return void this.#mesh.removeFromParent();
    if (!this.#mesh.parent) placement.frame.add(this.#mesh);
    const { scenery } = lookOf(style);
    this.#zenith.set(scenery.sky);
    this.#haze.set(fog?.color ?? scenery.haze);
    this.#land.set(scenery.ground);
    this.#skyline.update(cells.nodes, viewpoint.eye);
    material.uniforms.hasGround.value = !!style.ground;
    const hazeDip = (material.uniforms.hazeDip.value = HAZE_DIPS[style.quality ?? 'high']);
    material.blending = style.ground ? NoBlending : CustomBlending;
    // A canvas that was cleared to the ground's colour needs only the haze, which spares most of its pixels.
    const isCleared = background instanceof Color && background.equals(this.#land);
    const needsLand = style.ground && !isCleared;
    material.depthTest = !isCleared;
    const first = needsLand ? 0 : RINGS.indexOf(-hazeDip);
    const last = (style.sky ? RINGS : GROUND_RINGS).length - 1;
    geometry.setDrawRange(first * INDICES_IN_BAND, (last - first) * INDICES_IN_BAND);
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
