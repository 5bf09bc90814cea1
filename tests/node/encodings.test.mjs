// Every kind of file that people make, in the encodings that their programs save.
import { readLines } from 'laneway';
import { readTrace } from 'laneway/geo';
import { readObj } from 'laneway/nav';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import { document, near, open, road, trickle } from '../support/maps.mjs';

const utf16 = (text) => Buffer.from(text, 'utf16le');
/** Each of these saves a text that names no encoding. */
const UNDECLARED = Object.entries({
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16 LE': (text) => utf16(`\uFEFF${text}`),
  'UTF-16 BE': (text) => utf16(`\uFEFF${text}`).swap16(),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
});

const STREET = Buffer.from('Straße', 'latin1');
const GBK = Buffer.from('b5c0c2b7', 'hex');
const SHIFT_JIS = Buffer.from('93b99848', 'hex');
/** Each row has a label, the bytes of a name under that label, and the name. */
const DECLARED = [
  ['ISO-8859-1', STREET, 'Straße'],
  ['latin-1', STREET, 'Straße'],
  ['ANSI', STREET, 'Straße'],
  ['windows-1252', Buffer.from('8a61', 'hex'), 'Ša'],
  ['GBK', GBK, '道路'],
  ['gb2312', GBK, '道路'],
  ['cp936', GBK, '道路'],
  ['Shift_JIS', SHIFT_JIS, '道路'],
  ['CP932', SHIFT_JIS, '道路'],
  ...['utf8', 'UTF-16', 'UTF-32', 'Unicode', 'ucs-2', 'US-ASCII'].map((label) => [label, Buffer.from('道路'), '道路']),
];

/** Returns XML that declares the encoding, with these bytes in place of its "@". */
function declaring(label, xml, bytes) {
  const [before, after] = `<?xml version="1.0" encoding="${label}"?>\n${xml}`.split('@');
  return Buffer.concat([Buffer.from(before), bytes, Buffer.from(after)]);
}

describe('a map', () => {
  const MAP = document(road({ attributes: 'name="@"' }));
  const nameAndCodes = (map) => [map.road('1').name, map.diagnostics.map(({ code }) => code)];

  test.each(UNDECLARED)('in %s', async (encoding, save) => {
    const codes = encoding === 'Latin-1' ? ['invalid-encoding'] : [];
    expect(nameAndCodes(await open(save(MAP.replace('@', 'Straße'))))).toEqual(['Straße', codes]);
  });

  test.each(DECLARED)('that declares %s', async (label, bytes, name) => {
    const file = declaring(label, MAP, bytes);
    expect(nameAndCodes(await open(file))).toEqual([name, []]);
    expect(await readLines(file, 3)).toEqual([road({ attributes: `name="${String(name)}"` })]);
  });

  test('in UTF-16 without a byte order mark, and with blank lines first', async () => {
    const bytes = utf16(`\n ${MAP.replace('@', '道路')}`);
    expect(nameAndCodes(await open(bytes))).toEqual(['道路', []]);
    expect(nameAndCodes(await open(bytes.swap16()))).toEqual(['道路', []]);
  });

  test('whose byte order mark contradicts its declaration', async () => {
    const bytes = Buffer.concat([Buffer.from('\uFEFF'), declaring('GBK', MAP, Buffer.from('道路'))]);
    expect(nameAndCodes(await open(bytes))).toEqual(['道路', []]);
  });

  test('in UTF-8 with stray bytes keeps both, however it is cut into chunks', async () => {
    const mixed = Buffer.concat([Buffer.from('道'), Buffer.from('e9e980f09f', 'hex'), Buffer.from('🚗ß')]);
    const bytes = declaring('UTF-8', MAP, mixed);
    for (const size of [1, 2, 3, 5, bytes.length]) {
      const map = await open(trickle(bytes, size));
      expect(map.road('1').name).toBe('道éé\u0080ð\u009F🚗ß');
      expect(map.diagnostics).toMatchObject([{ code: 'invalid-encoding', line: 3, count: 5 }]);
      expect(await readLines(trickle(bytes, size), 3)).toEqual([road({ attributes: `name="${map.road('1').name}"` })]);
    }
  });
});

describe('a GPX trace', () => {
  const GPX = '<gpx><name>@</name><wpt lat="48" lon="11"/></gpx>';
  const POINTS = [{ lon: 11, lat: 48 }];

  test.each(UNDECLARED)('in %s', (_, save) => {
    expect(readTrace(save(GPX.replace('@', 'Straße'))).points).toEqual(POINTS);
    expect(() => readTrace(save('<Straße/>'))).toThrow('<Straße>');
  });

  test.each([...DECLARED, ['klingon', STREET], ['GBK', Buffer.from('道路口')]])('that declares %s', (label, bytes) => {
    expect(readTrace(declaring(label, GPX, bytes)).points).toEqual(POINTS);
  });

  test.each(DECLARED)('has the same names as a map that declares %s', (label, bytes, name) => {
    expect(() => readTrace(declaring(label, '<@/>', bytes))).toThrow(`<${String(name)}>`);
    expect(readTrace(declaring(label, '<gpx><@/><wpt lat="48" lon="11"/></gpx>', bytes)).points).toEqual(POINTS);
  });
});

test.each(UNDECLARED)('a CSV trace in %s keeps its degree sign and its no-break spaces', (_, save) => {
  expect(readTrace(save('x;y;Heading (°)\n1\u00A0;2;3')).points).toEqual([
    near({ x: 1, y: 2, heading: (3 * Math.PI) / 180 }),
  ]);
  expect(() => readTrace(save('x;y\n1;Süd'))).toThrow('"Süd"');
});

const FLOOR = '# Straße\nv 0 0 0\nv 9 0 0\nv 9 9\u00A00\nusemtl road\u00A0\nf 1 2 3\n';

test.each(UNDECLARED)('an OBJ mesh in %s', (_, save) => {
  expect(readObj(save(FLOOR))).toEqual(readObj(FLOOR.replaceAll('\u00A0', ' ')));
});

test.each(UNDECLARED)('JSON settings in %s', async (_, save) => {
  const { run } = workspace({ 'a.obj': FLOOR, 'a.json': save('{ "up": "Höhe" }') });
  expect((await run('navmesh a.obj -o a.bin --config a.json')).err).toMatch(/up must .*"Höhe"/);
});
