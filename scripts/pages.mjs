// Builds what needs no bundler: the element for a plain script tag, and the template of an exported page.
import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as rolldown } from 'rolldown';
import { root } from './project.mjs';

const dist = join(root, 'dist');
const LIBRARY = ['laneway.wasm', 'worker.js'];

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
 * The playground's frame. It only starts the worker, which inherits this policy: code may be evaluated, and nothing fetched.
 * Outside a sandbox it does nothing, so that no other page can use it to run code in the app's origin.
 * @returns {Promise<void>}
 */
export async function buildSandbox() {
  const { output } = await rolldown({
    cwd: root,
    input: 'web/app/playground/sandbox-worker.ts',
    tsconfig: false, // so that laneway/sim is the built one
    platform: 'browser',
    write: false,
    output: { format: 'iife', minify: true },
  });
  const { script, hash } = inline(`if (origin === 'null') addEventListener('message', ({ source, data, ports }) => {
    if (source !== parent) return;
    window.worker ??= new Worker(URL.createObjectURL(new Blob([${JSON.stringify(output[0].code)}], { type: 'text/javascript' })));
    worker.postMessage(data, [...ports]);
  });`);
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval'; worker-src blob:`;
  writeFileSync(
    join(dist, 'app/sandbox.html'),
    `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${script}</script>`,
  );
}

/** @returns {Promise<void>} */
export async function buildCdn() {
  const dir = join(dist, 'cdn');
  await rolldown({
    cwd: root,
    input: { laneway: 'dist/lib/element.js', core: 'dist/lib/core.js' },
    platform: 'browser',
    plugins: [
      {
        name: 'transcoder beside the bundle',
        transform: (code, id) =>
          id.endsWith('KTX2Loader.js') ? code.replaceAll("'../libs/basis/", "'./basis/") : undefined,
      },
    ],
    output: { dir, minify: true, comments: { legal: true } },
  });
  for (const name of LIBRARY) copyFileSync(join(dist, 'lib', name), join(dir, name));
  cpSync(join(root, 'node_modules/three/examples/jsm/libs/basis'), join(dir, 'basis'), {
    recursive: true,
    filter: (path) => !path.endsWith('.md'),
  });
}

/**
 * web/app/share.ts fills in the link. The policy lets the page run its own script, and reach no network.
 * @returns {Promise<void>}
 */
export async function buildPageTemplate() {
  const { output } = await rolldown({
    cwd: root,
    input: 'web/app/main.ts',
    tsconfig: false, // so that the package is the built one
    external: /playground\/panel|\/tool\.ts$/, // never fetched there
    platform: 'browser',
    moduleTypes: { '.glsl': 'text', '.css': 'text' },
    write: false,
    output: { codeSplitting: false, minify: true, comments: { legal: true } },
  });
  const { script, hash } = inline(output[0].code);
  const read = (/** @type {string} */ path) => readFileSync(join(root, path));
  const files = { wasm: 'dist/lib/laneway.wasm', worker: 'dist/lib/worker.js', texture: 'dist/app/asphalt.ktx2' };
  const embedded = Object.entries(files).map(
    ([name, path]) => `<script type="text/plain" id="laneway-${name}">${read(path).toString('base64url')}</script>`,
  );
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; connect-src blob:; worker-src blob:`;
  const body = [
    ...embedded,
    `<script type="module">${script}</script>`,
    '<script type="text/plain" id="laneway-link"></script>',
  ];
  const page = read('web/app/index.html')
    .toString()
    .replaceAll('./icon.svg', `data:image/svg+xml;base64,${read('web/app/icon.svg').toString('base64')}`)
    .replace(/<link rel="stylesheet".*/, () => `<style>${read('web/app/app.css').toString()}</style>`)
    .replace(/<script type="module".*/, '')
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n<title>`)
    .replace('</body>', () => `${body.join('\n')}\n</body>`);
  writeFileSync(join(dist, 'app/page-template.txt'), page);
}
