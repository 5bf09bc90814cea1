// The public names that declarations do not show: what each module really exports, the element's attributes and
// styling hooks, and the command's words.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { entryPoints, root } from '../project.mjs';
import { capture } from '../toolchain/shell.mjs';

/**
 * @param {string} text
 * @param {RegExp} pattern
 * @returns {string[]} What the pattern's first group matches, sorted and without repeats.
 */
function matches(text, pattern) {
  return [...new Set(Array.from(text.matchAll(pattern), (match) => match[1]))].toSorted();
}

/** @returns {Promise<import('./facts.mjs').Facts>} */
export async function readNames() {
  /** @type {import('./facts.mjs').Facts} */
  const facts = new Map();
  for (const { name, code } of entryPoints()) {
    if (!code) continue;
    const module = await import(pathToFileURL(code).href);
    // `then` is only for import(), and no promise to users.
    facts.set(
      `module ${name}`,
      Object.keys(module).filter((key) => key !== 'then'),
    );
    if (module.LanewayViewer) facts.set('element attributes', module.LanewayViewer.observedAttributes.toSorted());
  }

  const folder = join(root, 'web/element');
  const source = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
  facts.set('element parts', matches(source, /createPart\(\s*'\w+',\s*'([\w-]+)'/g));
  facts.set('element CSS properties', matches(source, /(--laneway-[\w-]+)/g));

  /** @param {string[]} words */
  const helpFor = (...words) => capture(process.execPath, [join(root, 'dist/lib/cli.js'), ...words, '--help']);
  for (const command of matches(helpFor(), /^ {2}(\w+) /gm)) {
    const help = helpFor(command);
    const operands = matches(help, /^Usage: laneway \w+ (.*) \[options\]/g);
    facts.set(`command ${command}`, [
      ...operands,
      ...matches(help, /^ {2}((?:-\w, )?--[\w-]+(?: [A-Z](?:[A-Z,[\]])*(?= ))?)/gm),
    ]);
  }
  return facts;
}
