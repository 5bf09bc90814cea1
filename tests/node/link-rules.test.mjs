// Each rule about links has a case that must fire, and a near miss that must not.
import { listRules, openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { cubic, document as xodr, lane, road, section } from '../support/maps.mjs';

const rules = listRules()
  .map(({ id }) => id)
  .filter((id) => id.startsWith('laneway:link.'));
const brief = ({ rule, severity }) => `${rule.replace('laneway:link.', '')} ${severity}`;
const check = async (file, tolerances) => (await openDocument(file)).check({ rules, tolerances });

const toRoad = (name, id, contact) => `<${name} elementType="road" elementId="${id}" contactPoint="${contact}"/>`;
const toJunction = (name, id = 9) => `<${name} elementType="junction" elementId="${id}"/>`;
const before = (id) => `<predecessor id="${id}"/>`;
const after = (id) => `<successor id="${id}"/>`;
const linked = (id, links, { width = 4, ...rest } = {}) =>
  lane(id, { width: `<link>${links}</link>${cubic('width', width)}`, ...rest });
const sides = (right, left = [], s = 0) => section({ s, left, right }).replace('<left></left>', '');
/** Makes a road of one lane, by default, which is 100 m long. */
const piece = (
  id,
  link,
  laneLinks,
  { type, width, right = [linked(-1, laneLinks, { type, width })], left, ...rest } = {},
) => road({ id, lanes: sides(right, left), ...rest }).replace('<planView>', `<link>${link}</link><planView>`);

const FORWARD = toRoad('successor', 2, 'start');
const BACK = toRoad('predecessor', 1, 'end');
const pair = (
  { forward = FORWARD, back = BACK, next = after(-1), previous = before(-1), type, ...second } = {},
  ...more
) => xodr(piece(1, forward, next, { type }), piece(2, back, previous, { x: 100, type, ...second }), ...more);

const LANE_LINK = '<laneLink from="-1" to="-1"/>';
const connection = ({ id = 0, from = 1, by = 'connectingRoad="2"', contact = 'start', lanes = LANE_LINK } = {}) =>
  `<connection id="${id}" incomingRoad="${from}" ${by} contactPoint="${contact}">${lanes}</connection>`;
const junction = ({
  entry = toJunction('successor'),
  back = BACK,
  previous = before(-1),
  connections = connection(),
  ...middle
} = {}) =>
  xodr(
    piece(1, entry, ''),
    piece(2, back + toRoad('successor', 3, 'start'), previous + after(-1), { x: 100, junction: 9, ...middle }),
    piece(3, toJunction('predecessor'), '', { x: 200 }),
    `<junction id="9">${connections}</junction>`,
  );
const direct = ({
  back = toJunction('predecessor'),
  connections = connection({ by: 'linkedRoad="2"' }),
  x = 100,
} = {}) =>
  xodr(
    piece(1, toJunction('successor'), ''),
    piece(2, back, '', { x }),
    `<junction id="9" type="direct">${connections}</junction>`,
  );
const virtual = (x, id = -1) =>
  xodr(
    piece(1, '', ''),
    piece(2, '<predecessor elementType="road" elementId="1" elementS="40" elementDir="+"/>', before(id), {
      x,
      junction: 9,
    }),
    `<junction id="9" type="virtual" mainRoad="1" sStart="30" sEnd="50" orientation="+">${connection()}</junction>`,
  );
const sections = (first, second) => xodr(road({ lanes: sides(first) + sides(second, [], 50) }));
const raised = (z) => `<elevationProfile>${cubic('elevation', z)}</elevationProfile>`;
const twoWay = (lanes) =>
  xodr(
    piece(1, toJunction('successor'), '', { left: [lane(1)] }),
    piece(2, BACK + toRoad('successor', 3, 'start'), before(-1) + after(-1), {
      x: 100,
      junction: 9,
      left: [linked(1, before(1) + after(1))],
    }),
    piece(3, toJunction('predecessor'), '', { x: 200, left: [lane(1)] }),
    `<junction id="9">${connection({ lanes })}</junction>`,
  );

describe('nothing is reported of', () => {
  test.each(
    Object.entries({
      'two roads': pair(),
      'a junction': junction(),
      'a direct junction': direct(),
      'a virtual junction': virtual(40),
      'a gap within the tolerance': pair({ x: 100.04 }),
      'a step within the tolerance': pair({ inner: raised(0.04) }),
      'a kink within the tolerance': pair({ hdg: 0.02 }),
      'a width change within the tolerance': pair({ width: 4.15 }),
      'unlinked roads that lie apart': pair({ forward: '', back: '', next: '', previous: '', x: 100.3 }),
      'unlinked roads at two levels': pair({ forward: '', back: '', next: '', previous: '', inner: raised(5) }),
      'unlinked shoulders': pair({ next: '', previous: '', type: 'shoulder' }),
      'roads that meet end to end': xodr(
        piece(1, toRoad('successor', 2, 'end'), after(1)),
        piece(2, toRoad('successor', 1, 'end'), '', { x: 200, hdg: Math.PI, left: [linked(1, after(-1))] }),
      ),
      'a lane that opens beside another': sections(
        [linked(-1, after(-1) + after(-2))],
        [linked(-1, before(-1)), linked(-2, before(-1), { width: 0 })],
      ),
      'a side that runs on past a singleSide section': xodr(
        road({
          lanes:
            sides([linked(-1, after(-1))], [lane(1)]) +
            sides([linked(-1, before(-1))], [], 50).replace('s="50"', 's="50" singleSide="true"'),
        }),
      ),
      'one connection for both directions': twoWay(`${LANE_LINK}<laneLink from="1" to="1"/>`),
    }),
  )('%s', async (_, file) => expect(await check(file)).toEqual([]));
});

describe('a fault without one right repair is found in', () => {
  test.each([
    ['a gap', pair({ x: 100.3 }), 'gap error', 'gap of 0.300 m'],
    ['a small gap', pair({ x: 100.06 }), 'gap warning', '0.060 m'],
    ["a pavement's gap", pair({ x: 100.3, type: 'sidewalk' }), 'gap warning', '0.300 m'],
    ["a shoulder's gap", pair({ x: 100.3, type: 'shoulder' }), 'gap info', '0.300 m'],
    ['a gap in a direct junction', direct({ x: 101 }), 'gap error', '1.000 m'],
    ['a gap in a virtual junction', virtual(42), 'gap error', '2.000 m'],
    ['a step', pair({ inner: raised(0.3) }), 'step error', 'step of 0.300 m'],
    ['a kink', pair({ x: 100 - 2 * Math.sin(0.1), y: 2 * Math.cos(0.1) - 2, hdg: 0.1 }), 'kink warning', '5.7 degrees'],
    ['a width change', pair({ width: 3 }), 'width_change warning', 'from 3.00 m to 4.00 m'],
    [
      'a width change within a road',
      sections([linked(-1, after(-1))], [linked(-1, before(-1), { width: 5 })]),
      'width_change warning',
      '5.00 m',
    ],
    ['opposed lanes', pair({ attributes: 'rule="LHT"' }), 'opposed error', 'the other way'],
    ['a link to no road', pair({ back: toRoad('predecessor', 7, 'end') }), 'unknown_target error', 'road "7"'],
    ['a link to no junction', junction({ entry: toJunction('successor', 8) }), 'unknown_target error', 'junction "8"'],
    ['a link to no lane', pair({ next: after(-1) + after(-3) }), 'unknown_target error', 'lane -3 of road "2"'],
    ['a link to no lane of a main road', virtual(40, -2), 'unknown_target error', 'lane -2 of road "1"'],
    [
      'a connection from no road',
      junction({ connections: connection({ from: 7 }) }),
      'unknown_target error',
      'road "7"',
    ],
    ['a road of no junction', junction({ junction: 8 }), 'unknown_target error', 'junction "8"'],
    [
      'two successors',
      pair({ forward: FORWARD + toRoad('successor', 1, 'start') }),
      'contradictory error',
      'second successor',
    ],
    [
      'a third road',
      pair({}, piece(3, BACK, '', { y: 50 })),
      'contradictory error',
      'successor of that is the road "2"',
    ],
    ["a road's id", pair({}, piece(1, '', '', { y: 50 })), 'duplicate_id error', '<road> has the id "1"'],
    ["a junction's id", junction().replace('</OpenDRIVE>', '<junction id="9"/>$&'), 'duplicate_id error', '<junction>'],
    [
      "another junction's road",
      junction().replace('</OpenDRIVE>', `<junction id="8">${connection()}</junction>$&`),
      'foreign_road error',
      'is "9"',
    ],
  ])('%s', async (_, file, expected, words) => {
    const findings = await check(file);
    expect(findings.map(brief)).toEqual([expected]);
    expect(findings[0]).toMatchObject({ message: expect.stringContaining(words), fixable: false });
  });

  test('a lane that names its neighbour', async () => {
    const file = sections(
      [linked(-1, after(-1)), linked(-2, after(-1))],
      [linked(-1, before(-1)), linked(-2, before(-2))],
    );
    const wide = file.replace(
      /<lane id="-2".*?<\/lane>/g,
      (text) => `${lane(-2, { type: 'median' })}${text.replaceAll('-2', '-3')}`,
    );
    expect((await check(wide)).map(brief).toSorted()).toEqual(['contradictory error', 'gap error']);
  });

  test("two connections' id", async () =>
    expect((await check(junction({ connections: connection() + connection() }))).map(brief)).toContain(
      'duplicate_id warning',
    ));
});

test('a gap is placed where the lanes part, and heeds its tolerance', async () => {
  const [{ xpath, position }] = await check(pair({ x: 101 }));
  expect(xpath).toBe('/OpenDRIVE/road[2]/lanes/laneSection/right/lane');
  expect(position).toEqual({ x: 101, y: -2, z: 0 });
  expect(await check(pair({ x: 101 }), { gap: 1.1 })).toEqual([]);
});

describe('a repair gives the sound file back for', () => {
  const bare = (text) => text.replaceAll(/>\s+</g, '><').replaceAll(/<(\w+)([^<>]*)\/>/g, '<$1$2></$1>');
  test.each([
    ['half a road link', pair({ back: '' }), 'one_sided error', pair()],
    ['half a lane link', pair({ previous: '' }), 'one_sided error', pair()],
    ['no lane link', pair({ next: '', previous: '' }), 'missing error', pair()],
    ['no link at all', pair({ forward: '', back: '', next: '', previous: '' }), 'missing error', pair()],
    ['a contact point', pair({ forward: toRoad('successor', 2, 'end') }), 'contact_point error', pair()],
    ['a doubled road link', pair({ back: BACK + BACK }), 'doubled warning', pair()],
    ['a doubled lane link', pair({ next: after(-1) + after(-1) }), 'doubled warning', pair()],
    ['no link to a junction', junction({ entry: '' }), 'one_sided error', junction()],
    ['no link of a connecting road', junction({ back: '' }), 'one_sided error', junction()],
    ['no link of a connecting lane', junction({ previous: '' }), 'one_sided error', junction()],
    ['no connection', junction({ connections: '' }), 'missing error', junction()],
    ['no laneLink', junction({ connections: connection({ lanes: '' }) }), 'missing error', junction()],
    [
      "a connection's contact point",
      junction({ connections: connection({ contact: 'end' }) }),
      'contact_point error',
      junction(),
    ],
    [
      'a doubled connection',
      junction({ connections: connection() + connection({ id: 1 }) }),
      'doubled warning',
      junction(),
    ],
    [
      'a doubled laneLink',
      junction({ connections: connection({ lanes: LANE_LINK + LANE_LINK }) }),
      'doubled warning',
      junction(),
    ],
    ['no direct connection', direct({ connections: '' }), 'missing error', direct()],
    ['no link to a direct junction', direct({ back: '' }), 'one_sided error', direct()],
  ])('%s', async (_, file, expected, sound) => {
    const document = await openDocument(file);
    const findings = await document.check({ rules });
    expect(findings.map(brief)).toEqual([expected]);
    expect(document.fix({ rules })).toEqual({ fixed: findings, refused: [] });
    expect(bare(Buffer.from(document.save()).toString())).toBe(bare(sound));
  });
});

test('roads that branch without a junction have no one repair', async () => {
  const file = pair(
    { forward: '', back: '', next: '', previous: '' },
    piece(3, '', '', { x: 100, shape: '<arc curvature="0.01"/>' }),
  );
  expect((await check(file)).map((finding) => [brief(finding), finding.fixable])).toEqual([
    ['missing error', false],
    ['missing error', false],
  ]);
});

test('a connection that lists one direction does not serve the other', async () =>
  expect((await check(twoWay(LANE_LINK))).map(({ message }) => message)).toEqual([
    'Road "3" leads into road "2", but junction "9" has no connection for that.',
  ]));

test('a file without geometry is checked as far as it can be', async () =>
  expect((await check(pair({ back: '' }).replaceAll(/<planView>.*?<\/planView>/g, ''))).map(brief)).toEqual([
    'one_sided error',
  ]));
