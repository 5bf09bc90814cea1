// Writes the parts of three.js with which the element's own copy fetches most shaders, and the code for environment maps
// and shadows, only when an object needs them.
// web/element/late-shaders.ts is the other half.

/** The name of the module that holds the shaders which are left out at first. */
export const LATE_SHADERS = 'lit-shaders';

/**
 * @param {string} source
 * @param {RegExp} pattern
 * @param {string} replacement
 * @returns {string}
 */
function replaced(source, pattern, replacement) {
  if (!source.match(pattern))
    throw new Error(`three.js no longer has ${pattern}, which scripts/late-shaders.mjs changes.`);
  return source.replace(pattern, replacement);
}

/**
 * @param {Record<string, string>} early
 * @returns {string} ShaderChunk.js, with the functions that tell when more chunks are needed and fetch them
 */
export const growingChunks = (early) => `
  export const ShaderChunk = ${JSON.stringify(early)};
  export const lateParts = {};
  let isWhole = false;
  let fetching;
  const complete = new WeakSet();
  const lacksChunk = (source) => [...source.matchAll(/#include +<(.*?)>/g)].some(([, name]) => !(name in ShaderChunk));
  export function lacksShaders(material) {
    if (isWhole || complete.has(material)) return false;
    const isChanged = Object.prototype.hasOwnProperty.call(material, 'onBeforeCompile');
    if (isChanged || material.envMap || !material.isShaderMaterial || lacksChunk(material.vertexShader + material.fragmentShader)) return true;
    complete.add(material);
    return false;
  }
  export const fetchShaders = () =>
    (fetching ??= import('${LATE_SHADERS}').then((late) => {
      Object.assign(ShaderChunk, late.default);
      Object.assign(lateParts, late);
      isWhole = true;
    }));`;

/** Added to the name of a file below, this gives the file itself and not its stand-in. */
export const WHOLE = '.whole.js';

/**
 * These stand in for their files until the late module is there, and then hand over to them.
 * @type {Record<string, string>}
 */
export const LATE_PARTS = {
  'renderers/shaders/DFGLUTData.js': `
    import { lateParts } from './ShaderChunk.js';
    export const getDFGLUT = () => lateParts.getDFGLUT();`,
  'renderers/webgl/WebGLEnvironments.js': `
    import { fetchShaders, lateParts } from '../shaders/ShaderChunk.js';
    export function WebGLEnvironments(renderer) {
      let whole;
      return {
        get(texture, ...rest) {
          if (!texture) return null;
          whole ??= lateParts.WebGLEnvironments?.(renderer);
          if (!whole) renderer.lateShaders = fetchShaders();
          return whole ? whole.get(texture, ...rest) : null;
        },
        dispose: () => whole?.dispose(),
      };
    }`,
  'renderers/webgl/WebGLShadowMap.js': `
    import { PCFShadowMap } from '../../constants.js';
    import { fetchShaders, lateParts } from '../shaders/ShaderChunk.js';
    export function WebGLShadowMap(renderer, ...rest) {
      Object.assign(this, { enabled: false, autoUpdate: true, needsUpdate: false, type: PCFShadowMap });
      this.render = (...frame) => {
        if (!this.enabled) return;
        if (!lateParts.WebGLShadowMap) return void (renderer.lateShaders = fetchShaders());
        const { render, ...settings } = this;
        lateParts.WebGLShadowMap.call(this, renderer, ...rest);
        Object.assign(this, settings).render(...frame);
      };
    }`,
};

/**
 * @param {Record<string, string>} chunks
 * @returns {string} the late module
 */
export const lateModule = (chunks) =>
  [
    ...Object.keys(LATE_PARTS).map((name) => `export * from './${name}${WHOLE}';`),
    `export default ${JSON.stringify(chunks)};`,
  ].join('\n');

/** @type {(source: string) => string} Makes ShaderLib.js look up its shaders only when they are used. */
export const lateShaderLib = (source) =>
  replaced(source, /(\w+Shader): (ShaderChunk\.\w+)/g, 'get $1() { return $2; }');

/** @type {(source: string) => string} Makes WebGLRenderer.js pass over what it cannot draw yet, and say so. */
export const patientRenderer = (source) =>
  `import { fetchShaders, lacksShaders } from './shaders/ShaderChunk.js';\n${replaced(
    source,
    /this\.renderBufferDirect = function.*\{/,
    '$& if (lacksShaders(material)) return void (_this.lateShaders = fetchShaders());',
  )}`;
