// Tables of a map's contents, their CSV, and the command that prints them.
import { tableOf, toCsv } from 'laneway/document';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import { document, fixture, near, open, road } from '../support/maps.mjs';

const MAP = document(
  road({
    id: 10,
    attributes: 'name="=1+1"',
    inner: `<type s="0" type="town"><speed max="50" unit="km/h"/></type><link><successor elementType="junction" elementId="j"/></link>
<signals><signal id="s" s="20" t="-5" orientation="+" country="DE" type="274" subtype="-1" value="30" unit="km/h" dynamic="no"/></signals>
<objects><object id="o" s="30" t="6" type="pole" radius="0.1" height="2"/></objects>`,
  }),
  road({ id: 2, x: 100, length: 20, junction: 'j', attributes: 'name="主路, &quot;east&quot;"' }),
  road({ id: 3, y: 50, length: 300, inner: '<type s="0" type="motorway"><speed max="no limit"/></type>' }),
  '<junction id="j"><connection id="0" incomingRoad="10" connectingRoad="2" contactPoint="start"/></junction>',
);
const recordsOf = ({ columns, rows }) =>
  rows.map(({ cells }) => Object.fromEntries(columns.map((name, i) => [name, cells[i]])));

test('each kind has its values, places and lines', async () => {
  const map = await open(MAP);
  const [roads, junctions, signals, objects] = ['roads', 'junctions', 'signals', 'objects'].map((kind) =>
    tableOf(map, kind),
  );
  expect(recordsOf(roads)).toMatchObject([
    { id: '10', length: 100, junction: null, type: 'town', lanes: 2, limitKmh: 50, successor: 'junction j', line: 2 },
    { id: '2', junction: 'j', limitKmh: null, line: 5 },
    { id: '3', name: null, limitKmh: 'unlimited' },
  ]);
  expect(roads.rows[2]).toMatchObject({ position: near({ x: 150, y: 50, z: 0 }), line: 6 });
  expect(recordsOf(junctions)).toMatchObject([{ id: 'j', incoming: '10', roads: 1, connections: 1 }]);
  expect(junctions.rows[0].position).toEqual(near({ x: 110, y: 0, z: 0 }));
  expect(recordsOf(signals)).toMatchObject([
    { kind: 'speedLimit', value: 30, orientation: 'forward', x: 20, y: -5, line: 3 },
  ]);
  expect(recordsOf(objects)).toMatchObject([{ id: 'o', road: '10', type: 'pole', radius: 0.1, width: null }]);
  expect(() => tableOf(map, 'lanes')).toThrow(/kind must be one of roads/);
});

test('a junction without roads of its own still has a place', async () => {
  const direct =
    '<junction id="d" type="direct"><connection id="0" incomingRoad="1" linkedRoad="2" contactPoint="start"/></junction>';
  const link = '<link><successor elementType="junction" elementId="d"/></link>';
  const joined = await open(document(road({ inner: link }), road({ id: 2, x: 100 }), direct, '<junction id="e"/>'));
  expect(tableOf(joined, 'junctions').rows.map(({ position }) => position)).toEqual([
    near({ x: 100, y: 0, z: 0 }),
    undefined,
  ]);
  expect(tableOf(await open(fixture('virtual-junction')), 'junctions').rows[0].position).toBeDefined();
});

test('in CSV, text stays text and numbers stay numbers', () => {
  const texts = ['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\t1', '=a\nb'];
  const plain = ['-1', 'a,"b"\nc', 'a;=b', 'a=b'];
  const csv = toCsv({
    columns: ['a', 'b', 'c'],
    rows: [...texts, ...plain].map((text) => ({ cells: [text, -1.5, null] })),
  });
  expect(Papa.parse(csv, { delimiter: ',', skipEmptyLines: true }).data).toEqual([
    ['a', 'b', 'c'],
    ...[...texts.map((text) => `'${text}`), ...plain].map((text) => [text, '-1.5', '']),
  ]);
  expect(csv).toContain('"a;=b"');
});

test('list prints the same table, sorted and filtered', async () => {
  const { run } = workspace({ 'a.xodr': MAP });
  const out = async (words) => (await run(`list a.xodr roads ${words}`)).out;
  const table = tableOf(await open(MAP), 'roads');
  expect(JSON.parse(await out('--json'))).toEqual(table);
  expect(await out('--format csv')).toBe(toCsv(table));
  expect((await out('--sort id --columns id,name,length')).split('\n')).toEqual([
    'id  name          length',
    '2   主路, "east"      20',
    '3                    300',
    '10  =1+1             100',
    '',
  ]);
  expect(await out('--sort limitKmh --reverse --columns id')).toBe('id\n3\n10\n2\n');
  expect(await out('--where length>=100,junction= --where type!=town --columns id')).toBe('id\n3\n');
  expect(await out('--filter EAST --columns id')).toBe('id\n2\n');
});

test.each([
  ['lanes', /KIND must be one of roads/],
  ['roads --sort size', /no column "size". The columns are id, name/],
  ['roads --where length>long', /needs a number/],
])('list names the mistake in "%s"', async (words, message) => {
  expect(await workspace({ 'a.xodr': MAP }).run(`list a.xodr ${words}`)).toMatchObject({
    status: 2,
    err: expect.stringMatching(message),
  });
});
