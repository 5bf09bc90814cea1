// Prints the prefix of a native libxml2, for a plain `cmake` run on a machine whose own is too old.
import { findNativeCompiler } from './compilers.mjs';
import { findLibxml2 } from './libxml2.mjs';
import { main } from './shell.mjs';

await main(async () => {
  process.stdout.write(await findLibxml2(await findNativeCompiler(), 'native'));
});
