// Reads the manual's pages, and follows their code blocks as a reader would.
import { execFile } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { COMMAND, workspace } from './command.mjs';

export const readPage = (path) => readFileSync(join(root, path), 'utf8');

/** Gives a page's code blocks in order. A block that is part of a file names it after its language. */
export function blocksOf(path) {
  const fences = readPage(path).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```$/gms);
  return Array.from(fences, ([, language, file, code]) => ({ language, file, code }));
}

/** Makes a folder in which the built package is installed. */
export function readersFolder(files = {}) {
  const { folder } = workspace(files);
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(root, join(folder, 'node_modules/laneway'));
  symlinkSync(COMMAND, join(folder, 'node_modules/.bin/laneway'));
  // With these settings npx runs what is installed, and never asks a registry.
  const options = {
    cwd: folder,
    env: { ...process.env, FORCE_COLOR: '0', npm_config_offline: 'true', npm_config_update_notifier: 'false' },
  };
  const shell = async (line) => (await promisify(execFile)('sh', ['-ec', line], options)).stdout;
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const write = (file, text) => writeFileSync(join(folder, file), text);

  /** Does what a block asks. A transcript's command must print exactly what the page shows. */
  async function follow({ language, file, code }) {
    if (language === 'sh') await shell(code);
    else if (language === 'console') {
      const [, command, output] = /^\$ (.*?)\n(.*)$/s.exec(code);
      expect(await shell(command)).toBe(output);
    } else if (language === 'diff') {
      const [, before, after] = /^-(.*)\n\+(.*)\n$/.exec(code);
      expect(read(file)).toContain(before);
      write(file, read(file).replace(before, after));
    } else appendFileSync(join(folder, file), code);
  }
  return { folder, options, shell, read, write, follow };
}
