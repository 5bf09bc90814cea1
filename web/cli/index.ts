#!/usr/bin/env node
// The `laneway` command. docs/command.md is its manual.
import { messageOf } from '../core/errors.ts';
import { check } from './check.ts';
import { type Command, helpFor, parseFlags, UsageError } from './command.ts';
import { diff } from './diff.ts';
import { crop } from './crop.ts';
import { exportCommand } from './export.ts';
import { fix } from './fix.ts';
import { info } from './info.ts';
import { list } from './list.ts';
import { navmesh } from './navmesh.ts';
import { locate, match, route } from './queries.ts';
import { runCommand } from './run.ts';
import { complain, print } from './terminal.ts';
import { packageVersion } from './version.ts';
import { view } from './view.ts';

const COMMANDS: Record<string, Command> = {
  view,
  info,
  list,
  check,
  diff,
  fix,
  crop,
  locate,
  route,
  match,
  export: exportCommand,
  navmesh,
  run: runCommand,
};

function overview(): string[] {
  return [
    'Usage: laneway COMMAND [options]',
    '',
    ...Object.entries(COMMANDS).map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`),
    '',
    'Every command takes --json and --help. laneway --version gives the version.',
    'Exit status: 0 done; 1 findings, no result or a failure; 2 wrong usage.',
  ];
}

async function run([name, ...words]: string[]): Promise<number> {
  if (name === '--json' && words.length) return run([...words, name]);
  if (name === 'help' && words.length) return run([words[0], '--help']);
  if (['--help', '-h', 'help'].includes(name)) return print(overview());
  if (['--version', '-v'].includes(name)) return print([packageVersion()]);
  if (!Object.hasOwn(COMMANDS, name))
    throw new UsageError(
      `${name ? `There is no command "${name}"` : 'Name a command'}: ${Object.keys(COMMANDS).join(', ')}.`,
    );
  const command = COMMANDS[name];
  const flags = parseFlags(command, words);
  return flags.has('help') ? print(helpFor(name, command)) : command.run(flags);
}

const words = process.argv.slice(2);
try {
  process.exitCode = await run(words);
} catch (error) {
  const { code = 'failed' } = error as { code?: string };
  const isUsage = code === 'usage' || code === 'invalid-argument';
  const topic = Object.hasOwn(COMMANDS, words[0]) ? `${words[0]} ` : '';
  complain(messageOf(error) + (isUsage ? ` See laneway ${topic}--help.` : ''));
  if (words.includes('--json')) print({ error: { code, message: messageOf(error) } });
  process.exitCode = isUsage ? 2 : 1;
}
