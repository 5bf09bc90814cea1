// Builds dist/: the library, its declarations, and the static app.
import { chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as rolldown } from 'rolldown';
import { build as vite } from 'vite';
import { asphalt } from './asphalt.mjs';
import { compactText } from './compact.mjs';
import { browserCheck, FOR_FLOOR, mendedPackages, staticBlocksAsFields } from './compatibility/compile.mjs';
import { TARGETS } from './compatibility/floor.mjs';
import { buildCdn, buildExampleThree, buildPageTemplate, buildToolFiles } from './pages.mjs';
import { bin, root } from './project.mjs';
import { buildWasm } from './toolchain/build-wasm.mjs';
import { fingerprint } from './toolchain/cache.mjs';
import { capture, say } from './toolchain/shell.mjs';
import { trimmedThree } from './trim-three.mjs';

const dist = join(root, 'dist');
const ENTRY_POINTS = [
  'core',
  'geo',
  'geometry',
  'document',
  'sim',
  'scenario',
  'recording',
  'export',
  'nav',
  'terrain',
  'terrain/three',
  'three',
  'brand',
  'element',
  'maplibre',
  'cli',
];
/** `laneway run` starts these scripts in processes and threads of their own. */
const COMMAND_SCRIPTS = {
  'cli-demos': 'web/cli/running/demo-process.ts',
  'cli-scenarios': 'web/cli/running/scenario-process.ts',
  'cli-controller': 'web/cli/running/controller-thread.ts',
};
const EMBEDDED = 'laneway:wasm/';
const BUILD = 'laneway:build';

/**
 * Lets a script import a wasm module as base64.
 * @param {string} wasm the folder of the modules
 * @returns {import('rolldown').Plugin}
 */
function embeddedModules(wasm) {
  return {
    name: 'embedded modules',
    resolveId: (id) => (id.startsWith(EMBEDDED) ? id : undefined),
    load: (id) =>
      id.startsWith(EMBEDDED)
        ? `export default '${readFileSync(join(wasm, `${id.slice(EMBEDDED.length)}.wasm`), 'base64')}';`
        : undefined,
  };
}

/**
 * Lets the cache import a fingerprint of all that decides what a file compiles to.
 * @param {string} wasm the folder of the modules
 * @returns {import('rolldown').Plugin}
 */
function buildFingerprint(wasm) {
  const core = join(root, 'web/core');
  const sources = readdirSync(core, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const files = [join(wasm, 'laneway.wasm'), ...sources.toSorted().map((name) => join(core, name))];
  return {
    name: 'fingerprint of the build',
    resolveId: (id) => (id === BUILD ? id : undefined),
    load: (id) =>
      id === BUILD ? `export default '${fingerprint(...files.map((path) => readFileSync(path)))}';` : undefined,
  };
}

/**
 * Builds the XML writer for the sample town's generator. It is not part of the package.
 * @param {string} wasm the folder of the modules
 * @returns {Promise<void>}
 */
async function buildTools(wasm) {
  await rolldown({
    cwd: root,
    input: { 'write-xml': 'web/xml/write.ts' },
    plugins: [embeddedModules(wasm)],
    output: { dir: join(dist, 'tools') },
  });
}

/**
 * Vite's library mode would inline the wasm and rewrite the worker's URL. Rolldown leaves both for the user's bundler.
 * @param {string} wasm the folder of the modules
 * @returns {Promise<void>}
 */
async function buildLibrary(wasm) {
  const dir = join(dist, 'lib');
  await rolldown({
    cwd: root,
    input: {
      ...Object.fromEntries(ENTRY_POINTS.map((name) => [name.replace('/', '-'), `web/${name}/index.ts`])),
      ...COMMAND_SCRIPTS,
    },
    // The other libraries are bundled, so that an import map needs only three.js, unless it reads traces or height files.
    external: /^(node:|three($|\/)|papaparse$|geotiff$|fast-png$)/,
    resolve: { mainFields: ['module', 'main'] },
    platform: 'neutral',
    plugins: [embeddedModules(wasm), buildFingerprint(wasm), compactText, mendedPackages, staticBlocksAsFields],
    transform: FOR_FLOOR,
    moduleTypes: { '.glsl': 'text', '.css': 'text', '.html': 'text' },
    output: { dir, chunkFileNames: 'shared-[hash].js' },
  });
  await rolldown({
    cwd: root,
    input: 'web/core/worker.ts',
    transform: FOR_FLOOR,
    output: { dir, format: 'iife', minify: true },
  });
  await rolldown({
    cwd: root,
    input: 'web/nav/nav-worker.ts',
    transform: { ...FOR_FLOOR, define: { 'import.meta.url': 'location.href' } }, // Recast reads it, but has its wasm embedded
    output: { dir, format: 'iife', minify: true, codeSplitting: false },
  });
  writeFileSync(join(dir, 'check-browser.js'), await browserCheck());
  chmodSync(join(dir, 'cli.js'), 0o755);
  copyFileSync(join(wasm, 'laneway.wasm'), join(dir, 'laneway.wasm'));
  cpSync(join(root, 'node_modules/three/examples/jsm/libs/basis'), join(dir, 'basis'), {
    recursive: true,
    filter: (path) => !path.endsWith('.md'),
  });
}

/** Declarations name their neighbours as .js, which every setting of a user's tsc resolves. */
function buildDeclarations() {
  capture(bin('tsc'), ['--project', 'tsconfig.types.json'], { cwd: root });
  for (const name of readdirSync(join(dist, 'types'), { recursive: true, encoding: 'utf8' })) {
    const path = join(dist, 'types', name);
    if (name.endsWith('.d.ts'))
      writeFileSync(path, readFileSync(path, 'utf8').replaceAll(/(['"]\.[^'"]*)\.ts(['"])/g, '$1.js$2'));
  }
}

/**
 * Vite leaves the page's comments and indentation, which count towards the first download.
 * @type {import('vite').Plugin}
 */
const compactPage = {
  name: 'compact page',
  transformIndexHtml: {
    order: 'post',
    handler: (html) =>
      html
        .replaceAll(/<!--.*?-->/g, '')
        .replaceAll(/\s+/g, ' ')
        .replaceAll('> <', '><'),
  },
};

/**
 * The app imports the package by its own name, as any user would.
 * @returns {Promise<void>}
 */
async function buildApp() {
  const outDir = join(dist, 'app');
  await vite({
    root: join(root, 'web/app'),
    base: './',
    configFile: false,
    logLevel: 'warn',
    plugins: [trimmedThree('app'), mendedPackages, staticBlocksAsFields, compactPage],
    build: {
      target: FOR_FLOOR.target,
      cssTarget: TARGETS,
      outDir,
      emptyOutDir: true,
      chunkSizeWarningLimit: 1000,
      assetsInlineLimit: 0,
      // A list of every tool's chunks would be part of the first download, so the browser finds them as it imports.
      modulePreload: false,
      // These two entry points have no side effects. Saying so keeps the readers of XML excerpts out of the first download,
      // and those of traces out of the georeference's.
      rolldownOptions: {
        // The names of chunks and style sheets are in the first download too, so they are kept short.
        output: {
          chunkFileNames: ({ name }) => `assets/${name.replace(/^shared-.*/, 'shared')}-[hash:7].js`,
          assetFileNames: ({ names }) => `assets/${names[0]?.endsWith('.css') ? '[hash:6]' : '[name]-[hash]'}[extname]`,
        },
        treeshake: { moduleSideEffects: [{ test: /dist[\\/]lib[\\/](core|geo)\.js$/, sideEffects: false }] },
      },
    },
  });
  // The generator can be imported only once buildTools has run.
  const { sampleTown } = await import('./town/town.mjs');
  writeFileSync(join(outDir, 'sample-town.xodr'), sampleTown());
  // The scenarios seek their map in their own folder, so that the folder can be copied as it is.
  cpSync(join(root, 'examples/scenarios'), join(outDir, 'scenarios'), { recursive: true });
  copyFileSync(join(outDir, 'sample-town.xodr'), join(outDir, 'scenarios/sample-town.xodr'));
  copyFileSync(join(dist, 'lib/check-browser.js'), join(outDir, 'check-browser.js'));
  writeFileSync(join(outDir, 'asphalt.ktx2'), asphalt());
}

/** @returns {Promise<void>} */
export async function bundle() {
  const wasm = await buildWasm();
  say('building the library and the app');
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  await buildLibrary(wasm);
  await buildTools(wasm);
  buildDeclarations();
  await buildApp();
  await Promise.all([buildCdn(), buildExampleThree(), buildPageTemplate(), buildToolFiles()]);
}
