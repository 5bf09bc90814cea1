// The document keeps a file's bytes, and an edit touches nothing but its own span.
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { document as xodr, fixture, hasRealMaps, realMaps, road } from '../support/maps.mjs';

const textOf = (document) => Buffer.from(document.save()).toString();
const ROAD = '/OpenDRIVE/road[@id="1"]';
const FILE = `<?xml version="1.0"?>
<!DOCTYPE OpenDRIVE [ <!-- <road> ' --> ]>
<OpenDRIVE>
\t<header revMajor='1' revMinor='6'/> <!-- a <note> -->
\t<road id='1'  length = '1e2' name='a>b &amp; &#x8def;'>
\t\t<link />
\t\t<lanes>
\t\t\t<laneSection s='0'></laneSection>
\t\t\t<laneSection s='50'/>
\t\t</lanes>
\t\t<userData><![CDATA[ <x> ]]> &lt; </userData>
\t</road>
</OpenDRIVE>
`;

test('it reads elements as they are written', async () => {
  const document = await openDocument(FILE);
  const attributes = { id: '1', length: '1e2', name: 'a>b & 路' };
  expect(document.element(ROAD)).toEqual({ name: 'road', xpath: '/OpenDRIVE/road', line: 5, attributes, text: '' });
  expect(document.children(`${ROAD}/lanes`).map(({ xpath, line }) => [xpath, line])).toEqual([
    ['/OpenDRIVE/road/lanes/laneSection[1]', 8],
    ['/OpenDRIVE/road/lanes/laneSection[2]', 9],
  ]);
  expect([document.element(`${ROAD}/userData`).text, document.xmlOf(`${ROAD}/link`)]).toEqual(['<x>  <', '<link />']);
  expect([document.element('/OpenDRIVE/road[2]'), document.positionOf('/OpenDRIVE/header')]).toEqual([null, null]);
});

test("it finds a lane's element, and the element's place", async () => {
  const document = await openDocument(xodr(road({ y: 30 })));
  const { xpath, attributes } = document.laneElement({ road: '1', lane: -1, s: 20 });
  expect(attributes.id).toBe('-1');
  expect(document.positionOf(xpath)).toMatchObject({ x: 0, y: expect.toSatisfy((y) => y < 29 && y > 27) });
});

describe.each([
  ['line feeds', (text) => text],
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
])('in a file with %s', (_, styled) => {
  test.each([
    ['a value', (d) => d.setAttribute(ROAD, 'length', 7.5), "'1e2'", "'7.5'"],
    ['a new attribute', (d) => d.setAttribute(ROAD, 'rule', `<'"\n`), "#x8def;'", `#x8def;' rule='&lt;&apos;"&#10;'`],
    ['a removed attribute', (d) => d.removeAttribute(ROAD, 'length'), "  length = '1e2'", ''],
    ['a removed element', (d) => d.removeElement(`${ROAD}/link`), '\n\t\t<link />', ''],
    [
      'a first child',
      (d) => d.addElement(`${ROAD}/link`, '<a><b/></a>'),
      '<link />',
      '<link>\n\t\t\t<a>\n\t\t\t\t<b/>\n\t\t\t</a>\n\t\t</link>',
    ],
    [
      'a child between two tags',
      (d) => d.addElement(`${ROAD}/lanes/laneSection`, '<left/>'),
      "'0'></",
      "'0'>\n\t\t\t\t<left/>\n\t\t\t</",
    ],
    [
      'a record in its order',
      (d) => d.addElement(`${ROAD}/lanes`, '<laneSection s="9"/>'),
      "<laneSection s='50'",
      `<laneSection s="9"/>\n\t\t\t<laneSection s='50'`,
    ],
    ["the standard's order", (d) => d.addElement(ROAD, '<signals/>'), '<userData>', '<signals/>\n\t\t<userData>'],
    ['a given position', (d) => d.addElement(ROAD, '<signals/>', 0), '<link />', '<signals/>\n\t\t<link />'],
    ['a replacement', (d) => d.replaceElement(`${ROAD}/link`, '<link>\n </link>'), '<link />', '<link>\n </link>'],
  ])('an edit changes only its own span: %s', async (_name, edit, old, fresh) => {
    const document = await openDocument(styled(FILE));
    edit(document);
    const edited = styled(FILE.replace(old, () => fresh));
    expect(textOf(document)).toBe(edited);
    expect([document.undo(), textOf(document), document.revision, document.undo()]).toEqual([
      true,
      styled(FILE),
      0,
      false,
    ]);
    expect([document.redo(), textOf(document), document.redo()]).toEqual([true, edited, false]);
  });
});

test('a file on one line stays on one line', async () => {
  const document = await openDocument('<OpenDRIVE><header/><road id="1"><link/></road></OpenDRIVE>');
  document.addElement(`${ROAD}/link`, '<a>\n  <b/>\n</a>');
  document.addElement(ROAD, '<lanes/>');
  expect(textOf(document)).toBe('<OpenDRIVE><header/><road id="1"><link><a><b/></a></link><lanes/></road></OpenDRIVE>');
});

test.each([
  ['unknown-element', (d) => d.removeElement('/OpenDRIVE/junction')],
  ['invalid-argument', (d) => d.removeElement('//road')],
  ['invalid-argument', (d) => d.removeElement('/OpenDRIVE')],
  ['invalid-argument', (d) => d.replaceElement('/OpenDRIVE', '<other/>')],
  ['invalid-argument', (d) => d.setAttribute(ROAD, 'a="1" b', '2')],
  ['invalid-argument', (d) => d.setAttribute(ROAD, 'name', 'bell\u0007')],
  ['invalid-argument', (d) => d.setAttribute(ROAD, 'name', 'cut\0short')],
  ['malformed-xml', (d) => d.addElement(ROAD, '<a/><b/>')],
  ['malformed-xml', (d) => d.addElement(ROAD, '<a>&nbsp;</a>')],
  ['malformed-xml', (d) => d.addElement(ROAD, '<?xml version="1.0"?><a/>')],
  ['malformed-xml', (d) => d.replaceElement(`${ROAD}/link`, '<link>')],
  ['malformed-xml', (d) => d.replaceElement(`${ROAD}/link`, '')],
  ['unknown-element', (d) => d.transaction(() => [d.removeElement(ROAD), d.removeElement(ROAD)])],
])('an edit that fails with %s changes nothing, not even what can be redone (%#)', async (code, edit) => {
  const document = await openDocument(FILE);
  document.setAttribute(ROAD, 'id', '2');
  document.undo();
  expect(() => edit(document)).toThrow(expect.objectContaining({ code }));
  expect([textOf(document), document.canUndo, document.canRedo]).toEqual([FILE, false, true]);
});

test('a transaction is one step, and an edit that changes nothing is none', async () => {
  const document = await openDocument(FILE);
  document.setAttribute(ROAD, 'name', 'a>b & 路');
  expect(document.canUndo).toBe(false);
  document.transaction(() => [document.removeElement(`${ROAD}/link`), document.setAttribute(ROAD, 'id', 2)]);
  expect([document.undo(), textOf(document), document.canUndo]).toEqual([true, FILE, false]);
});

const declaring = (encoding, ...names) =>
  Buffer.concat(
    [
      `<?xml version="1.0" encoding="${encoding}"?>\n<OpenDRIVE>`,
      ...names.flatMap((name) => ['<road name="', name, '"/>']),
      '</OpenDRIVE>',
    ].map((part) => Buffer.from(part)),
  );

test.each([
  ['ISO-8859-1', [[0xe4], [0xdf]], 'ß', 'ü路', [0xfc, ...Buffer.from('&#36335;')]],
  [
    'GBK',
    [
      [0xb5, 0xc0],
      [0xc2, 0xb7],
    ],
    '路',
    '街😀',
    [0xbd, 0xd6, ...Buffer.from('&#128512;')],
  ],
  // These are two spellings of one character.
  [
    'Shift_JIS',
    [
      [0x87, 0x90],
      [0x81, 0xe0],
    ],
    '≒',
    '道',
    [0x93, 0xb9],
  ],
  ['UTF-8', [[0xe4], [0xdf]], 'ß', 'ü', [0xc3, 0xbc]],
  ['US-ASCII', [[0x61], [0x62]], 'b', 'ü', [...Buffer.from('&#252;')]],
])(
  'a file in %s keeps its bytes, and gets new text in that encoding',
  async (encoding, [first, second], read, typed, written) => {
    const document = await openDocument(declaring(encoding, first, second));
    expect(document.element('/OpenDRIVE/road[2]').attributes.name).toBe(read);
    expect(Buffer.from(document.save())).toEqual(declaring(encoding, first, second));
    document.setAttribute('/OpenDRIVE/road[2]', 'name', typed);
    expect(Buffer.from(document.save())).toEqual(declaring(encoding, first, written));
  },
);

test('UTF-16 and a byte order mark stay, and a gzipped file is saved as its XML', async () => {
  const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  for (const encode of [wide, (text) => wide(text).swap16(), (text) => Buffer.from(`\uFEFF${text}`)]) {
    const document = await openDocument(gzipSync(encode(FILE)));
    document.setAttribute(ROAD, 'length', '路');
    expect(Buffer.from(document.save())).toEqual(encode(FILE.replace('1e2', '路')));
  }
});

test('it refuses what is no map, opens one that is past a limit, and ends when it is disposed', async () => {
  await expect(openDocument(FILE.replace('</lanes>', ''))).rejects.toMatchObject({ code: 'malformed-xml', line: 12 });
  await expect(openDocument(FILE, { limits: { bytes: 99 } })).rejects.toMatchObject({ code: 'limit-bytes' });
  const tooLong = xodr(road({ length: 1e9 }));
  await expect(openDocument(`${tooLong}<`)).rejects.toMatchObject({ code: 'malformed-xml' });
  const document = await openDocument(tooLong);
  expect(textOf(document)).toBe(tooLong);
  document.dispose();
  expect(() => document.save()).toThrow(expect.objectContaining({ code: 'disposed' }));
});

const everyElement = (document, xpath = '/OpenDRIVE') =>
  document.children(xpath).flatMap((child) => [child, ...everyElement(document, child.xpath)]);

test('after random edits it knows its elements as a fresh document does, and undoing all gives the first bytes', async () => {
  const original = fixture('furniture');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.string({ unit: 'grapheme' })), {
    minLength: 1,
    maxLength: 12,
  });
  const property = fc.asyncProperty(edits, async (list) => {
    const document = await openDocument(original);
    for (const [place, kind, text] of list) {
      const all = everyElement(document);
      if (!all.length) break;
      const { xpath } = all[place % all.length];
      if (kind === 0) document.setAttribute(xpath, 'note', text);
      if (kind === 1) document.removeElement(xpath);
      if (kind === 2) document.addElement(xpath, '<userData><a/>\n<!-- b --></userData>');
      if (kind === 3) document.replaceElement(xpath, `<userData\n\n/>`);
      if (kind === 4) document.undo();
    }
    expect(everyElement(document)).toEqual(everyElement(await openDocument(document.save())));
    while (document.undo());
    expect(Buffer.from(document.save()).equals(original)).toBe(true);
  });
  await fc.assert(property, { seed: 17, numRuns: 60 });
});

test.skipIf(!hasRealMaps)('every real map saves byte for byte', async () => {
  const names = readdirSync(realMaps, { recursive: true }).filter((name) => /\.xodrz?$/.test(name));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const bytes = readFileSync(new URL(name, realMaps));
    const document = await openDocument(bytes);
    expect(Buffer.from(document.save()).equals(name.endsWith('z') ? gunzipSync(bytes) : bytes), name).toBe(true);
    document.dispose();
  }
});
