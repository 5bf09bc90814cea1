// npm start: builds everything, and serves the viewer on this machine alone. Takes --port.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { main, say } from '../wasm/toolchain/shell.mjs';
import { installDependencies, root } from './project.mjs';

await main(async () => {
  const { values } = parseArgs({ options: { port: { type: 'string', default: process.env.PORT ?? '5173' } } });
  installDependencies();
  const [{ bundle }, { preview }] = await Promise.all([import('./bundle.mjs'), import('vite')]);
  await bundle();
  const server = await preview({
    root,
    configFile: false,
    appType: 'mpa',
    build: { outDir: join(root, 'dist/app') },
    preview: { host: '127.0.0.1', port: Number(values.port) },
  });
  say(`the viewer is at ${server.resolvedUrls?.local[0]}; Ctrl-C stops it`);
});
