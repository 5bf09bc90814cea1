// A server on this machine, for a folder.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/** Pages with an import map get this copy of three.js. */
const THREE = process.env.LANEWAY_THREE ?? 'three';

/** Serves a folder, and `extra`: content or a handler by path. */
export async function serve(folder, extra = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream');
    response.setHeader('access-control-allow-origin', '*');
    if (typeof extra[path] === 'function') extra[path](response);
    else if (path in extra) response.end(extra[path]);
    else {
      readFile(join(folder, path.replace('/node_modules/three/', `/node_modules/${THREE}/`))).then(
        (content) => response.end(content),
        () => response.writeHead(404).end(),
      );
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
