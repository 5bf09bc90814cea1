// npm run fuzz -- [seconds] [map|scenario]: runs libFuzzer under the sanitizers. For maps it covers parsing, meshing, queries
// and the document, and for scenarios reading and playing.
// A finding is written to build/fuzz. Once it is fixed, a map belongs in tests/fixtures/fuzzed, and a scenario in a test.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative, SANITIZED } from './native.mjs';
import { root } from './project.mjs';
import { describeNative } from './toolchain/compilers.mjs';
import { systemProgram } from './toolchain/packages.mjs';
import { main, run, SetupError } from './toolchain/shell.mjs';

const TARGETS = {
  map: { program: 'fuzz', folder: 'build/corpus', seeds: 'tests/fixtures' },
  scenario: { program: 'fuzz_scenario', folder: 'build/scenario-corpus', seeds: 'tests/fixtures/scenarios' },
};

await main(async () => {
  const name = process.argv[3] ?? 'map';
  if (name !== 'map' && name !== 'scenario') throw new SetupError(`the target must be map or scenario, not ${name}`);
  const { program, folder, seeds } = TARGETS[name];
  const clang = await systemProgram(['clang'], ['clang', 'libclang-rt-dev']);
  if (!clang) throw new SetupError('fuzzing needs Clang and its runtime libraries (libclang-rt-dev)');
  const binary = await buildNative('fuzz', describeNative(clang), ['XODR_FUZZ=ON', ...SANITIZED], program);
  const corpus = join(root, folder);
  mkdirSync(corpus, { recursive: true });
  const settings = [
    `-max_total_time=${process.argv[2] ?? 900}`,
    '-max_len=16384',
    '-timeout=10',
    '-print_final_stats=1',
  ];
  run(join(binary, program), [...settings, corpus, join(root, seeds)], { cwd: binary });
});
