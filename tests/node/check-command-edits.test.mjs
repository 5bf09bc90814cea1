// `laneway fix` and `laneway crop`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import { document, open, road } from '../support/maps.mjs';

const ONWARD = '<link><successor elementType="road" elementId="2" contactPoint="start"/></link>';
const MAP = document(
  road({ x: -200, y: -50, inner: ONWARD }),
  road({ id: 2, x: -100, y: -50 }),
  road({ id: 3, y: 90 }),
);

test('fix says what it changed and left, works in place, and changes nothing the second time', async () => {
  const { run, folder } = workspace({ 'a.xodr': MAP });
  const read = (name) => readFileSync(join(folder, name));
  const { status, out } = await run('fix a.xodr -o a.xodr');
  expect([status, out]).toEqual([
    0,
    expect.stringMatching(/^a.xodr:\d: fixed: [^]*Wrote a.xodr: fixed \d+ findings?\. Left: error/),
  ]);
  expect((await open(read('a.xodr'))).road('2').predecessor).toMatchObject({ id: '1', contactPoint: 'end' });
  const { fixed, left } = JSON.parse((await run('fix a.xodr -o b.xodrz --json')).out);
  const { files } = JSON.parse((await run('check b.xodrz --rules all --json')).out);
  expect([fixed, left]).toEqual([[], files[0].findings]);
  expect(gunzipSync(read('b.xodrz'))).toEqual(read('a.xodr'));
});

test('crop takes a box with negative corners in any order, or roads', async () => {
  const { run, folder } = workspace({ 'a.xodr': MAP });
  const cropped = async (words) => {
    const { out } = await run(`crop a.xodr ${words} -o b.xodr`);
    const { roadIds, diagnostics } = await open(readFileSync(join(folder, 'b.xodr')));
    return { out, roadIds, diagnostics };
  };
  const out = 'Wrote b.xodr: 1 of 3 roads, 0 of 0 junctions\n';
  expect(await cropped('--box -150,-40,-190,-60')).toEqual({ out, roadIds: ['1'], diagnostics: [] });
  expect((await cropped('--roads 3,2')).roadIds).toEqual(['2', '3']);
});

test.each([
  ['crop a.xodr -o b.xodr', /either --box or --roads/],
  ['crop a.xodr --box 1,2,3 -o b.xodr', /--box must be 4 numbers/],
  ['crop a.xodr --box 900,900,901,901 -o b.xodr', /a.xodr: .*(box|road)/],
  ['crop a.xodr --roads 9 -o b.xodr', /a.xodr: .*"9"/],
  ['crop a.xodr --roads 1 -o a.xodr', /would replace the input/],
  ['fix broken.xodr -o a.xodr', /broken.xodr:1: /],
  ['fix a.xodr -o missing/b.xodr', /could not be written/],
])('"%s" fails, and changes no file', async (words, message) => {
  const { run, folder } = workspace({ 'a.xodr': MAP, 'broken.xodr': '<OpenDRIVE>' });
  const { status, err } = await run(words);
  expect([status > 0, err]).toEqual([true, expect.stringMatching(message)]);
  expect([readdirSync(folder).toSorted(), readFileSync(join(folder, 'a.xodr'), 'utf8')]).toEqual([
    ['a.xodr', 'broken.xodr'],
    MAP,
  ]);
});
