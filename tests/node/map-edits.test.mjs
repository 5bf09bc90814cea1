// Each edit that knows OpenDRIVE gives the right map, and leaves the rest as it was.
import { openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { cubic, document as xodr, lane, near, open, road, section } from '../support/maps.mjs';

const textOf = (document) => Buffer.from(document.save()).toString();
const ROAD = '/OpenDRIVE/road[@id="1"]';
const RANGE = { road: '1', lane: -1, sStart: 20, sEnd: 70 };
const CURVED = cubic('width', 3, 0.01, 0.001, -0.00001);
const failure = (code, text = '') => expect.objectContaining({ code, message: expect.stringContaining(text) });
const at = (s, id = -1, name = '1') => ({ road: name, lane: id, s });

/** Lane -1 goes on as lane -2 from s = 50. */
const shifting = (inner = '', records = '') =>
  road({
    inner,
    lanes:
      section({ right: [lane(-1, { width: CURVED, inner: `<link><successor id="-2"/></link>${records}` })] }) +
      section({ s: 50, right: [lane(-1), lane(-2, { inner: '<link><predecessor id="-1"/></link>' })] }),
  });

async function limits(document, ...places) {
  const map = await open(document.save());
  return places.map((place) => map.laneProperties(place).speedLimit).map((limit) => limit && Number(limit.toFixed(6)));
}

test("a road's limit also overrides its lanes', in their own units", async () => {
  const type = '<type s="0" type="town"><speed max="36" unit="km/h"/></type>';
  const document = await openDocument(xodr(shifting(type, '<speed sOffset="0" max="5"/>')));
  document.setSpeedLimit({ road: '1', sStart: 20, sEnd: 70 }, 20);
  expect(await limits(document, at(19), at(21), at(19, 1), at(69, -2), at(71))).toEqual([5, 20, 10, 20, 10]);
  expect(textOf(document)).toContain('max="72" unit="km/h"');
});

test.each([
  ['', null],
  ['<type s="0" type="town"><speed max="10"/></type>', 10],
])("a lane's limit follows its links, and ends: %s", async (type, old) => {
  const document = await openDocument(xodr(shifting(type)));
  document.setSpeedLimit(RANGE, 20);
  expect(await limits(document, at(19), at(21), at(60), at(69, -2), at(71, -2))).toEqual([old, 20, old, 20, old]);
});

test('a speed sign refuses a limit only where it holds', async () => {
  const document = await openDocument(xodr(road()));
  document.addSignal({ road: '1', s: 60, t: -5 }, { country: 'DE', type: '274', value: 36, unit: 'km/h' });
  expect(() => document.setSpeedLimit(RANGE, 20)).toThrow(failure('edit-conflict', 'speed sign "1"'));
  document.setSpeedLimit({ ...RANGE, sEnd: 50 }, 20);
  expect(await limits(document, at(30), at(65))).toEqual([20, 10]);
});

test('a limit is refused if it would end a sign on the road before', async () => {
  const document = await openDocument(xodr(road(), road({ id: 2, x: 100 })));
  document.linkLanes(at(5), at(5, -1, '2'));
  document.addSignal({ road: '1', s: 60, t: -5 }, { country: 'DE', type: '274', value: 36, unit: 'km/h' });
  expect(() => document.setSpeedLimit({ road: '2', sEnd: 50 }, 20)).toThrow(failure('edit-conflict'));
});

test('a type splits sections, and moves nothing', async () => {
  const document = await openDocument(xodr(shifting('', '<userData code="kept"/>')));
  const before = await open(document.save());
  document.setLaneType(RANGE, 'biking');
  const after = await open(document.save());
  const places = [at(19), at(30), at(60), at(60, -2), at(71, -2)];
  expect(places.map((place) => document.laneElement(place).attributes.type).join()).toBe(
    'driving,biking,driving,biking,driving',
  );
  for (const place of places) expect(after.lanePoint(place)).toEqual(near(before.lanePoint(place), 9));
  expect(document.xmlOf(document.laneElement(at(30)).xpath)).toContain('kept');
  expect(() => document.setLaneType(RANGE, 'slipLane')).toThrow(failure('invalid-argument', '1.8'));
});

test('a width tapers from and to what it was', async () => {
  const document = await openDocument(xodr(shifting()));
  document.setLaneWidth(RANGE, 6, { taper: 10 });
  const map = await open(document.save());
  const widths = [at(10), at(20), at(40), at(65, -2), at(80, -2), at(60)].map((place) => map.lanePoint(place).width);
  expect(widths).toEqual([3.19, 3.52, 6, 5, 4, 4].map((width) => expect.closeTo(width, 9)));
  expect(() => document.setLaneWidth(RANGE, 6, { taper: 26 })).toThrow(failure('invalid-argument', 'tapers'));
});

test('the dashes after a new mark stay where they were', async () => {
  const lines = '<type name="a" width="0.1"><line length="3" space="6" tOffset="0" sOffset="0"/></type>';
  const inner = `<roadMark sOffset="0" type="broken" color="white">${lines}</roadMark>`;
  const document = await openDocument(xodr(road({ lanes: section({ right: [lane(-1, { inner })] }) })));
  document.setRoadMark(RANGE, { type: 'solid', color: 'yellow' });
  const marks = document.children(document.laneElement(at(0)).xpath, 'roadMark');
  expect(marks.map(({ attributes }) => Object.values(attributes).join(' '))).toEqual([
    '0 broken white',
    '20 solid yellow',
    '70 broken white',
  ]);
  expect(document.children(marks[1].xpath)).toEqual([]);
  expect(document.element(`${marks[2].xpath}/type/line`).attributes.sOffset).toBe('2');
});

test('adding and removing a lane renumbers links and validities', async () => {
  const inner = '<signals><signal id="1" s="90" t="0"><validity fromLane="-1" toLane="-1"/></signal></signals>';
  const document = await openDocument(xodr(road({ inner }), road({ id: 2, x: 100 })));
  document.linkLanes(at(5, -1, '2'), at(5));
  const named = () => [
    document.element(`${document.laneElement(at(0, -1, '2')).xpath}/link/predecessor`).attributes.id,
    document.element(`${ROAD}/signals/signal/validity`).attributes.toLane,
  ];
  document.addLane({ road: '1', lane: -1, sStart: 40 }, { width: 3, taper: 20 });
  const map = await open(document.save());
  expect([50, 99].map((s) => map.lanePoint(at(s)).width)).toEqual([expect.closeTo(1.5), 3]);
  expect(named()).toEqual(['-2', '-2']);
  expect(() => document.removeLane({ road: '1', lane: -2 })).toThrow(failure('edit-conflict', 'holds only'));
  document.removeLane({ road: '1', lane: -1, sStart: 40 });
  expect(named()).toEqual(['-1', '-1']);
  expect(() => document.addLane({ road: '1', lane: -3 })).toThrow(failure('invalid-argument', 'gap'));
});

test('linking writes both halves, and refuses what cannot be', async () => {
  const document = await openDocument(
    xodr(road(), road({ id: 2, x: 100 }), road({ id: 3, x: 100, hdg: 0.3 }), road({ id: 4, y: 90 })),
  );
  document.linkLanes(at(5), at(5, -1, '2'));
  expect(document.element(`${ROAD}/link/successor`).attributes).toEqual({
    elementType: 'road',
    elementId: '2',
    contactPoint: 'start',
  });
  expect(textOf(document).match(/cessor id="-1"/g)).toHaveLength(2);
  expect(() => document.linkLanes(at(5), at(5, -1, '3'))).toThrow(failure('edit-conflict', 'junction'));
  expect(() => document.linkLanes(at(5), at(5, 1, '2'))).toThrow(failure('edit-conflict', 'opposite'));
  expect(() => document.linkLanes(at(5), at(5, -1, '4'))).toThrow(failure('edit-conflict', 'no ends'));
  document.unlinkLanes(at(5), at(5, -1, '2'));
  expect(textOf(document)).not.toContain('cessor id');
});

test('a link into a junction is a connection, and a link out of it is none', async () => {
  const document = await openDocument(
    xodr(road(), road({ id: 2, x: 100, junction: 9 }), road({ id: 3, x: 200 }), '<junction id="9"/>'),
  );
  document.linkLanes(at(5, -1, '2'), at(5));
  document.linkLanes(at(5, -1, '2'), at(5, -1, '3'));
  expect(document.children('/OpenDRIVE/junction').map(({ attributes }) => attributes)).toEqual([
    { id: '0', incomingRoad: '1', connectingRoad: '2', contactPoint: 'start' },
  ]);
  document.deleteRoad('1');
  expect(textOf(document)).not.toMatch(/<junction|id="2"|elementId/);
});

test('an object takes its outline along to another road', async () => {
  const document = await openDocument(xodr(road({ y: 50, id: 2 }), road()));
  const xpath = document.addObject({ x: 10, y: -9 }, { type: 'building' });
  expect(document.element(xpath).attributes).toMatchObject({ id: '1', s: '10', t: '-9', zOffset: '0' });
  document.addElement(xpath, '<outline><cornerRoad s="12" t="-8" dz="0" height="1"/></outline>');
  const moved = document.moveElement(xpath, { road: '2', s: 30, t: 6 });
  expect(moved).toBe('/OpenDRIVE/road[1]/objects/object');
  expect(document.element(`${moved}/outline/cornerRoad`).attributes).toMatchObject({ s: '32', t: '7' });
  expect(() => document.moveElement(moved, { road: '2', s: 99, t: 6 })).toThrow(failure('edit-conflict', 'beyond'));
});

test('a signal goes with its references, and its controller', async () => {
  const signals = '<signals><signal id="5" s="1" t="0"/><signalReference id="5" s="2" t="0"/></signals>';
  const junction = '<junction id="9"><controller id="7"/></junction>';
  const document = await openDocument(
    xodr(road({ inner: signals }), '<controller id="7"><control signalId="5"/></controller>', junction),
  );
  document.deleteElement(`${ROAD}/signals/signal`);
  expect(textOf(document)).not.toMatch(/id="[57]"/i);
});

test('the georeference and its offset are one step', async () => {
  const document = await openDocument(xodr(road()));
  document.setGeoreference('+proj=utm +zone=32', { offset: { x: 5, y: 6 } });
  expect(document.element('/OpenDRIVE/header/geoReference').text).toBe('+proj=utm +zone=32');
  expect(document.element('/OpenDRIVE/header/offset').attributes).toEqual({ x: '5', y: '6', z: '0', hdg: '0' });
  document.setGeoreference(null, { offset: null });
  expect(document.children('/OpenDRIVE/header')).toEqual([]);
  expect([document.undo(), document.undo(), document.undo()]).toEqual([true, true, false]);
});

test('a ring is linked to itself', async () => {
  const document = await openDocument(xodr(road({ shape: `<arc curvature="${Math.PI / 50}"/>` })));
  document.linkLanes(at(99), at(1));
  expect(
    textOf(document)
      .match(/<link>|cessor /g)
      .join(''),
  ).toBe('<link>cessor cessor '.repeat(2));
});
