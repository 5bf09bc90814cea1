// Builds what needs no bundler: the element for a plain script tag, the tools' own files, and the template of an exported page.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build as rolldown } from 'rolldown';
import { runnerImport } from 'vite';
import { compileStyles, FOR_FLOOR, staticBlocksAsFields } from './compatibility/compile.mjs';
import { root } from './project.mjs';
import { trimmedThree } from './trim-three.mjs';

const dist = join(root, 'dist');
const TOOLS = join(root, 'web/app/tools');
/**
 * Before version 97, Chrome compiles wasm only under 'unsafe-eval', so an exported page's policy allows that. This adds a
 * second policy which takes it back, in browsers that have `findLast`: it came with the same version.
 */
const FORBID_EVAL = `if ([].findLast) document.head.appendChild(Object.assign(document.createElement('meta'), {
  httpEquiv: 'Content-Security-Policy', content: "script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:" }));`;
const LIBRARY = ['laneway.wasm', 'worker.js', 'basis', 'check-browser.js'];

/**
 * HTML would end the script at these tags, and would replace a NUL, which the minifier leaves in strings.
 * @param {string} code
 * @returns {{ script: string, hash: string }}
 */
function inline(code) {
  const script = code.replaceAll(/<(?=\/?script|!--)/gi, '\\x3C').replaceAll('\0', '\\x00');
  return { script, hash: createHash('sha256').update(script).digest('base64') };
}

/**
 * A tool that needs files of its own beside the app has a build.mjs, whose `buildFiles` gives their texts by name.
 * @returns {Promise<void>}
 */
export async function buildToolFiles() {
  for (const name of readdirSync(TOOLS)) {
    const script = join(TOOLS, name, 'build.mjs');
    if (!existsSync(script)) continue;
    const { buildFiles } = await import(pathToFileURL(script).href);
    for (const [file, text] of Object.entries(await buildFiles(inline))) writeFileSync(join(dist, 'app', file), text);
  }
}

/** @returns {Promise<void>} */
export async function buildCdn() {
  const dir = join(dist, 'cdn');
  await rolldown({
    cwd: root,
    input: { laneway: 'dist/lib/element.js', core: 'dist/lib/core.js', brand: 'dist/lib/brand.js' },
    platform: 'browser',
    transform: FOR_FLOOR,
    plugins: [
      trimmedThree('element'),
      staticBlocksAsFields,
      {
        name: 'transcoder beside the bundle',
        transform: (code, id) =>
          id.endsWith('KTX2Loader.js') ? code.replaceAll("'../libs/basis/", "'./basis/") : undefined,
      },
    ],
    output: {
      dir,
      minify: true,
      comments: { legal: true },
      // What the element always needs of three.js comes in one file.
      codeSplitting: { groups: [{ name: 'three', test: /three[\\/]src[\\/]/, tags: ['$initial'] }] },
    },
  });
  for (const name of LIBRARY) cpSync(join(dist, 'lib', name), join(dir, name), { recursive: true });
}

/**
 * three.js's own build needs Chrome 94, so the example with an import map gets one that is compiled for older browsers.
 * @returns {Promise<void>}
 */
export async function buildExampleThree() {
  await rolldown({
    cwd: root,
    input: { three: 'three', MapControls: 'three/addons/controls/MapControls.js' },
    transform: FOR_FLOOR,
    plugins: [staticBlocksAsFields],
    output: { dir: join(dist, 'example-three') },
  });
}

/**
 * Bundles the shell, and the tools that the registry puts in an exported page, as one script and one style sheet.
 * @returns {Promise<{ code: string, styles: string }>}
 */
async function bundlePage() {
  /** @type {{ module: typeof import('../web/app/tools/registry.ts') }} */
  const { module: registry } = await runnerImport(join(TOOLS, 'registry.ts'));
  const leftOut = registry.TOOLS.filter((tool) => !tool.inExportedPage).map(({ name }) => `./${name}/tool.ts`);
  const { output } = await rolldown({
    cwd: root,
    input: 'web/app/main.ts',
    tsconfig: false, // Without its paths, the package is the built one.
    external: leftOut,
    platform: 'browser',
    transform: FOR_FLOOR,
    plugins: [
      trimmedThree('app'),
      staticBlocksAsFields,
      {
        name: 'style sheets as empty modules that stay in the list',
        load: (id) => (id.endsWith('.css') ? { code: '', moduleType: 'js', moduleSideEffects: 'no-treeshake' } : null),
      },
    ],
    write: false,
    output: { codeSplitting: false, minify: true, comments: { legal: true } },
  });
  // The modules are listed in the order of their imports, which is also the order of the app's cascade.
  const sheets = output[0].moduleIds.filter((id) => id.endsWith('.css')).map((id) => readFileSync(id, 'utf8'));
  return { code: output[0].code, styles: compileStyles(sheets.join('')) };
}

/**
 * The library embeds its smaller wasm modules as base64 strings, which all begin with wasm's magic number. This gzips them
 * to about half their size, and starts the script with code that gives the strings back.
 * @param {string} code
 * @returns {string}
 */
function withGzippedModules(code) {
  /** @type {string[]} */
  const packed = [];
  const rest = code.replaceAll(/(["'`])(AGFzbQEAAAAB[\w+/=]+)\1/g, (_literal, _quote, base64) => {
    packed.push(gzipSync(Buffer.from(base64, 'base64')).toString('base64'));
    return `(lanewayModules[${packed.length - 1}])`;
  });
  return `const lanewayModules = await Promise.all(${JSON.stringify(packed)}.map(async (text) => {
    const gzipped = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
    const bytes = await new Response(gzipped.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
    return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));
  }));
  ${rest}`;
}

/**
 * The app's share panel fills in the link. The policy lets the page run its own script, and reach no network.
 * @returns {Promise<void>}
 */
export async function buildPageTemplate() {
  const { code, styles } = await bundlePage();
  const { script, hash } = inline(withGzippedModules(code));
  const read = (/** @type {string} */ path) => readFileSync(join(root, path));
  const check = inline(`${read('dist/lib/check-browser.js').toString()}\n${FORBID_EVAL}`);
  const files = { wasm: 'dist/lib/laneway.wasm', worker: 'dist/lib/worker.js', texture: 'dist/app/asphalt.ktx2' };
  const embedded = Object.entries(files).map(
    ([name, path]) =>
      `<script type="text/plain" id="laneway-${name}">${gzipSync(read(path)).toString('base64url')}</script>`,
  );
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'sha256-${check.hash}' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:; connect-src blob:; worker-src blob:`;
  const body = [
    ...embedded,
    `<script type="module">${script}</script>`,
    '<script type="text/plain" id="laneway-link"></script>',
  ];
  const page = read('web/app/index.html')
    .toString()
    .replaceAll('./icon.svg', `data:image/svg+xml;base64,${read('web/app/icon.svg').toString('base64')}`)
    .replace(/<script defer.*/, () => `<script data-whole-page>${check.script}</script>`)
    .replace(/<script type="module".*/, () => `<style>${styles}</style>`)
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n<title>`)
    .replace('</body>', () => `${body.join('\n')}\n</body>`);
  writeFileSync(join(dist, 'app/page-template.txt'), page);
}
