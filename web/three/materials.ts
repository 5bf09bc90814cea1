// The shader materials of one layer. They share their uniforms, so a change of theme or highlight uploads no buffer.
import {
  Color,
  DoubleSide,
  DynamicDrawUsage,
  FrontSide,
  GreaterDepth,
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
  Vector3,
  Vector4,
} from 'three';
import actorFragment from '../../shaders/actor.frag.glsl';
import actorVertex from '../../shaders/actor.vert.glsl';
import commonFragment from '../../shaders/common.frag.glsl';
import commonVertex from '../../shaders/common.vert.glsl';
import instanceFragment from '../../shaders/instance.frag.glsl';
import instanceVertex from '../../shaders/instance.vert.glsl';
import markFragment from '../../shaders/mark.frag.glsl';
import markVertex from '../../shaders/mark.vert.glsl';
import overlayFragment from '../../shaders/overlay.frag.glsl';
import overlayVertex from '../../shaders/overlay.vert.glsl';
import pickFragment from '../../shaders/pick.frag.glsl';
import plateFragment from '../../shaders/plate.frag.glsl';
import plateVertex from '../../shaders/plate.vert.glsl';
import ribbonVertex from '../../shaders/ribbon.vert.glsl';
import surfaceFragment from '../../shaders/surface.frag.glsl';
import surfaceVertex from '../../shaders/surface.vert.glsl';
import { MATERIAL_NAMES } from '../core/looks.ts';
import { OUTLINE_PIXELS } from './palette.ts';
import { TINT_COLUMNS } from './tints.ts';
import type { SignalState } from './types.ts';

export type Program =
  | 'lanes'
  | 'ribbons'
  | 'ground'
  | 'objects'
  | 'marks'
  | 'solids'
  | 'plates'
  | 'stencils'
  | 'actors';
/**
 * `lanes` sees through signals and objects, and `height` keeps the lane that is nearest to a height. `all` sees
 * whatever has a key, and `selected` only the selection. `ids` and `depth` make images, in which everything hides.
 */
const PICK_MODES = ['lanes', 'height', 'all', 'selected', 'ids', 'depth'] as const;
export type PickMode = (typeof PICK_MODES)[number];

export type Recipe = [vertex: string, fragment: string, parameters: ShaderMaterialParameters];

/** These follow the common start of each stage. Picks use the vertex shader too. */
export type Shaders = { vertex: string; fragment?: string; uniforms?: Record<string, IUniform> };

export const PAINT: ShaderMaterialParameters = {
  side: DoubleSide,
  transparent: true,
  depthWrite: false,
  forceSinglePass: true,
};

const RECIPES: Record<Program, Recipe> = {
  lanes: [surfaceVertex, surfaceFragment, { side: DoubleSide, defines: { LANES: '' } }],
  ribbons: [ribbonVertex, surfaceFragment, { side: DoubleSide }],
  ground: [surfaceVertex, surfaceFragment, { side: DoubleSide }],
  objects: [surfaceVertex, surfaceFragment, { defines: { WALLS: '' } }],
  marks: [markVertex, markFragment, PAINT],
  solids: [instanceVertex, instanceFragment, {}],
  plates: [plateVertex, plateFragment, { side: DoubleSide }],
  actors: [actorVertex, actorFragment, { side: FrontSide, transparent: true }],
  stencils: [plateVertex, plateFragment, { ...PAINT, defines: { STENCIL: '' } }],
};

/** These are never picked, and each has uniforms of its own. */
const OVERLAYS = {
  line: [overlayVertex, overlayFragment, PAINT],
  marker: [overlayVertex, overlayFragment, { ...PAINT, defines: { MARKER: '' } }],
  ego: [actorVertex, actorFragment, { transparent: true, defines: { EGO: '' } }],
} satisfies Record<string, Recipe>;

/** This share of a cell of the atlas stays empty at each side, so that smaller mipmaps do not mix neighbours. */
export const ATLAS_PADDING = 0.06;

/** This many of the ego's lanes can glow. */
export const EGO_LANES = 8;

const DEFINES: Record<string, number | string> = {
  EGO_LANES,
  TINT_COLUMNS: `${TINT_COLUMNS}u`,
  ATLAS_PADDING,
  MATERIAL_COUNT: MATERIAL_NAMES.length,
  ...Object.fromEntries(PICK_MODES.map((mode, index) => [`PICK_${mode.toUpperCase()}`, index + 1])),
  ...Object.fromEntries(
    (['wall', 'roof', 'leaves', 'arrow', 'housing', 'rail', 'fill', 'walking', 'white'] as const).map((name) => [
      `MATERIAL_${name.toUpperCase()}`,
      MATERIAL_NAMES.indexOf(name),
    ]),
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
    egoLanes: IUniform<Uint32Array>;
    egoLaneSpans: IUniform<Float32Array>;
    glow: IUniform<Vector3>;
    faded: IUniform<Uint32Array>;
    glazing: IUniform<Color>;
    litWindow: IUniform<Color>;
    ego: IUniform<Vector3>;
    lamps: IUniform<Texture | null>;
    roadTexture: IUniform<Texture | null>;
    hasRoadTexture: IUniform<boolean>;
  } = {
    palette: { value: new Float32Array(4 * MATERIAL_NAMES.length) },
    accent: { value: new Color() },
    highlighted: { value: new Uint32Array(2) },
    atlas: { value: null },
    atlasColumns: { value: 1 },
    tints: { value: null },
    heightRange: { value: new Vector2() },
    egoLanes: { value: new Uint32Array(EGO_LANES) },
    egoLaneSpans: { value: new Float32Array(2 * EGO_LANES) },
    glow: { value: new Vector3(1, 1, 1e3) },
    faded: { value: new Uint32Array(4) },
    glazing: { value: new Color() },
    litWindow: { value: new Color() },
    ego: { value: new Vector3() },
    lamps: { value: null },
    roadTexture: { value: null },
    hasRoadTexture: { value: false },
  };
  readonly #made: Map<string, ShaderMaterial> = new Map();
  readonly #ghosts: Set<ShaderMaterial> = new Set();
  readonly #replaced: Map<Program, Shaders> = new Map();
  hasEgo: boolean = false;
  outlinePixels: number = OUTLINE_PIXELS;
  /** These are the lights' states by id, for the late part that shows them on the road. */
  signalStates: ReadonlyMap<string, SignalState> = new Map();
  /** The values of the block Frame in shaders/common.vert.glsl. */
  readonly frame: Vector4 = new Vector4(1000, 1, 1, 0);
  readonly #block: UniformsGroup = new UniformsGroup()
    .setName('Frame')
    .setUsage(DynamicDrawUsage)
    .add(new Uniform(this.frame));

  get(program: Program, pick?: PickMode): ShaderMaterial {
    const name = `laneway ${program} ${pick ?? 'colour'}`;
    let material = this.#made.get(name);
    if (material) return material;
    const parameters = RECIPES[program][2];
    const pickDefines = pick && { PICK: PICK_MODES.indexOf(pick) + 1 };
    material = new ShaderMaterial({
      ...(pick
        ? { side: parameters.side ?? FrontSide, blending: NoBlending, toneMapped: false }
        : { ...parameters, fog: true }),
      name,
      uniformsGroups: [this.#block],
      userData: { program, pick },
      defines: { ...DEFINES, ...parameters.defines, ...pickDefines },
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.uniforms },
    });
    this.#setShaders(material, program, pick);
    this.#made.set(name, material);
    return material;
  }

  #setShaders(material: ShaderMaterial, program: Program, pick: PickMode | undefined): void {
    const {
      vertex = RECIPES[program][0],
      fragment = RECIPES[program][1],
      uniforms,
    } = this.#replaced.get(program) ?? {};
    Object.assign(material.uniforms, uniforms);
    material.vertexShader = commonVertex + vertex;
    material.fragmentShader = pick ? pickFragment : commonFragment + fragment;
    material.needsUpdate = true;
  }

  /** Gives a program other shaders, in the materials that exist and in those to come. */
  replace(program: Program, shaders: Shaders): void {
    this.#replaced.set(program, shaders);
    for (const material of this.#made.values())
      if (material.userData.program === program)
        this.#setShaders(material, program, material.userData.pick as PickMode);
  }

  /** The caller disposes it. */
  createOverlay(name: keyof typeof OVERLAYS | Recipe, uniforms: Record<string, IUniform>): ShaderMaterial {
    const [vertex, fragment, parameters]: Recipe = typeof name === 'string' ? OVERLAYS[name] : name;
    return new ShaderMaterial({
      ...parameters,
      fog: true,
      uniformsGroups: [this.#block],
      vertexShader: commonVertex + vertex,
      fragmentShader: commonFragment + fragment,
      defines: { ...DEFINES, ...parameters.defines },
      uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...this.uniforms, ...uniforms },
    });
  }

  /** The caller disposes it. It draws only where something is in front, and only while there is an ego. */
  createGhost(name: keyof typeof OVERLAYS | Recipe, uniforms: Record<string, IUniform>): ShaderMaterial {
    const material = Object.assign(this.createOverlay(name, uniforms), { depthFunc: GreaterDepth, depthWrite: false });
    material.defines.GHOST = '';
    material.visible = this.hasEgo;
    this.#ghosts.add(material);
    material.addEventListener('dispose', (): void => void this.#ghosts.delete(material));
    return material;
  }

  /** Takes the ego's place in the layer, near which ghosts show. */
  setEgo(place: Vector3 | undefined): void {
    this.hasEgo = !!place;
    if (place) this.uniforms.ego.value.copy(place);
    for (const ghost of this.#ghosts) ghost.visible = this.hasEgo;
  }

  dispose(): void {
    this.uniforms.tints.value?.dispose();
    for (const material of this.#made.values()) material.dispose();
    this.#made.clear();
    this.#block.dispose();
    this.uniforms.lamps.value?.dispose();
  }
}
