// Serves the app and one map to this machine alone, and tells the page when the map is saved.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, watchFile } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LanewayError } from '../core/errors.ts';
import { type Command, UsageError } from './command.ts';
import { readWith } from './input.ts';
import { print, reasonOf } from './terminal.ts';

const APP = fileURLToPath(new URL('../app/', import.meta.url));
const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};
/** Polling also sees a file that an editor replaces, and one on a network drive. */
const POLL_MS = 200;

function serve(file: string): Server {
  // A request only ever selects from this list, and never becomes a path.
  const paths = new Map(
    readdirSync(APP, { recursive: true, encoding: 'utf8' }).map((name) => [
      `/${name.replaceAll('\\', '/')}`,
      join(APP, name),
    ]),
  );
  paths.set('/', join(APP, 'index.html')).set('/watched/map', file);
  const listeners = new Set<ServerResponse>();
  let version = Date.now();
  const tell = (listener: ServerResponse): void =>
    void listener.write(`data: ${JSON.stringify({ name: basename(file), version })}\n\n`);
  watchFile(file, { interval: POLL_MS, persistent: false }, ({ nlink }): void => {
    if (!nlink) return; // gone for the moment
    version = Date.now();
    for (const listener of listeners) tell(listener);
  });
  return createServer(({ url = '', method, headers }: IncomingMessage, response): void => {
    const [address] = url.split('?');
    const path = paths.get(address);
    response.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    // Another site can point a name of its own at this machine.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '')) response.writeHead(403).end();
    else if (method !== 'GET' && method !== 'HEAD') response.writeHead(405).end();
    else if (address === '/watched/changes') {
      listeners.add(
        response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => listeners.delete(response)),
      );
      tell(response);
    } else if (path) {
      const type = (path !== file && TYPES[extname(path)]) || 'application/octet-stream';
      readFile(path).then(
        (bytes) => response.writeHead(200, { 'content-type': type }).end(bytes),
        () => response.writeHead(404).end(),
      );
    } else response.writeHead(404).end();
  });
}

/** If that fails, the address has been printed. */
function openBrowser(url: string): void {
  const program = { darwin: 'open', win32: 'explorer' }[process.platform as string] ?? 'xdg-open';
  spawn(program, [url], { stdio: 'ignore', detached: true })
    .on('error', (): void => {})
    .unref();
}

export const view: Command = {
  summary: 'Show a map in the browser, and reload it when it is saved',
  operands: ['FILE'],
  flags: { port: 'NUMBER: on 127.0.0.1; a free one by default', 'no-open': 'do not start a browser' },
  async run(flags): Promise<number> {
    const [file] = flags.operands;
    const port = flags.number('port') ?? 0;
    if (!Number.isInteger(port) || port < 0 || port > 65_535)
      throw new UsageError(`--port must be from 0 to 65535, not ${port}.`);
    await readWith(file, (): void => {});
    const server = serve(file).listen(port, '127.0.0.1');
    await once(server, 'listening').catch((error: unknown): never => {
      throw new LanewayError('port-unavailable', `Port ${port} cannot be used: ${reasonOf(error)}.`);
    });
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/?watch`;
    if (process.stdout.isTTY && !flags.has('no-open')) openBrowser(url);
    return print(flags.has('json') ? { url } : [`${file} is at ${url}`, 'It reloads on save. Ctrl-C stops.']);
  },
};
