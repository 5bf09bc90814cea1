import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { loadMap, readExcerpts } from 'laneway';
import { expect, test } from 'vitest';
import { document, failureOf, lane, open, road, section } from '../support/maps.mjs';

const oneLine = (xml) => xml.replaceAll(/\r?\n/g, ' ');
const sound = (count, name) =>
  Array.from({ length: count }, (_, i) => road({ id: `s${i}`, y: 20 * (i + 1), attributes: `name="${name}"` }));
const DANGLING = '<successor elementType="road" elementId="nowhere" contactPoint="start"/>';
const faulty = (name, count = 3) =>
  oneLine(document(...sound(count, name), road({ attributes: `name="${name}"`, inner: `<link>${DANGLING}</link>` })));
const declaring = (encoding, xml) => `<?xml version="1.0" encoding="${encoding}"?>${xml.replace(/<\?xml.*?\?>/, '')}`;
const marked = (xml) => `\uFEFF${xml}`;
const inGbk = (xml) => Buffer.from(xml.replaceAll('路', '\xC2\xB7'), 'latin1');

test.each([
  ['text', faulty('路😀'), (xml) => xml],
  ['several chunks', faulty('路', 4000), (xml) => new Blob([xml])],
  ['gzip', faulty('路', 4000), gzipSync],
  ['a byte order mark', faulty('路'), (xml) => Buffer.from(marked(xml))],
  ['UTF-16', faulty('路'), (xml) => Buffer.from(marked(xml), 'utf16le')],
  ['gzipped GBK', declaring('GBK', faulty('路')), (xml) => gzipSync(inGbk(xml))],
  ['undeclared Latin-1', faulty('Straße 5°'), (xml) => Buffer.from(xml, 'latin1')],
  ['a comment first', `<!-- <road> 路 -->${faulty('a')}`, (xml) => xml],
])("on one line, an excerpt is the fault's own tag: %s", async (_, xml, encode) => {
  const source = encode(xml);
  const excerpts = await readExcerpts(source);
  expect(new Set(excerpts.map(({ diagnostic }) => diagnostic))).toEqual(new Set((await open(source)).diagnostics));
  const { column, before, tag, after } = excerpts.find(({ diagnostic }) => diagnostic.code === 'dangling-link');
  expect([tag, column]).toEqual([DANGLING, Array.from(xml.slice(0, xml.indexOf(DANGLING))).length + 1]);
  expect([before, after]).toEqual([expect.stringMatching(/<link>$/), expect.stringMatching(/^<\/link>/)]);
  expect(xml).toContain(before + tag + after);
});

test('an excerpt keeps to its line, and is cut between characters', async () => {
  const name = '路'.repeat(1000);
  const xml = document(road({ attributes: `name="${name}"` }), road({ id: 2, attributes: `rule="up" name="${name}"` }));
  const [excerpt] = await readExcerpts(xml.replaceAll('\n', '\r\n'));
  expect(excerpt).toMatchObject({ diagnostic: { line: 3 }, column: 1, before: '' });
  expect(excerpt.tag + excerpt.after).toMatch(/^<road id="2"[ -~]*路+$/);
});

test('the options of the load count, and its limit of bytes is enough', async () => {
  const temporary = `<lanes layer="temporary">${section({ right: [lane(-1, { type: 'hover' })] })}</lanes>`;
  const xml = oneLine(document(road().replace('</road>', `${temporary}</road>`)));
  const excerpts = await readExcerpts(xml, { layer: 'temporary', limits: { bytes: xml.length } });
  expect(excerpts.find(({ diagnostic }) => diagnostic.code === 'unknown-value').tag).toContain('type="hover"');
  expect(await readExcerpts(document(road()))).toEqual([]);
});

test('each fixture on one line names the tags that its lines do', async () => {
  const folder = new URL('../fixtures/', import.meta.url);
  let count = 0;
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => /^(cases.)?[\w-]+\.xodr$/.test(each))) {
    const xml = readFileSync(new URL(name, folder), 'utf8');
    const map = await loadMap(xml).catch(() => {});
    if (!map) continue;
    const lines = xml.split('\n');
    for (const [index, { tag, diagnostic }] of (await readExcerpts(oneLine(xml))).entries()) {
      const { line, message } = map.diagnostics[index];
      expect(diagnostic.message).toBe(message);
      expect(lines[line - 1], name).toContain(tag.trim().slice(0, 20));
      count++;
    }
    map.dispose();
  }
  expect(count).toBeGreaterThan(10);
});

test.each(['', '  ', '<!-- 路 --> ', '<!--\n\n-->'])('a load error names its column, after %j', async (start) => {
  const xml = `${start}${faulty('路', 400)}`.replace('id="s399"', 'id=s399');
  const lines = xml.slice(0, xml.indexOf('s399')).split('\n');
  const place = { line: lines.length, column: lines.at(-1).length + 1 };
  expect(await failureOf(xml)).toMatchObject({
    ...place,
    message: expect.stringContaining(`on line ${place.line}, column ${place.column}: `),
  });
});
