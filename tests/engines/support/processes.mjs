// Starts the programs that an engine needs, and ends them all together.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cacheRoot } from '../../../scripts/toolchain/cache.mjs';

const PATIENCE_MS = 90_000;

/** Repeats a job until it gives something, and gives that. A job that throws is repeated too. */
export async function until(job, describe) {
  let failure = '';
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const result = await job().catch((error) => void (failure = error.message));
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${await describe()}\n${failure}`);
}

/** For a program that cannot let the system choose. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A virtual screen, and a home folder, for programs that end when it closes. They run in the C locale, as on a bare device. */
export async function openDesktop() {
  const home = mkdtempSync(join(tmpdir(), 'laneway-engine-'));
  const children = [];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    TMPDIR: home,
    LANG: 'C.UTF-8',
    LIBGL_ALWAYS_SOFTWARE: '1',
    MESA_SHADER_CACHE_DIR: join(cacheRoot, 'shaders'),
  };
  /** Gives a function that gives what the program has printed. */
  const start = (program, args, settings) => {
    // Each leads a process group, so that what it starts ends with it.
    const child = spawn(program, args, { env: { ...env, ...settings }, detached: true });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    child.on('error', ({ message }) => (output += message));
    children.unshift(child);
    return () => output;
  };
  const close = async () => {
    for (const child of children.splice(0)) {
      if (!child.pid || child.exitCode !== null || child.signalCode) continue;
      // The screen must be let remove its socket.
      process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
      await once(child, 'exit');
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const screen = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp', '-noreset']);
  env.DISPLAY = `:${await until(
    async () => /^\d+$/m.exec(screen())?.[0],
    () => `Xvfb: ${screen()}`,
  )}`;
  return { home, start, close };
}
