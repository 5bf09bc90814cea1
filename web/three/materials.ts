// The shader materials of one layer. They share their uniforms, so a change of theme or highlight uploads no buffer.
import {
  Color,
  DoubleSide,
  DynamicDrawUsage,
  FrontSide,
  type IUniform,
  NoBlending,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Uniform,
  UniformsGroup,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector4,
} from 'three';
import commonFragment from '../../shaders/common.frag.glsl';
import commonVertex from '../../shaders/common.vert.glsl';
import instanceFragment from '../../shaders/instance.frag.glsl';
import instanceVertex from '../../shaders/instance.vert.glsl';
import markFragment from '../../shaders/mark.frag.glsl';
import markVertex from '../../shaders/mark.vert.glsl';
import overlayFragment from '../../shaders/overlay.frag.glsl';
import overlayVertex from '../../shaders/overlay.vert.glsl';
import pickFragment from '../../shaders/pick.frag.glsl';
import ribbonVertex from '../../shaders/ribbon.vert.glsl';
import surfaceFragment from '../../shaders/surface.frag.glsl';
import surfaceVertex from '../../shaders/surface.vert.glsl';
import { ATLAS_PADDING } from './atlas.ts';
import { MATERIAL_NAMES } from './palette.ts';
import { TINT_COLUMNS } from './tints.ts';

export type Program = 'lanes' | 'ribbons' | 'ground' | 'objects' | 'marks' | 'solids' | 'plates' | 'stencils';
/** `lanes` sees through signals and objects. `height` keeps the lane that is nearest to a height. */
export type PickMode = 'lanes' | 'all' | 'height';

type Recipe = [vertex: string, fragment: string, parameters: ShaderMaterialParameters];

const PAINT: ShaderMaterialParameters = {
  side: DoubleSide,
  transparent: true,
  depthWrite: false,
  forceSinglePass: true,
};

const RECIPES: Record<Program, Recipe> = {
  lanes: [surfaceVertex, surfaceFragment, { side: DoubleSide, defines: { LANES: '' } }],
  ribbons: [ribbonVertex, surfaceFragment, { side: DoubleSide }],
  ground: [surfaceVertex, surfaceFragment, { side: DoubleSide }],
  objects: [surfaceVertex, surfaceFragment, { side: FrontSide }],
  marks: [markVertex, markFragment, PAINT],
  solids: [instanceVertex, instanceFragment, { side: FrontSide }],
  plates: [instanceVertex, instanceFragment, { side: DoubleSide, defines: { PLATE: '' } }],
  stencils: [instanceVertex, instanceFragment, { ...PAINT, defines: { STENCIL: '' } }],
};

const DEFINES: Record<string, number | string> = {
  TINT_COLUMNS: `${TINT_COLUMNS}u`,
  ATLAS_PADDING,
  MATERIAL_COUNT: MATERIAL_NAMES.length,
  ...Object.fromEntries(
    ['wall', 'roof', 'leaves', 'arrow'].map((name) => [`MATERIAL_${name.toUpperCase()}`, MATERIAL_NAMES.indexOf(name)]),
  ),
};

export class Materials {
  readonly uniforms: {
    palette: IUniform<Float32Array>;
    accent: IUniform<Color>;
    highlighted: IUniform<Uint32Array>;
    atlas: IUniform<Texture | null>;
    atlasColumns: IUniform<number>;
    tints: IUniform<Texture | null>;
    heightRange: IUniform<Vector2>;
  } = {
    palette: { value: new Float32Array(4 * MATERIAL_NAMES.length) },
    accent: { value: new Color() },
    highlighted: { value: new Uint32Array(2) },
    atlas: { value: null },
    atlasColumns: { value: 1 },
    tints: { value: null },
    heightRange: { value: new Vector2() },
  };
  readonly #made: Map<string, ShaderMaterial> = new Map();
  /** The block Frame in shaders/common.vert.glsl. */
  readonly #viewport: Vector4 = new Vector4(1000, 1);
  readonly #frame: UniformsGroup = new UniformsGroup()
    .setName('Frame')
    .setUsage(DynamicDrawUsage)
    .add(new Uniform(this.#viewport));

  setViewport(height: number, pixelRatio: number): void {
    this.#viewport.set(height, pixelRatio, 0, 0);
  }

  get(program: Program, pick?: PickMode): ShaderMaterial {
    const name = `laneway ${program} ${pick ?? 'colour'}`;
    let material = this.#made.get(name);
    if (material) return material;
    const [vertex, fragment, parameters] = RECIPES[program];
    const pickDefines = pick && { PICK: pick === 'all' ? 2 : 1, ...(pick === 'height' && { NEAREST_HEIGHT: '' }) };
    material = new ShaderMaterial({
      ...(pick ? { side: parameters.side, blending: NoBlending, toneMapped: false } : { ...parameters, fog: true }),
      name,
      uniformsGroups: pick ? [] : [this.#frame],
      vertexShader: commonVertex + vertex,
      fragmentShader: pick ? pickFragment : commonFragment + fragment,
      defines: { ...DEFINES, ...parameters.defines, ...pickDefines },
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.uniforms },
    });
    this.#made.set(name, material);
    return material;
  }

  /** The caller disposes it. */
  createOverlay(isMarker: boolean, uniforms: Record<string, IUniform>): ShaderMaterial {
    return new ShaderMaterial({
      ...PAINT,
      fog: true,
      uniformsGroups: [this.#frame],
      vertexShader: commonVertex + overlayVertex,
      fragmentShader: commonFragment + overlayFragment,
      defines: { ...DEFINES, ...(isMarker && { MARKER: '' }) },
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.uniforms, ...uniforms },
    });
  }

  dispose(): void {
    this.uniforms.tints.value?.dispose();
    for (const material of this.#made.values()) material.dispose();
    this.#made.clear();
    this.#frame.dispose();
    this.uniforms.atlas.value?.dispose();
  }
}
