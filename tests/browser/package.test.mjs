// Installs the package outside the checkout, as its users would.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { bin, root } from '../../scripts/project.mjs';
import { useBrowser } from '../support/browser.mjs';
import { serve } from '../support/server.mjs';
import { fixture } from '../support/maps.mjs';

const openPage = useBrowser();
const work = mkdtempSync(join(tmpdir(), 'laneway-package-'));
const copy = join(work, 'laneway');
const locked = (name) =>
  `${name}@${JSON.parse(readFileSync(join(root, 'node_modules', name, 'package.json'), 'utf8')).version}`;
// Without what `npm test` and vitest have set.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(name)),
);
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

const FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'index.html':
    '<laneway-viewer src="/map.xodr"></laneway-viewer><script type="module">import "laneway/element";</script>',
  'public/map.xodr': fixture('marks'),
  'count.mjs': `import { loadMap } from 'laneway'; import 'laneway/element';
    console.log(String((await loadMap(new URL('public/map.xodr', import.meta.url))).laneCount));`,
  'entry.js': "import 'laneway/element';",
  'typed.tsx': `import type {} from 'laneway/element/react';
    export const view = <laneway-viewer src="a.xodr" theme="dark" hud onlanechange={({ detail }) => detail?.lane} />;
    // @ts-expect-error
    export const wrong = <laneway-viewer theme="sepia" />;`,
  'typed.ts': `import { loadMap, type LanePosition } from 'laneway'; import { createMapLayer } from 'laneway/three'; import 'laneway/element';
    export * from 'laneway/brand'; export * from 'laneway/document'; export * from 'laneway/export'; export * from 'laneway/geometry'; export * from 'laneway/nav'; export * from 'laneway/recording'; export * from 'laneway/scenario'; export * from 'laneway/sim'; export * from 'laneway/terrain'; export * from 'laneway/terrain/three';
    const map = await loadMap('<OpenDRIVE/>');
    export const found: LanePosition | null = map.locate(createMapLayer(map).fromScene(createMapLayer(map).object.position));
    document.querySelector('laneway-viewer')?.addEventListener('load', ({ detail }) => detail.laneCount);`,
};

async function showsTheMap(address) {
  const page = await openPage(address);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  return page.locator('laneway-viewer').evaluate(async (viewer) => (await viewer.pickAt({ x: 5, y: -5 })).lane === -2);
}

beforeAll(async () => {
  cpSync(root, copy, {
    recursive: true,
    filter: (path) => !/^(\.git|build|dist|node_modules)$/.test(relative(root, path)),
  });
  await run(copy, 'git', 'init', '--quiet');
  await run(copy, 'git', 'add', '.');
  await run(
    copy,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'Copy',
  );
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
});
afterAll(() => rmSync(work, { recursive: true, force: true }));

describe.each([
  // No scripts run on this install, so it cannot be using a compiler.
  [
    'a tarball',
    async () => [join(copy, JSON.parse(await run(copy, 'npm', 'pack', '--json'))[0].filename), '--ignore-scripts'],
  ],
  ['a git URL', () => [`git+file://${copy}`]],
])('installed from %s', (name, specification) => {
  const user = join(work, name.replaceAll(' ', '-'));
  beforeAll(async () => {
    mkdirSync(join(user, 'public'), { recursive: true });
    for (const [path, content] of Object.entries(FILES)) writeFileSync(join(user, path), content);
    await run(
      user,
      'npm',
      'install',
      '--prefer-offline',
      '--no-audit',
      '--no-fund',
      locked('three'),
      locked('@types/three'),
      locked('@types/react'),
      ...(await specification()),
    );
  });

  test('it loads a map in Node, and has sound types', async () => {
    expect(await run(user, process.execPath, 'count.mjs')).toMatch(/^14\n$/);
    expect(
      await run(
        user,
        bin('tsc'),
        '--noEmit',
        '--strict',
        '--module',
        'nodenext',
        '--target',
        'es2022',
        '--jsx',
        'react-jsx',
        'typed.ts',
        'typed.tsx',
      ),
    ).toBe('');
  });

  test('the command works', async () => {
    const command = join(user, 'node_modules/.bin/laneway');
    expect(await run(user, command, 'locate', 'public/map.xodr', '5,-5')).toMatch(/lane -2/);
    expect(await run(user, command, 'export', 'public/map.xodr', '-o', 'map.glb', '--simplify', '0.5')).toMatch(
      /^Wrote map.glb/,
    );
  });

  test("it shows a map under Vite's dev server, and in its build", async () => {
    const settings = { root: user, configFile: false, logLevel: 'silent' };
    const dev = await (await createServer({ ...settings, server: { host: '127.0.0.1', port: 0 } })).listen();
    onTestFinished(() => dev.close());
    expect(await showsTheMap(dev.resolvedUrls.local[0])).toBe(true);
    await build(settings);
    const built = await serve(join(user, 'dist'));
    onTestFinished(built.close);
    expect(await showsTheMap(built.origin)).toBe(true);
  });

  test.runIf(name === 'a tarball')('it shows a map under webpack', async () => {
    const settings = {
      mode: 'production',
      context: user,
      entry: './entry.js',
      output: { path: join(user, 'packed') },
      performance: false,
      optimization: { minimize: false },
    };
    const { errors, warnings } = (await promisify(webpack)(settings)).toJson();
    expect([...errors, ...warnings]).toEqual([]);
    const index = '<script defer src="main.js"></script><laneway-viewer src="/map.xodr"></laneway-viewer>';
    const packed = await serve(join(user, 'packed'), { '/index.html': index, '/map.xodr': fixture('marks') });
    onTestFinished(packed.close);
    expect(await showsTheMap(packed.origin)).toBe(true);
  });
});
