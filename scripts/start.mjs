// npm start: builds everything, and serves the viewer and the examples on this machine alone. Takes --port.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installDependencies, root } from './project.mjs';
import { main, say } from './toolchain/shell.mjs';

/** The folders of the checkout that the examples use. */
const SERVED = ['examples', 'dist/cdn', 'dist/lib', 'node_modules/three'];

await main(async () => {
  const { values } = parseArgs({ options: { port: { type: 'string', default: process.env.PORT ?? '5173' } } });
  installDependencies();
  const [{ bundle }, { preview }, { default: sirv }] = await Promise.all([
    import('./bundle.mjs'),
    import('vite'),
    import('sirv'),
  ]);
  await bundle();
  const server = await preview({
    root,
    configFile: false,
    appType: 'mpa',
    build: { outDir: join(root, 'dist/app') },
    preview: { host: '127.0.0.1', port: Number(values.port) },
    plugins: [
      {
        name: 'examples',
        configurePreviewServer({ middlewares }) {
          for (const folder of SERVED) middlewares.use(`/${folder}`, sirv(join(root, folder), { dev: true }));
        },
      },
    ],
  });
  const address = new URL(server.resolvedUrls?.local[0] ?? '');
  const feed = spawn(process.execPath, ['examples/cluster/feed.mjs', String(Number(address.port) + 1)], {
    cwd: root,
    stdio: 'ignore',
  });
  feed.on('exit', (code) => code && say("the cluster example has no feed; the port after the viewer's may be taken"));
  // Vite ends the process on a signal, which runs this.
  process.on('exit', () => feed.kill());
  say(`the viewer is at ${address.href}, and the examples at ${address.href}examples/; Ctrl-C stops both`);
});
