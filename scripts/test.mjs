// npm test: builds everything, then runs the C, Node and browser tests.
// With arguments, it runs only the Node and browser tests that they name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from './chromium.mjs';
import { buildNative, SANITIZED } from './native.mjs';
import { bin, installDependencies, root, shared } from './project.mjs';
import { findCtest } from './toolchain/cmake.mjs';
import { findNativeCompiler } from './toolchain/compilers.mjs';
import { main, run, say, SetupError } from './toolchain/shell.mjs';

/**
 * Builds the C tests, and starts them beside the others, since one of them keeps a single core busy for a long time.
 * @returns {Promise<() => Promise<void>>} This waits for them and prints their output. It throws if one has failed.
 */
async function startCTests() {
  say('building the C tests with AddressSanitizer and UndefinedBehaviorSanitizer');
  const binary = await buildNative('tests', await findNativeCompiler(), ['XODR_TESTS=ON', ...SANITIZED]);
  const log = join(binary, 'ctest.log');
  const output = openSync(log, 'w');
  const args = ['--test-dir', binary, '--output-on-failure'];
  const ended = once(spawn(await findCtest(), args, { stdio: ['ignore', output, output] }), 'exit');
  return async () => {
    const [status] = await ended;
    process.stdout.write(readFileSync(log));
    if (status !== 0) throw new SetupError('the C tests failed');
  };
}

await main(async () => {
  const filters = process.argv.slice(2);
  installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  const env = { ...process.env, LANEWAY_CHROMIUM: await findChromium() };
  const finishCTests = filters.length ? undefined : await startCTests();
  try {
    run(bin('vitest'), ['run', ...filters], { cwd: root, env });
  } finally {
    await finishCTests?.();
  }
  if (!existsSync(shared)) say('skipped the tests on real maps, because there is no ../shared folder');
});
