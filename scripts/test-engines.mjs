// npm run test:engines: builds everything, then runs the tests in Qt WebEngine, Firefox and WebKitGTK.
// Its arguments go to vitest, so `-t Firefox` chooses an engine.
import { findEngines } from './engines.mjs';
import { bin, installDependencies, root } from './project.mjs';
import { main, run } from './toolchain/shell.mjs';

await main(async () => {
  installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  await findEngines();
  run(bin('vitest'), ['run', '--config', 'tests/engines/vitest.config.mjs', ...process.argv.slice(2)], { cwd: root });
});
