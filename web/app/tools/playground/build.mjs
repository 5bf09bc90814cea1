// Builds the page of the playground's sandbox. scripts/pages.mjs runs this file, and puts what it gives beside the app.
import { fileURLToPath } from 'node:url';
import { build as rolldown } from 'rolldown';
import { FOR_FLOOR } from '../../../../scripts/compatibility/compile.mjs';

/**
 * The page only says that it is there, and starts the worker, which inherits its policy:
 * code may be evaluated, and nothing may be fetched.
 * Outside a sandbox it does nothing, so that no other page can use it to run code in the app's origin.
 * @param {(code: string) => { script: string, hash: string }} inline makes code fit for a script element, and hashes it
 * @returns {Promise<Record<string, string>>} each file's text, by its name
 */
export async function buildFiles(inline) {
  const { output } = await rolldown({
    input: fileURLToPath(new URL('sandbox-worker.ts', import.meta.url)),
    tsconfig: false, // Without its paths, laneway/sim is the built package.
    platform: 'browser',
    transform: FOR_FLOOR,
    write: false,
    output: { format: 'iife', minify: true },
  });
  const { script, hash } = inline(`if (origin === 'null') addEventListener('message', ({ source, data, ports }) => {
    if (source !== parent) return;
    ports[0].postMessage({});
    window.worker ??= new Worker(URL.createObjectURL(new Blob([${JSON.stringify(output[0].code)}], { type: 'text/javascript' })));
    worker.postMessage(data, [...ports]);
  });`);
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval'; worker-src blob:`;
  return {
    'sandbox.html': `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${script}</script>`,
  };
}
