// npm test: builds everything, then runs the C, Node and browser tests.
// With arguments, it runs only the Node and browser tests that they name.
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.mjs';
import { buildNative, SANITIZED } from './native.mjs';
import { bin, installDependencies, root, shared } from './project.mjs';
import { findCtest } from './toolchain/cmake.mjs';
import { findNativeCompiler } from './toolchain/compilers.mjs';
import { main, run, say } from './toolchain/shell.mjs';

await main(async () => {
  const filters = process.argv.slice(2);
  installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  if (!filters.length) {
    say('building the C tests with AddressSanitizer and UndefinedBehaviorSanitizer');
    const binary = await buildNative('tests', await findNativeCompiler(), ['XODR_TESTS=ON', ...SANITIZED]);
    run(await findCtest(), ['--test-dir', binary, '--output-on-failure', '--parallel', '2']);
  }
  run(bin('vitest'), ['run', ...filters], {
    cwd: root,
    env: { ...process.env, LANEWAY_CHROMIUM: await findChromium() },
  });
  if (!existsSync(shared)) say('skipped the tests on real maps, because there is no ../shared folder');
});
