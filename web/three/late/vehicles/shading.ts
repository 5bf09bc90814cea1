// Gives the actors' program its full shaders, and makes the other materials that share them.
import { Color, type IUniform, ShaderMaterial, Vector2 } from 'three';
import fragment from '../../../../shaders/late/vehicle.frag.glsl';
import vertex from '../../../../shaders/late/vehicle.vert.glsl';
import type { LayerLook } from '../../brand-types.ts';
import type { Materials } from '../../materials.ts';
import {
  BEAM,
  BEAM_METRES,
  HAS_COLOR,
  IS_STALE,
  JOINT_STEP,
  JOINTS,
  LAMPS,
  SHADOW,
  type Surface,
  TONES,
} from './model.ts';

/** This points to the sun in map coordinates, as SUN does in shaders/common.frag.glsl. */
export const SUN = [-0.38, -0.56, 0.736] as const;
/** A vehicle narrows towards its top, so its shadow is as long as that of a box with this share of its height. */
const CASTING_HEIGHT = 0.75;

const named = (prefix: string, values: [string, number][]): [string, number][] =>
  values.map(([name, value]) => [`${prefix}_${name.replaceAll(/[A-Z]/g, '_$&').toUpperCase()}`, value]);
const numbered = (names: readonly string[]): [string, number][] => names.map((name, index) => [name, index]);

const CONSTANTS = [
  ...named('TONE', [...numbered(TONES), ['shadow', SHADOW], ['beam', BEAM], ['count', TONES.length]]),
  ...named('JOINT', [...numbered(JOINTS), ['step', JOINT_STEP]]),
  ...named('LAMP', Object.entries(LAMPS)),
  ['HAS_COLOR', HAS_COLOR],
  ['IS_STALE', IS_STALE],
  ['LIT_STEP', TONES.indexOf('litHeadlamp') - TONES.indexOf('headlamp')],
  ['BEAM_METRES', BEAM_METRES.toFixed(1)],
  ['SHADOW_FALL', [SUN[0], SUN[1]].map((part) => (-CASTING_HEIGHT * part) / SUN[2]).join(', ')],
]
  .map(([name, value]) => `\n#define ${name} ${value}\n`)
  .join('');

const MATT = '#define MATT\n';

export class Shading {
  readonly #materials: Materials;
  readonly #tones: Float32Array = new Float32Array(3 * TONES.length);
  readonly #shadow: Vector2 = new Vector2();
  #isLow?: boolean;

  constructor(materials: Materials) {
    this.#materials = materials;
  }

  /** The stock models are matt in low quality. */
  setQuality(isLow: boolean): void {
    if (isLow === this.#isLow) return;
    const start = isLow ? CONSTANTS + MATT : CONSTANTS;
    this.#isLow = isLow;
    this.#materials.replace('actors', {
      vertex: start + vertex,
      fragment: start + fragment,
      uniforms: { vehicleTones: { value: this.#tones }, vehicleShadow: { value: this.#shadow } },
    });
  }

  get stock(): ShaderMaterial {
    return this.#materials.get('actors');
  }

  setLook({ vehicles, opacities }: LayerLook): void {
    for (const [tone, color] of Object.entries(vehicles))
      new Color(color).toArray(this.#tones, 3 * TONES.findIndex((name) => name === tone));
    this.#materials.uniforms.accent.value.toArray(this.#tones, 3 * TONES.indexOf('lead'));
    this.#shadow.set(opacities.vehicleShadow, opacities.vehicleCastShadow);
  }

  /** Unlike a clone, it shares the uniforms and their block. It is the same in any quality. */
  #variant(ownDefines: Record<string, string>, ownUniforms: Record<string, IUniform>): ShaderMaterial {
    const { vertexShader, fragmentShader, defines, uniforms, uniformsGroups } = this.stock;
    return new ShaderMaterial({
      vertexShader: vertexShader.replace(MATT, ''),
      fragmentShader: fragmentShader.replace(MATT, ''),
      uniformsGroups,
      defines: { ...defines, ...ownDefines },
      uniforms: { ...uniforms, ...ownUniforms },
      transparent: true,
      fog: true,
    });
  }

  /** The caller disposes of it. It runs the same program as the stock models. */
  createBeams(): ShaderMaterial {
    return Object.assign(this.#variant({}, {}), { depthWrite: false });
  }

  /** The caller disposes of it, and its copy of the texture goes with it. */
  createSurface({ picture, cutoff }: Surface): ShaderMaterial {
    const copy = picture?.clone() ?? null;
    const material = this.#variant({ OWN_MODEL: '' }, { picture: { value: copy }, cutoff: { value: cutoff } });
    material.addEventListener('dispose', (): void => copy?.dispose());
    return material;
  }
}
