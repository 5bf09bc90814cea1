// The map's objects, as the radar and the ego's body meet them.
import { expect, test } from 'vitest';
import { cubic, document, open, road } from '../support/maps.mjs';
import { ON_LANE, run, straight } from '../support/runs.mjs';

const EXACT = { rangeNoise: 0, azimuthNoise: 0, speedNoise: 0 };
/** The ego's bumper starts at x = 12.25, and it drives along y = -2. */
const DRIVING = { ego: ON_LANE, egoSpeed: 10, radar: EXACT };

const object = (attributes, inner = '') => `<objects><object id="1" s="40" ${attributes}>${inner}</object></objects>`;
const outline = (corners, height) =>
  `<outline>${corners.map(([s, t]) => `<cornerRoad s="${s}" t="${t}" dz="0" height="${height}"/>`).join('')}</outline>`;
const straightAhead = (simulation) => simulation.radar().find(({ azimuth }) => azimuth === 0);

test.each([
  ['a parked car', object('type="car" t="-2" length="4" width="2" height="1.5"'), 38],
  ['a turned barrier', object('type="barrier" t="0" hdg="1.5707963268" length="8" width="1" height="1"'), 39.5],
  ['a round tower', object('type="building" t="-2" radius="5" height="9"'), 35],
  ['a pole without a size', object('type="pole" t="-2"'), 39.8],
  ['the trunk of a tree', object('type="tree" t="-2" radius="4" height="10"'), 39.8],
  ['an outline', object('type="building" t="9"', outline([[45, -9], [50, -9], [50, 9], [45, 9]], 5)), 45],
  [
    'a later copy',
    object('type="obstacle" t="9" length="1" width="1" height="1"', '<repeat s="20" length="30" distance="10" tStart="10" tEnd="-2"/>'),
    49.5,
  ],
  [
    'a guard rail that slants across',
    object('type="railing" t="9"', '<repeat s="30" length="20" distance="0" tStart="-12" tEnd="8"/>'),
    39.9,
  ],
])('%s echoes, hides what is behind it, and is hit once', async (_, inner, x) => {
  const map = await straight(inner);
  const simulation = run(map, { ...DRIVING, actors: [{ x: 58, y: -2 }] });
  const { key } = map.objects[0];
  expect(straightAhead(simulation)).toMatchObject({ id: key, x: expect.closeTo(x, 0), radialSpeed: -10 });
  expect(simulation.neighbours().own.ahead).toMatchObject({ id: key, kind: 'other', speed: 0 });
  simulation.step((x - 10) / 9);
  expect(simulation.collisions).toEqual([
    { id: key, kind: 'other', time: expect.closeTo((x - 12.25) / 9.8, 0), relativeSpeed: expect.closeTo(9.6, 0) },
  ]);
});

test.each([
  ['a crosswalk', object('type="crosswalk" t="0" length="4" width="8" height="1"')],
  ['a low island', object('type="trafficIsland" t="-2" length="4" width="2" height="0.15"')],
  ['a box overhead', object('type="obstacle" t="-2" zOffset="2.5" length="4" width="8" height="1"')],
  ['a box under the road', object('type="obstacle" t="-2" zOffset="-3" length="4" width="8" height="2.9"')],
  ['a gantry', object('type="gantry" t="0" length="0.5" width="12" height="6"')],
  ['the crown of a tree', object('type="tree" t="-5" radius="5" height="10"')],
  ['the arm of a lamp', object('type="streetLamp" t="-5" length="1" width="9" height="8"')],
  ['a tunnel', '<objects><tunnel id="1" s="30" length="20"/></objects>'],
  ['a rail at the edge', object('type="railing" t="-3.1"', '<repeat s="0" length="400" distance="0"/>')],
  [
    'a building that bends round the road',
    object('type="building" t="9"', outline([[0, -5], [90, -5], [90, 5], [0, 5], [0, 9], [99, 9], [99, -9], [0, -9]], 5)),
  ],
])('%s is not in the way', async (_, inner) => {
  const simulation = run(await straight(inner), DRIVING);
  expect(straightAhead(simulation)).toBeUndefined();
  simulation.step(6);
  expect([simulation.ego.x > 60, simulation.collisions]).toEqual([true, []]);
});

test("a bridge's rails are on another level, and its pillar is on this one", async () => {
  const objects = `<objects><object id="rail" type="railing" s="0" t="4"><repeat s="0" length="100" distance="0"/></object>
    <object id="pillar" type="obstacle" s="48" t="0" zOffset="-6" length="1" width="1" height="5.5"/></objects>`;
  const inner = `<elevationProfile>${cubic('elevation', 6)}</elevationProfile>${objects}`;
  const map = await open(document(road(), road({ id: 2, x: 40, y: -50, hdg: Math.PI / 2, inner })));
  const simulation = run(map, DRIVING);
  const pillar = map.objects.find(({ id }) => id === 'pillar').key;
  expect([...new Set(simulation.radar().map(({ id }) => id))]).toEqual([pillar]);
  simulation.step(6);
  expect(simulation.collisions.map(({ id }) => id)).toEqual([pillar]);
});

test('scraping along a wall is one collision', async () => {
  const wall = object('type="barrier" t="-3" width="0.4" height="1"', '<repeat s="20" length="300" distance="0"/>');
  const simulation = run(await straight(wall), DRIVING);
  simulation.step(10);
  expect(simulation.collisions).toHaveLength(1);
});
