// npm run build, and npm's prepare step. That step runs inside an install, so it must not start another.
import { installDependencies } from './project.mjs';
import { main } from './toolchain/shell.mjs';

await main(async () => {
  if (!process.argv.includes('--prepare')) installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
});
