// npm start: builds everything, and serves the viewer, the examples and the reference on this machine alone.
// It takes --port.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installDependencies, root } from './project.mjs';
import { main, say } from './toolchain/shell.mjs';

/** The folders of the checkout that the examples use. */
const SERVED = ['examples', 'dist/cdn', 'dist/lib', 'dist/example-three', 'node_modules/maplibre-gl/dist'];
const RETRY_SECONDS = 2;

/**
 * Generates the reference in a process of its own, so that the viewer does not wait for it.
 * Gives a handler for the pages that are missing, which says why they are.
 * @returns {import('vite').Connect.SimpleHandleFunction}
 */
function generateReference() {
  const generator = spawn(process.execPath, ['scripts/reference.mjs'], {
    cwd: root,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  process.on('exit', () => generator.kill());
  return ({ url }, response) => {
    response.setHeader('content-type', 'text/plain');
    // The index of the examples links to both parts.
    if (url === '/') response.writeHead(302, { location: '/examples/' }).end();
    else if (generator.exitCode === null && generator.signalCode === null)
      response
        .writeHead(503, { refresh: String(RETRY_SECONDS) })
        .end('The reference is being generated. This page reloads by itself.');
    else if (generator.exitCode === 0) response.writeHead(404).end('The reference has no such page.');
    else response.writeHead(500).end('The reference could not be generated. Run "npm run reference" to see why.');
  };
}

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
          middlewares.use('/reference', sirv(join(root, 'build/reference'), { dev: true }));
          middlewares.use('/reference', generateReference());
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
  say(`the viewer is at ${address.href}, and the examples and the reference at ${address.href}examples/; Ctrl-C stops`);
});
