// Reading traces takes a wasm module with libxml2 in it. Nobody who only converts coordinates may have to download that.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project.mjs';

/** Every wasm module starts with these characters in base64. */
const EMBEDDED_WASM = 'AGFzbQEAAAA';

/** Tells whether a script, or one that it imports statically, embeds a module. */
async function embedsWasm(code) {
  const { output } = await build({
    input: 'entry',
    platform: 'browser',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === 'entry' ? id : null), load: (id) => (id === 'entry' ? code : null) },
    ],
    write: false,
  });
  return output.some((chunk) => chunk.isEntry && chunk.code.includes(EMBEDDED_WASM));
}

test("a user's bundle holds the module only if it reads traces", async () => {
  const geo = JSON.stringify(join(root, 'dist/lib/geo.js'));
  expect(await embedsWasm(`export { createGeoreference } from ${geo};`)).toBe(false);
  expect(await embedsWasm(`export { readTrace } from ${geo};`)).toBe(true);
});

test("the app's georeference comes without it", () => {
  const assets = join(root, 'dist/app/assets');
  const read = (name) => readFileSync(join(assets, name), 'utf8');
  const reached = new Set(readdirSync(assets).filter((name) => /^georeference-.*\.js$/.test(name)));
  expect(reached.size).toBe(1);
  for (const name of reached)
    for (const [, imported] of read(name).matchAll(/(?:from|import)\s*"\.\/([^"]+)"/g)) reached.add(imported);
  expect([...reached].filter((name) => read(name).includes(EMBEDDED_WASM))).toEqual([]);
});
