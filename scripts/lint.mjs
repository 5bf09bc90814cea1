// npm run lint: checks the format, the order of layers and the types, and runs the linters. With --fix, it formats
// instead.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { layerFaults } from './layers/c-layers.mjs';
import { bin, installDependencies, root } from './project.mjs';
import { buildWasm } from './toolchain/build-wasm.mjs';
import { findNativeCompiler } from './toolchain/compilers.mjs';
import { findLibxml2 } from './toolchain/libxml2.mjs';
import { systemProgram } from './toolchain/packages.mjs';
import { capture, main, run, say, SetupError, which } from './toolchain/shell.mjs';

// Each version formats and warns a little differently. Debian and Ubuntu both package this one.
const CLANG = 14;

/**
 * @param {string} name
 * @returns {Promise<string>}
 */
async function clangTool(name) {
  const plain = which(name);
  if (plain && capture(plain, ['--version']).includes(`version ${CLANG}.`)) return plain;
  const found = await systemProgram([`${name}-${CLANG}`], [`${name}-${CLANG}`]);
  if (!found) throw new SetupError(`${name} ${CLANG} is needed. Put it on the PATH as ${name}-${CLANG}.`);
  return found;
}

/**
 * @param {string[]} files
 * @returns {Promise<void>}
 */
async function tidy(files) {
  const program = await clangTool('clang-tidy');
  const libxml2 = join(await findLibxml2(await findNativeCompiler(), 'native'), 'include/libxml2');
  const flags = ['-std=c17', '-Ixodr/include', '-Ixodr/src', '-Itests/fuzz', '-isystem', libxml2];
  // The analyser gives up on a function after this many states. Its default of 225,000 takes too long for CI.
  flags.push('-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=30000');
  let findings = '';
  const work = async () => {
    for (let file = files.pop(); file; file = files.pop()) {
      const args = ['--quiet', file, '--', ...flags];
      /** @type {string} */
      const found = await new Promise((resolve) => {
        execFile(program, args, { cwd: root }, (error, output) => resolve(error ? output || error.message : ''));
      });
      findings += found;
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (findings) throw new SetupError(`clang-tidy found:\n${findings}`);
}

/** @param {string[]} files */
function checkLayers(files) {
  const faults = layerFaults(new Map(files.map((name) => [name, readFileSync(join(root, name), 'utf8')])));
  if (faults.length)
    throw new SetupError(`the C code breaks the order in scripts/layers/order.mjs:\n  ${faults.join('\n  ')}`);
}

await main(async () => {
  installDependencies();
  const fixes = process.argv.includes('--fix');
  const cFiles = ['xodr', 'wasm', 'tests', 'examples'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.[ch]$/.test(name))
      .map((name) => join(folder, name)),
  );
  say(fixes ? 'formatting' : 'checking the format');
  run(await clangTool('clang-format'), [...(fixes ? ['-i'] : ['--dry-run', '--Werror']), ...cFiles], { cwd: root });
  run(bin('oxfmt'), fixes ? [] : ['--check'], { cwd: root });
  if (fixes) return;
  checkLayers(cFiles.filter((name) => /^(xodr|wasm)\//.test(name)));
  say('running tsc, oxlint and clang-tidy');
  await buildWasm(); // It generates the TypeScript of the boundary.
  run(bin('tsc'), [], { cwd: root });
  run(bin('oxlint'), ['--config', 'oxlint.config.mjs', '--type-aware', '--deny-warnings'], { cwd: root });
  say('checking what the oldest supported browsers have');
  const { compatibilityFaults } = await import('./compatibility/check.mjs');
  const faults = await compatibilityFaults();
  if (faults.length)
    throw new SetupError(`see "Older browsers" in docs/building.md about these:\n  ${faults.join('\n  ')}`);
  await tidy(cFiles.filter((name) => name.endsWith('.c')));
});
