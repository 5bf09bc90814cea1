// Runs the built `laneway` command in a folder of its own.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { root } from '../../scripts/project.mjs';

export const COMMAND = join(root, 'dist/lib/cli.js');

/** `run` takes the words as one string. `shell` takes a line in which `laneway` is the command. */
export function workspace(files) {
  const folder = mkdtempSync(join(tmpdir(), 'laneway-command-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const start = (program, words) =>
    new Promise((resolve) => {
      execFile(program, words, { cwd: folder }, (error, out, err) => resolve({ status: error?.code ?? 0, out, err }));
    });
  return {
    folder,
    run: (words) => start(process.execPath, [COMMAND, ...words.split(' ').filter(Boolean)]),
    shell: (line) => start('sh', ['-c', line.replace('laneway', `"${process.execPath}" "${COMMAND}"`)]),
  };
}
