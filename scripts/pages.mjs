// Builds what needs no bundler: the element for a plain script tag, and the template of an exported page.
import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as rolldown } from 'rolldown';
import { root } from './project.mjs';

const dist = join(root, 'dist');
const LIBRARY = ['laneway.wasm', 'worker.js'];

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
    platform: 'browser',
    moduleTypes: { '.glsl': 'text', '.css': 'text' },
    write: false,
    output: { codeSplitting: false, minify: true, comments: { legal: true } },
  });
  // HTML would end the script at these tags, and would replace a NUL, which the minifier leaves in strings.
  const script = output[0].code.replaceAll(/<(?=\/?script|!--)/gi, '\\x3C').replaceAll('\0', '\\x00');
  const read = (/** @type {string} */ path) => readFileSync(join(root, path));
  const files = { wasm: 'dist/lib/laneway.wasm', worker: 'dist/lib/worker.js', texture: 'dist/app/asphalt.ktx2' };
  const embedded = Object.entries(files).map(
    ([name, path]) => `<script type="text/plain" id="laneway-${name}">${read(path).toString('base64url')}</script>`,
  );
  const hash = createHash('sha256').update(script).digest('base64');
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
