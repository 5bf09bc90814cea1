// The manual's links lead somewhere, and its examples print what they say.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { blocksOf, readersFolder, readPage } from '../support/manual.mjs';

const inFolder = (folder, recursive) =>
  readdirSync(join(root, folder), { recursive }).map((name) => join(folder, name));
const PAGES = [...inFolder('.', false), ...inFolder('docs', true)].filter((path) => path.endsWith('.md'));

const proseOf = (page) => readPage(page).replaceAll(/^```.*?^```$/gms, '');

/** These are the anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const LINKS = PAGES.flatMap((page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

test('every link leads to a file, and to a heading in it', () => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(LINKS.length).toBeGreaterThan(100);
  expect(LINKS.filter(isBroken)).toEqual([]);
});

test('every page and picture is linked to', () => {
  const files = inFolder('docs', true).filter((path) => path.includes('.'));
  expect(files.filter((file) => !LINKS.some(({ page, target }) => target === file && page !== file))).toEqual([]);
});

/** An example for Node prints something, and a comment at the end of each such line says what. */
const PRINTED = /^console\.log\(.*\); \/\/ (.*)$/gm;
const LOADING = `import * as laneway from 'laneway';
const map = await laneway.loadMap(new URL('./town.xodr', import.meta.url));`;
const FOR_BROWSERS = ['docs/element.md', 'docs/live.md', 'docs/layer.md', 'docs/vehicles.md'];

const examplesOf = (page) =>
  blocksOf(page)
    .filter(({ language, code }) => language === 'js' && code.match(PRINTED))
    .map(({ code }) => code);

test.each(PAGES.filter((page) => !FOR_BROWSERS.includes(page) && examplesOf(page).length))(
  'the examples in %s print what they say',
  async (page) => {
    // A page's examples build on each other. One that loads no map of its own is about the sample town.
    const code = examplesOf(page).join('\n');
    const { shell } = readersFolder({
      'town.xodr': sampleTown(),
      'examples.mjs': code.includes('loadMap(') ? code : `${LOADING}\n${code}`,
    });
    const printed = await shell('node examples.mjs');
    expect(printed.trimEnd().split('\n')).toEqual(Array.from(code.matchAll(PRINTED), ([, line]) => line));
  },
);

test('the command prints what its page shows', async () => {
  const [transcript] = blocksOf('docs/command.md');
  expect(transcript.language).toBe('console');
  await readersFolder({ 'town.xodr': sampleTown() }).follow(transcript);
});
