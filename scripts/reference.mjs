// npm run reference: writes the reference of the package to build/reference/js, and that of the C library to
// build/reference/c. A warning from either generator, such as a link to a name that is gone, is a failure.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { condaEnvironment, systemProgram } from './toolchain/packages.mjs';
import { capture, firstThatWorks, main, say, which } from './toolchain/shell.mjs';
import { installDependencies, root } from './project.mjs';

/** It holds the generators' settings, and TypeDoc's own npm dependencies. */
const tools = join(root, 'scripts/reference');

/** @returns {Promise<string>} */
function findDoxygen() {
  return firstThatWorks(
    'Doxygen',
    [
      () => which('doxygen'),
      async () => {
        const prefix = await condaEnvironment('doxygen', ['doxygen']);
        return prefix && join(prefix, 'bin/doxygen');
      },
      () => systemProgram(['doxygen'], ['doxygen']),
    ],
    'Install it, or run "npm run reference" in a terminal, where it can ask to do that.',
  );
}

function documentPackage() {
  installDependencies();
  installDependencies(tools);
  capture(join(tools, 'node_modules/.bin/typedoc'), ['--out', join(root, 'build/reference/js')], { cwd: tools });
}

/** @returns {Promise<void>} */
async function documentLibrary() {
  const doxygen = await findDoxygen();
  const output = join(root, 'build/reference/c');
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  capture(doxygen, [join(tools, 'Doxyfile')], { cwd: root });
}

await main(async () => {
  documentPackage();
  await documentLibrary();
  say('the reference is ready, in build/reference');
});
