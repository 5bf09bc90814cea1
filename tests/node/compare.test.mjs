// What differs in meaning between two maps, and what does not.
import { readFileSync } from 'node:fs';
import { compareMaps } from 'laneway/document';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { workspace } from '../support/command.mjs';
import { cubic, document, geometry, hasRealMaps, lane, realMaps, road, section } from '../support/maps.mjs';
import { limit, roadType, signals } from '../support/signs.mjs';

const told = async (before, after, options) =>
  (await compareMaps(before, after, options)).map(({ message }) => message);
const one = (options) => document(road(options));
const withRight = (...right) => one({ lanes: section({ right }) });
const link = (end, id) => `<link><${end} id="${id}"/></link>`;
const mark = (s, type) => `<roadMark sOffset="${s}" type="${type}" color="white" width="0.15" laneChange="both"/>`;
const tree = (more) => `<objects><object id="t" type="tree" s="9" t="8" zOffset="0" radius="1" ${more}/></objects>`;

/** Turns the roads round, and writes each number with an exponent. */
function rewritten(xml) {
  const roads = xml.match(/<road [^]*?<\/road>/g).reverse();
  return xml
    .replaceAll(/<road [^]*?<\/road>/g, () => roads.shift())
    .replaceAll(
      /\b(s|t|x|y|hdg|length|[abcd]|sOffset|width)="([-\d.e+]+)"/g,
      (_, name, value) => `${name}='${Number(value).toExponential(12)}'`,
    );
}

test('another order, number format, curve or split into sections is no change', async () => {
  expect(await told(sampleTown(), rewritten(sampleTown()))).toEqual([]);
  const halves = [0, 50].map((s, i) =>
    section({
      s,
      left: [lane(1, { inner: link(i ? 'predecessor' : 'successor', 1) })],
      right: [lane(-1, { inner: link(i ? 'predecessor' : 'successor', -1) })],
    }),
  );
  const planView = geometry({ length: 30 }) + geometry({ s: 30, x: 30, length: 70, shape: '<arc curvature="0"/>' });
  expect(await told(one(), one({ planView, lanes: halves.join('') }))).toEqual([]);
});

test.skipIf(!hasRealMaps).each(['carla/Town10HD', 'esmini/velodrome', 'maliput/cloverleaf'])(
  'nor is it in %s',
  async (name) => {
    const xml = readFileSync(new URL(`${name}.xodr`, realMaps), 'utf8');
    expect(await told(xml, rewritten(xml))).toEqual([]);
  },
);

test('roads that are added, removed, moved or renumbered are told apart', async () => {
  const before = document(road(), road({ id: 2, y: 20 }), road({ id: 3, y: 40 }), road({ id: 4, y: 60 }));
  const after = document(
    road({ id: 2 }),
    road({ id: 1, y: 20 }),
    road({ id: 3, y: 40.5 }),
    road({ id: 5, y: 90, length: 30 }),
  );
  expect(await compareMaps(before, after)).toMatchObject([
    { kind: 'roadRemoved', road: '4', position: { x: 50, y: 60 } },
    { kind: 'roadRenamed', road: '2', oldRoad: '1' },
    { kind: 'roadRenamed', road: '1', oldRoad: '2' },
    { kind: 'roadMoved', road: '3', distance: expect.closeTo(0.5), sStart: 0, sEnd: 100 },
    { kind: 'roadAdded', road: '5', message: 'Road 5 was added. It is 30.0 m long.' },
  ]);
  expect(await told(one(), one({ y: 0.005 }))).toEqual([]);
  expect(await told(one(), one({ y: 0.005 }), { tolerance: 0.001 })).toHaveLength(1);
});

const STRETCH = 'between s = 0.00 and 100.00.';
test.each([
  [one(), one({ length: 120 }), 'Road 1: the length changed from 100 m to 120 m.'],
  [
    one(),
    one({ inner: `<elevationProfile>${cubic('elevation', 0, 0.01)}</elevationProfile>` }),
    `Road 1 moved by up to 1.000 m, ${STRETCH}`,
  ],
  [one(), withRight(lane(-1), lane(-2)), `Lane -2 of road 1 was added, ${STRETCH}`],
  [withRight(lane(-1), lane(-2)), one(), `Lane -2 of road 1 was removed, ${STRETCH}`],
  [
    one(),
    withRight(lane(-1, { type: 'bus' })),
    `Lane -1 of road 1: the type changed from "driving" to "bus", ${STRETCH}`,
  ],
  [
    withRight(lane(-1), lane(-2)),
    withRight(lane(-1, { width: cubic('width', 4) + cubic('width', 3.5, 0, 0, 0, 60) }), lane(-2)),
    'Lane -1 of road 1: the width changed by up to 0.500 m, between s = 60.00 and 100.00.',
  ],
  [
    withRight(lane(-1, { inner: mark(0, 'solid') })),
    withRight(lane(-1, { inner: mark(0, 'solid') + mark(20, 'broken') + mark(20.5, 'solid') })),
    'Lane -1 of road 1: the outer mark changed from "solid" to "broken", between s = 20.00 and 20.50.',
  ],
  [
    one({ inner: roadType(50) }),
    one({
      inner: roadType(50),
      lanes: section({ right: [lane(-1, { inner: '<speed sOffset="40" max="30" unit="km/h"/>' })] }),
    }),
    'Lane -1 of road 1: the speed limit changed from 50 km/h to 30 km/h, between s = 40.00 and 100.00.',
  ],
  [
    one(),
    withRight(lane(-1, { inner: '<access sOffset="0" rule="deny" restriction="truck"/>' })),
    `Lane -1 of road 1: the access changed from nothing to "deny truck", ${STRETCH}`,
  ],
  [
    one({ inner: tree('height="5"') }),
    one({ inner: tree('height="7"') }),
    'Object t: the height changed from 5 m to 7 m.',
  ],
  [one({ inner: tree('') }), one(), 'Object t was removed. Its type was "tree".'],
  [
    one(),
    one().replace('"7"/>', '"7"><geoReference>+proj=utm</geoReference></header>'),
    'The header: the geoReference changed from nothing to "+proj=utm".',
  ],
])('each change is told once, with its size and its place (%#)', async (before, after, message) => {
  expect(await told(before, after)).toEqual([message]);
});

test('a sign that moves or changes is told, with the limit that it sets', async () => {
  const signed = (value, s) => one({ inner: roadType(100) + signals(limit(value, { id: 'a', s })) });
  expect(await told(signed(60, 20), signed(80, 30))).toEqual([
    'Lane -1 of road 1: the speed limit changed from 60 km/h to 100 km/h, between s = 20.00 and 30.00.',
    'Lane -1 of road 1: the speed limit changed from 60 km/h to 80 km/h, between s = 30.00 and 100.00.',
    'Signal a moved by 10.000 m.',
    'Signal a: the value changed from 60 to 80.',
  ]);
});

test('a link that comes or goes is told in the direction of travel', async () => {
  const pair = (inner) =>
    document(
      road({
        inner: '<link><successor elementType="road" elementId="2" contactPoint="start"/></link>',
        lanes: section({ right: [lane(-1, { inner })] }),
      }),
      road({ id: 2, x: 100 }),
    );
  expect(await told(pair(''), pair(link('successor', -1)))).toEqual([
    'Lane -1 of road 1 now leads to lane -1 of road 2, at s = 100.00.',
  ]);
  expect(await compareMaps(pair(link('successor', -1)), pair(''))).toMatchObject([
    { kind: 'linkRemoved', road: '1', lane: -1 },
  ]);
});

test('the command prints the changes, exits with 1 if there are any, and names a file that does not load', async () => {
  const { run } = workspace({ 'a.xodr': one(), 'b.xodr': one({ y: 2 }), 'bad.xodr': '<OpenDRIVE>' });
  expect(await run('diff a.xodr a.xodr')).toMatchObject({ status: 0, out: 'The maps mean the same.\n' });
  const { status, out } = await run('diff a.xodr b.xodr --json');
  expect([status, JSON.parse(out)]).toMatchObject([1, { changes: [{ kind: 'roadMoved', road: '1', distance: 2 }] }]);
  expect(await run('diff a.xodr bad.xodr')).toMatchObject({ status: 1, err: expect.stringContaining('bad.xodr:1: ') });
});
