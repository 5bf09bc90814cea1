// npm run fuzz -- [seconds]: runs libFuzzer over parsing, meshing, queries and the document, under the sanitizers.
// A finding is written to build/fuzz. Once it is fixed, it belongs in tests/fixtures/fuzzed.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative, SANITIZED } from './native.mjs';
import { root } from './project.mjs';
import { describeNative } from './toolchain/compilers.mjs';
import { systemProgram } from './toolchain/packages.mjs';
import { main, run, SetupError } from './toolchain/shell.mjs';

await main(async () => {
  const clang = await systemProgram(['clang'], ['clang', 'libclang-rt-dev']);
  if (!clang) throw new SetupError('fuzzing needs Clang and its runtime libraries (libclang-rt-dev)');
  const binary = await buildNative('fuzz', describeNative(clang), ['XODR_FUZZ=ON', ...SANITIZED], 'fuzz');
  const corpus = join(root, 'build/corpus');
  mkdirSync(corpus, { recursive: true });
  const settings = [
    `-max_total_time=${process.argv[2] ?? 900}`,
    '-max_len=16384',
    '-timeout=10',
    '-print_final_stats=1',
  ];
  run(join(binary, 'fuzz'), [...settings, corpus, join(root, 'tests/fixtures')], { cwd: binary });
});
