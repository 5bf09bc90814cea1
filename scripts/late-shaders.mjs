// Writes the parts of three.js with which the element's own copy fetches most shaders only when an object needs them.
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
  let isWhole = false;
  let fetching;
  const complete = new WeakSet();
  const lacksChunk = (source) => [...source.matchAll(/#include +<(.*?)>/g)].some(([, name]) => !(name in ShaderChunk));
  export function lacksShaders(material) {
    if (isWhole || complete.has(material)) return false;
    const isChanged = Object.prototype.hasOwnProperty.call(material, 'onBeforeCompile');
    if (isChanged || !material.isShaderMaterial || lacksChunk(material.vertexShader + material.fragmentShader)) return true;
    complete.add(material);
    return false;
  }
  export const fetchShaders = () =>
    (fetching ??= import('${LATE_SHADERS}').then((late) => {
      Object.assign(ShaderChunk, late.default);
      isWhole = true;
    }));`;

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
