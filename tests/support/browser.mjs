// Chromium, and a server on this machine for the built package.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';
import { root } from '../../scripts/project.mjs';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/** Serves a folder, and `extra`: content or a handler by path. */
export async function serve(folder, extra = {}) {
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream');
    response.setHeader('access-control-allow-origin', '*');
    if (typeof extra[path] === 'function') extra[path](response);
    else if (path in extra) response.end(extra[path]);
    else {
      readFile(join(folder, path)).then(
        (content) => response.end(content),
        () => response.writeHead(404).end(),
      );
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** Gives a function that opens a page for one test. The test fails on any script, shader or WebGL error. */
export function useBrowser(extra) {
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serve(root, extra)]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });
  return async (address, options) => {
    const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /THREE|GL_INVALID|WebGL: INVALID/.test(message.text()) && errors.push(message.text()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(new URL(address, server.origin).href);
    return page;
  };
}
