// The halos of the lit lamps of traffic lights. All are one mesh, and its shader reads which lamps are lit.
import {
  BufferAttribute,
  Color,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type IUniform,
  Mesh,
  type ShaderMaterial,
  Vector3,
} from 'three';
import commonFragment from '../../../../shaders/common.frag.glsl';
import commonVertex from '../../../../shaders/common.vert.glsl';
import glowFragment from '../../../../shaders/late/glow.frag.glsl';
import glowVertex from '../../../../shaders/late/glow.vert.glsl';
import { MATERIAL_NAMES } from '../../../core/looks.ts';
import { LAMP_RADIUS } from '../../../signs/lights.ts';
import type { LateHost } from '../../late-parts.ts';
import type { Part } from '../../tile-view.ts';
import { lookOf } from '../look.ts';

const HOUSING = MATERIAL_NAMES.indexOf('housing');
/** A light that is less than this many times as high as wide has no yellow lamp, as in shaders/late/sign.vert.glsl. */
const THREE_LAMPS = 2.3;
/** Halos come after the actors, which they may cover. */
const RENDER_ORDER = 1;

/** `plates` are a tile's, and `origin` is that tile's. */
type Source = { plates: Part; origin: Vector3 };

export class Glow {
  readonly #host: LateHost;
  readonly #mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #uniforms: { glowColors: IUniform<Color[]>; glowOpacity: IUniform<number>; glowReach: IUniform<number> } = {
    glowColors: { value: [] },
    glowOpacity: { value: 0 },
    glowReach: { value: 0 },
  };
  #sources: Source[] = [];

  constructor(host: LateHost) {
    this.#host = host;
    const material = host.materials.createOverlay('line', this.#uniforms);
    Object.assign(material, { vertexShader: commonVertex + glowVertex, fragmentShader: commonFragment + glowFragment });
    this.#mesh = new Mesh(new InstancedBufferGeometry(), material);
    Object.assign(this.#mesh, { name: 'lamp glow', renderOrder: RENDER_ORDER });
    Object.assign(this.#mesh, { visible: false, frustumCulled: false, raycast: (): void => {} });
    host.placement.frame.add(this.#mesh);
    this.onStyle();
  }

  onStyle(): void {
    const { signalGlow, opacities, widths } = lookOf(this.#host.style);
    this.#uniforms.glowColors.value = Object.values(signalGlow).map((color) => new Color(color));
    this.#uniforms.glowOpacity.value = opacities.signalGlow;
    this.#uniforms.glowReach.value = widths.signalGlowScale;
  }

  /** Follows the tiles whose signs are drawn. */
  update(): void {
    const isWanted = (this.#host.style as { quality?: string }).quality !== 'low';
    const sources: Source[] = [];
    for (const { view } of isWanted ? this.#host.cells.nodes : []) {
      const plates =
        view?.group.visible && view.parts.find(({ program, mesh }) => program === 'plates' && mesh.visible);
      if (plates) sources.push({ plates, origin: view.origin });
    }
    const before = this.#sources;
    if (sources.length === before.length && sources.every(({ plates }, i) => plates === before[i].plates)) return;
    this.#sources = sources;
    this.#gather();
  }

  #gather(): void {
    const lamps: number[] = [];
    const fronts: number[] = [];
    const keys: number[] = [];
    const [first] = this.#sources;
    for (const { plates, origin } of this.#sources) {
      const { row0, row1, row2, looks, key } = plates.mesh.geometry.attributes;
      for (let i = 0; i < key.count; i++) {
        if (looks.getX(i) !== HOUSING) continue;
        const [front, side, up, foot] = [0, 1, 2, 3].map(
          (column) => new Vector3(...[row0, row1, row2].map((row) => row.getComponent(i, column))),
        );
        foot.add(origin).sub(first.origin);
        const colors = up.length() < THREE_LAMPS * side.length() ? [0, 2] : [0, 1, 2];
        for (const [place, color] of colors.entries()) {
          const middle = foot.clone().addScaledVector(up, 1 - (place + 0.5) / colors.length);
          lamps.push(...middle, LAMP_RADIUS * side.length());
          fronts.push(...front, color);
          keys.push(key.getX(i));
        }
      }
    }
    this.#mesh.geometry.dispose();
    this.#mesh.geometry = new InstancedBufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]), 3))
      .setAttribute('lamp', new InstancedBufferAttribute(new Float32Array(lamps), 4))
      .setAttribute('front', new InstancedBufferAttribute(new Float32Array(fronts), 4))
      .setAttribute('key', new InstancedBufferAttribute(new Uint32Array(keys), 1))
      .setIndex([0, 1, 2, 1, 3, 2]);
    this.#mesh.geometry.instanceCount = keys.length;
    this.#mesh.visible = keys.length > 0;
    if (first) this.#mesh.position.subVectors(first.origin, this.#host.placement.origin);
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }
}
