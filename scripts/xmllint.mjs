// Finds xmllint, against which the tests compare the check of validity.
import { join } from 'node:path';
import { condaEnvironment, systemProgram } from './toolchain/packages.mjs';
import { firstThatWorks, which } from './toolchain/shell.mjs';

/** @returns {Promise<string>} */
export function findXmllint() {
  return firstThatWorks(
    'xmllint',
    [
      () => which('xmllint'),
      () => systemProgram(['xmllint'], ['libxml2-utils']),
      async () => {
        const prefix = await condaEnvironment('xmllint', ['libxml2']);
        return prefix && join(prefix, 'bin/xmllint');
      },
    ],
    'Install it; on Debian it is in libxml2-utils.',
  );
}
