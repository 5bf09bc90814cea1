// Leaves the parts of three.js that nothing can reach out of the bundles that hold a copy of it. Tree shaking cannot,
// because the renderer refers to them all. dist/lib imports the user's own three.js, and is not trimmed.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ShaderChunk } from 'three';
import { compactShader } from './compact.mjs';
import {
  growingChunks,
  LATE_PARTS,
  LATE_SHADERS,
  lateModule,
  lateShaderLib,
  patientRenderer,
  WHOLE,
} from './late-shaders.mjs';
import { root } from './project.mjs';

/** The substitutes below were written against the callers in this version. */
const REVIEWED_VERSION = '0.188.0';
// The bundler names modules by their real paths, and node_modules may be a link.
const THREE = realpathSync(join(root, 'node_modules/three'));
const SOURCE = join(THREE, 'src');

/**
 * The element draws on the window's frames and into 8 bits, so it can neither enter WebXR nor use the HDR output pass.
 * Its background is a colour, which cannot be blurred.
 * @type {Record<string, string>}
 */
const UNUSED_BY_ELEMENT = {
  'renderers/webxr/WebXRManager.js': `
    import { EventDispatcher } from '../../core/EventDispatcher.js';
    export class WebXRManager extends EventDispatcher {
      enabled = false;
      isPresenting = false;
      getEnvironmentBlendMode() {}
      setAnimationLoop() {}
      dispose() {}
    }`,
  'renderers/webgl/WebGLOutput.js': refusing('WebGLOutput'),
  'extras/BackgroundBlurGenerator.js': refusing('BackgroundBlurGenerator'),
};

/**
 * The app draws with its own shaders, and with unlit meshes and lines. It has no lights, environment or morph targets.
 * @type {Record<string, string>}
 */
const UNUSED_BY_APP = {
  'lights/DirectionalLight.js': refusing('DirectionalLight'),
  'lights/HemisphereLight.js': refusing('HemisphereLight'),
  'renderers/webgl/WebGLEnvironments.js': `
    export function WebGLEnvironments() {
      return { get: (texture) => texture ?? null, dispose() {} };
    }`,
  // The renderer counts these lists for every program, and reads the rest only for lit materials.
  'renderers/webgl/WebGLLights.js': `
    export function WebGLLights() {
      const state = { version: 0, numSpotLightShadowsWithMaps: 0 };
      for (const kind of ['sun', 'directional', 'point', 'spot']) state[kind] = state[kind + 'ShadowMap'] = [];
      state.spotLightMap = state.rectArea = state.hemi = [];
      return { state, setup() {}, setupView() {} };
    }`,
  // The basic materials are given this table too, but only lit ones read it.
  'renderers/shaders/DFGLUTData.js': 'export const getDFGLUT = () => null;',
  'renderers/webgl/WebGLMorphtargets.js': `export function WebGLMorphtargets() { this.update = ${refusal('Morphing')}; }`,
  'renderers/webgl/WebGLShadowMap.js': `
    import { PCFShadowMap } from '../../constants.js';
    export class WebGLShadowMap {
      enabled = false;
      type = PCFShadowMap;
      render() {}
    }`,
};

/** The app reads no model files, so its bundles have a substitute for this loader, which needs most of three.js. */
const GLTF_LOADER = /[\\/]GLTFLoader\.js$/;

/** The app's bundles fail to build if they hold any other of three.js's materials, lights or objects. */
const APP_CLASSES =
  /^(Materials?|ShaderMaterial|MeshBasicMaterial|LineBasicMaterial|Group|LOD|Line|LineSegments|Mesh)\.js$/;
/** The renderer puts these chunks before every program. */
const COMMON_CHUNKS = ['colorspace_pars_fragment', 'tonemapping_pars_fragment'];
/** Both basic materials have these shaders. */
const BASIC_CHUNKS = ['meshbasic_vert', 'meshbasic_frag'];

/**
 * @param {string} what
 * @returns {string} the code of a function that throws
 */
function refusal(what) {
  return `function () { throw new Error('${what} is left out of this copy of three.js.'); }`;
}

/**
 * @param {string} name
 * @returns {string} the code of a module whose only export throws
 */
function refusing(name) {
  return `export const ${name} = ${refusal(name)};`;
}

/**
 * Finds the chunks that our own shaders and some others include, directly or through each other.
 * @param {string[]} others
 * @returns {Record<string, string>}
 */
function chunksWith(others) {
  const all = /** @type {Record<string, string>} */ (ShaderChunk);
  const own = ['shaders', 'web'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(glsl|ts)$/.test(name))
      .map((name) => readFileSync(join(root, folder, name), 'utf8')),
  );
  const included = (/** @type {string} */ text) => Array.from(text.matchAll(/#include <(\w+)>/g), ([, name]) => name);
  const names = new Set([...COMMON_CHUNKS, ...others, ...own.flatMap(included)]);
  for (const name of names) {
    if (!all[name]) throw new Error(`three.js has no shader chunk <${name}>.`);
    for (const inner of included(all[name])) names.add(inner);
  }
  return Object.fromEntries([...names].map((name) => [name, compactShader(all[name])]));
}

/**
 * The library of built-in programs, with only the one that the basic materials share.
 * @returns {string}
 */
function basicShaderLib() {
  const source = readFileSync(join(SOURCE, 'renderers/shaders/ShaderLib.js'), 'utf8');
  const basic = /^[^]*?^\tbasic: \{[^]*?^\t\}/m.exec(source)?.[0];
  if (!basic) throw new Error("three.js's ShaderLib no longer starts with `basic`.");
  return `${basic}};\nexport { ShaderLib };`;
}

/**
 * The code that sets materials' uniforms, without the branches for those materials that the app cannot hold.
 * @returns {string}
 */
function basicUniforms() {
  const source = readFileSync(join(SOURCE, 'renderers/webgl/WebGLMaterials.js'), 'utf8');
  return source.replaceAll(/material\.is(\w+Material)/g, (test, name) =>
    APP_CLASSES.test(`${name}.js`) ? test : 'false',
  );
}

/**
 * The source files lack the notice with which three.js's own build starts.
 * @param {string} code
 * @returns {string}
 */
function withLicence(code) {
  const build = readFileSync(join(THREE, 'build/three.module.js'), 'utf8');
  const notice = build.slice(0, build.indexOf('*/') + 2);
  return code.replace(/^export /m, `${notice}\nexport `);
}

/**
 * Bundles three.js from its source files, so that what only a tool needs is also fetched with that tool.
 *
 * `element` keeps every material, since a page may pass any object of its own three.js to `layer.addObject`. It
 * fetches their shaders when it first meets one.
 * @param {'element' | 'app'} user
 * @returns {import('rolldown').Plugin}
 */
export function trimmedThree(user) {
  const { version } = JSON.parse(readFileSync(join(THREE, 'package.json'), 'utf8'));
  if (version !== REVIEWED_VERSION)
    throw new Error(
      `scripts/trim-three.mjs was written for three.js ${REVIEWED_VERSION}, not ${version}. Check its substitutes against their callers, then change REVIEWED_VERSION.`,
    );
  const early = chunksWith(user === 'app' ? BASIC_CHUNKS : []);
  // three.js's own build has already dropped the comments from these texts, which a page's onBeforeCompile may search.
  const whole = Object.entries(ShaderChunk);
  const chunksWhere = (/** @type {boolean} */ isEarly) =>
    Object.fromEntries(whole.filter(([name]) => name in early === isEarly));
  const read = (/** @type {string} */ name) => readFileSync(join(SOURCE, name), 'utf8');
  const renderer = withLicence(read('renderers/WebGLRenderer.js'));
  /** @type {Record<string, string>} */
  const substitutes = {
    ...UNUSED_BY_ELEMENT,
    ...(user === 'app'
      ? {
          ...UNUSED_BY_APP,
          'renderers/shaders/ShaderLib.js': basicShaderLib(),
          'renderers/webgl/WebGLMaterials.js': basicUniforms(),
          'renderers/shaders/ShaderChunk.js': `export const ShaderChunk = ${JSON.stringify(early)};`,
          'renderers/WebGLRenderer.js': renderer,
        }
      : {
          ...LATE_PARTS,
          'renderers/shaders/ShaderLib.js': lateShaderLib(read('renderers/shaders/ShaderLib.js')),
          'renderers/shaders/ShaderChunk.js': growingChunks(chunksWhere(true)),
          'renderers/WebGLRenderer.js': patientRenderer(renderer),
        }),
  };
  const nameOf = (/** @type {string} */ id) => relative(SOURCE, id).replaceAll(sep, '/');
  return {
    name: 'trimmed three.js',
    resolveId: {
      order: 'pre',
      filter: { id: new RegExp(`^(three|${LATE_SHADERS}|.*${WHOLE})$`) },
      handler: (id) => join(SOURCE, { three: 'Three.js', [LATE_SHADERS]: `${id}.js` }[id] ?? id),
    },
    load: {
      filter: { id: [/three[\\/]src[\\/]/, GLTF_LOADER] },
      handler(id) {
        if (user === 'app' && GLTF_LOADER.test(id)) return refusing('GLTFLoader');
        if (nameOf(id) === `${LATE_SHADERS}.js`) return lateModule(chunksWhere(false));
        if (id.endsWith(WHOLE)) return read(nameOf(id).slice(0, -WHOLE.length));
        return substitutes[nameOf(id)];
      },
    },
    generateBundle(_options, bundle) {
      const held = Object.values(bundle)
        .flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []))
        .filter(([, module]) => module.renderedLength)
        .map(([id]) => nameOf(id));
      for (const name of Object.keys(substitutes))
        if (!held.includes(name)) this.error(`three.js no longer uses ${name}, which scripts/trim-three.mjs replaces.`);
      for (const name of user === 'app' ? held : []) {
        const [folder, file] = name.split('/');
        if (['materials', 'lights', 'objects'].includes(folder) && !APP_CLASSES.test(file) && !substitutes[name])
          this.error(`The app uses three.js's ${name}. Keep what that needs in scripts/trim-three.mjs.`);
      }
    },
  };
}
