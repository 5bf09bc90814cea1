// npm run bench: builds what ships, and measures it. Its arguments go to tests/bench/run.mjs.
import { installDependencies, root } from './project.mjs';
import { main, run } from './toolchain/shell.mjs';

await main(async () => {
  installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  run(process.execPath, ['--expose-gc', 'tests/bench/run.mjs', ...process.argv.slice(2)], { cwd: root });
});
