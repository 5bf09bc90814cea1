// Holds all that runs in a browser to the oldest supported ones. `npm run lint` runs it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../project.mjs';
import { dependencyFaults } from './dependencies.mjs';
import { scriptFaults } from './scripts.mjs';
import { styleFaults } from './styles.mjs';

/** The command runs only in Node. */
const IN_NODE = /^web\/cli\//;
/** The checker reads only files, so the scripts of pages are copied here. */
const COPIES = join(root, 'build/page-scripts');

/**
 * Blanks out all of a page but the contents of one kind of element, so that its lines keep their numbers.
 * @param {string} html
 * @param {RegExp} element Its one group is the content.
 * @returns {string}
 */
function contentsOf(html, element) {
  return html
    .split(element)
    .map((part, index) => (index % 2 ? part : part.replaceAll(/./g, '')))
    .join('');
}

/** @returns {Promise<string[]>} */
export async function compatibilityFaults() {
  const names = ['web', 'examples']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
    )
    .filter((name) => !IN_NODE.test(name));
  const read = (/** @type {string} */ name) => readFileSync(join(root, name), 'utf8');
  const pages = names.filter((name) => name.endsWith('.html'));
  const copies = pages.map((name) => {
    const copy = join(COPIES, `${name}.js`);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, `${contentsOf(read(name), /<script(?: type="module")?>([^]*?)<\/script>/)}\nexport {};`);
    return copy;
  });
  const sources = names.filter((name) => /(?<!\.d)\.ts$|\.js$/.test(name)).map((name) => join(root, name));
  return [
    ...scriptFaults([...sources, ...copies]).map((fault) => fault.replace(root, '')),
    ...names
      .filter((name) => name.endsWith('.css'))
      .flatMap((name) => styleFaults(name, read(name), { isCompiled: name.startsWith('web/app/') })),
    ...pages.flatMap((name) => styleFaults(name, contentsOf(read(name), /<style>([^]*?)<\/style>/))),
    ...(await dependencyFaults()),
  ];
}
