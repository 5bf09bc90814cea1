// npm run build, and npm's prepare step. That step runs inside an install, so it must not start another.
import { main } from '../wasm/toolchain/shell.mjs';
import { installDependencies } from './project.mjs';

await main(async () => {
  if (!process.argv.includes('--prepare')) installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
});
