// The linter must find each kind of thing that an old browser lacks, and what is built must suit those browsers.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'acorn';
import { expect, onTestFinished, test } from 'vitest';
import startWabt from 'wabt';
import { FLOOR } from '../../scripts/compatibility/floor.mjs';
import { scriptFaults } from '../../scripts/compatibility/scripts.mjs';
import { styleFaults } from '../../scripts/compatibility/styles.mjs';
import { data, lackedBy } from '../../scripts/compatibility/support.mjs';
import { root } from '../../scripts/project.mjs';
import { unsupportedMessage } from '../../web/core/support.ts';

const dist = join(root, 'dist');
const built = readdirSync(dist, { recursive: true }).filter((name) =>
  /^(lib|cdn|app|example-three)\/.*\.(js|wasm|css)$/.test(name),
);
const lineOf = (fault) => Number(/:(\d+): /.exec(fault)[1]);

test('the linter finds newer built-ins and DOM members, and only those', () => {
  const newer = [
    '[1].at(0);',
    '"a".at(0);',
    'new Uint8Array().toSorted();',
    '([1] as readonly number[]).findLast(Boolean);',
    '([1, 2] as [number, number]).at(0);',
    'new Map().keys().toArray();',
    'Object.hasOwn({}, "a");',
    'Promise.withResolvers();',
    'structuredClone(1);',
    'globalThis.requestIdleCallback(Date);',
    'URL.parse("a");',
    'AbortSignal.timeout(1);',
    '(null as AbortSignal | null)?.throwIfAborted();',
    'const { reason } = new AbortController().signal;',
    'document.createElement("p").role = "alert";',
    'Object.assign(document.body, { ariaLabel: "a" });',
    'document.body.style.translate = "1px";',
    'document.querySelector("p:has(b)");',
    'new OffscreenCanvas(1, 1).getContext("2d")?.roundRect(0, 0, 1, 1);',
    'new Error("a", { cause: 1 });',
    '/a/v.test("a");',
  ];
  const older = [
    '"a".replaceAll("a", "b");',
    '({ at: (time: number) => time }).at(1);',
    'Object.assign({ role: "" }, { role: "a" });',
    '// Optional: it is only a hint.',
    'document.body.inert = true;',
    'export {};',
  ];
  const folder = mkdtempSync(join(tmpdir(), 'laneway-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'sample.ts'), [...newer, ...older].join('\n'));
  const found = scriptFaults([join(folder, 'sample.ts')]).map((fault) => [...newer, ...older][lineOf(fault) - 1]);
  expect(found).toEqual(newer);
});

test.each([
  ['p:has(b) { color: red }', /:has is missing in Chrome 91, .*Firefox 115$/],
  ['p { --text: light-dark(#000, #fff) }', /light-dark/],
  ['p { color: color-mix(in srgb, red, blue) }', /color-mix/],
  ['p { translate: 1px }', /translate is missing in Chrome 91, WebView Android 91$/],
  ['p { width: calc(1px + 2cqmin) }', /cqmin/],
  ['p { height: 100dvh }', /dvh/],
  ['p { grid-template-columns: subgrid }', /subgrid/],
  ['p { & b { color: red } }', /nesting/],
  ['p { b { color: red } }', /nested/],
  ['@container (min-width: 1px) { p { color: red } }', /@container/],
  ['@media (width < 1px) { p { color: red } }', /range/],
  ['p { inset: 0; gap: clamp(1px, 2vmin, 3px); accent-color: red }', /^$/],
])('the linter judges %s', (css, fault) => {
  expect(styleFaults('a.css', css).join('\n')).toMatch(fault);
});

test("the bundler has rewritten what the app's style sheets may use", () => {
  const sheets = built.filter((name) => name.endsWith('.css')).map((name) => readFileSync(join(dist, name), 'utf8'));
  sheets.push(/<style>(.*?)<\/style>/s.exec(readFileSync(join(dist, 'app/page-template.txt'), 'utf8'))[1]);
  expect(sheets.length).toBeGreaterThan(3);
  expect(
    sheets.flatMap((css) => styleFaults('built', css)).filter((fault) => /nest|light-dark|range(?!-thumb)/.test(fault)),
  ).toEqual([]);
});

test('no script has a static block, which three.js has and Chrome 91 cannot parse', () => {
  const scripts = [...built.filter((name) => name.endsWith('.js')), 'app/page-template.txt', 'app/sandbox.html'];
  expect(scripts.filter((name) => /\bstatic\s*\{/.test(readFileSync(join(dist, name), 'utf8')))).toEqual([]);
});

test('private members stay as they are, since WeakMaps in their place are larger and slower', () => {
  expect(readFileSync(join(dist, 'lib/element.js'), 'utf8')).toMatch(/this\.#\w+/);
});

test('every wasm module, ours or not, keeps to the features of the oldest browsers', async () => {
  const names = {
    exceptions: 'exception-handling',
    sat_float_to_int: 'non-trapping-float-to-int-conversions',
    sign_extension: 'sign-extension-operations',
    simd: 'fixed-width-SIMD',
    function_references: 'typedFunctionReferences',
    multi_value: 'multi-value',
    tail_call: 'tail-calls',
    bulk_memory: 'bulk-memory-operations',
    reference_types: 'reference-types',
    gc: 'garbage-collection',
    memory64: 'memory64',
    extended_const: 'extended-constant-expressions',
    relaxed_simd: 'relaxed-SIMD',
  };
  const features = Object.fromEntries(
    Object.entries(names).map(([flag, name]) => [flag, !lackedBy(data.webassembly[name])]),
  );
  const modules = new Set(
    built.flatMap((name) =>
      name.endsWith('.wasm')
        ? readFileSync(join(dist, name), 'base64')
        : (readFileSync(join(dist, name), 'utf8').match(/AGFzbQEAAAAB[\w+/=]+/g) ?? []),
    ),
  );
  expect(modules.size).toBeGreaterThan(8);
  const wabt = await startWabt();
  const check = (base64, allowed) => {
    const module = wabt.readWasm(new Uint8Array(Buffer.from(base64, 'base64')), allowed);
    module.validate(allowed);
    module.destroy();
  };
  for (const module of modules) check(module, features);
  expect(() => check(readFileSync(join(dist, 'lib/laneway.wasm'), 'base64'), { ...features, simd: false })).toThrow(
    /failed/,
  );
});

test('the message for older browsers is in ES5, and it and the README name the declared ones', () => {
  expect(parse(readFileSync(join(dist, 'cdn/check-browser.js'), 'utf8'), { ecmaVersion: 5 }).type).toBe('Program');
  const versions = new RegExp(`WebView ${FLOOR.chrome}\\W+Firefox ${FLOOR.firefox}\\b.*Safari ${FLOOR.safari}`);
  for (const text of [
    unsupportedMessage('en'),
    unsupportedMessage('zh-CN'),
    readFileSync(join(root, 'README.md'), 'utf8'),
  ])
    expect(text).toMatch(versions);
});
