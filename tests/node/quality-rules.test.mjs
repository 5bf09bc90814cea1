// Each rule of quality has a case that must fire, and a near miss that must not.
import { listRules, openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, geometry, lane, road, section } from '../support/maps.mjs';

async function findings(source, rule, tolerances) {
  const opened = await openDocument(source);
  try {
    return await opened.check({ rules: rule ? [`laneway:${rule}`] : 'quality', tolerances });
  } finally {
    opened.dispose();
  }
}

const one = (options) => document(road(options));
const withRight = (...right) => one({ lanes: section({ right }) });
const withLane = (options) => withRight(lane(-1, options));
const widths = (...records) => withLane({ width: records.join('') });
const from50 = (name, a) => cubic(name, a, 0, 0, 0, 50);
const elevated = (...records) => `<elevationProfile>${records.join('')}</elevationProfile>`;
const banked = (...records) => `<lateralProfile>${records.join('')}</lateralProfile>`;
const halves = (second, options) =>
  one({ planView: geometry({ length: 50 }) + geometry({ s: 50, x: 50, length: 50, ...second }), ...options });
const bend = (radius, right) =>
  one({ length: radius * 1.5, shape: `<arc curvature="${-1 / radius}"/>`, lanes: section({ right }) });
const signal = ({ inner = '', ...given } = {}) => {
  const all = {
    id: 1,
    s: 50,
    t: -5,
    zOffset: 2,
    orientation: '+',
    dynamic: 'no',
    country: 'DE',
    type: 206,
    subtype: -1,
    ...given,
  };
  return `<signal ${Object.entries(all)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')}>${inner}</signal>`;
};
const signals = (...list) => one({ inner: `<signals>${list.join('')}</signals>` });
const objects = (...list) => one({ inner: `<objects>${list.join('')}</objects>` });
const object = (id, inner = '') => `<object id="${id}" s="5" t="9">${inner}</object>`;
const valid = (from, to) => signals(signal({ inner: `<validity fromLane="${from}" toLane="${to}"/>` }));
const limit = (attributes, type = 'rural') =>
  one({ inner: `<type s="0" type="${type}"><speed ${attributes}/></type>` });
const arrow = (hdg, attributes) =>
  one({
    attributes,
    inner: `<objects><object id="1" type="roadMark" subtype="arrowLeft" s="50" t="-2" hdg="${hdg}"/></objects>`,
  });
const crossing = (options, ...more) =>
  document(road(), road({ id: 2, x: 50, y: -50, hdg: Math.PI / 2, ...options }), ...more);
const outline = (count) => objects(object(1, `<outline>${'<cornerLocal u="1" v="1" z="0"/>'.repeat(count)}</outline>`));
const paramPoly = (bU) =>
  one({ shape: `<paramPoly3 aU="0" bU="${bU}" cU="0" dU="0" aV="0" bV="0" cV="0" dV="0" pRange="normalized"/>` });
const bordered = (...ts) => withRight(...ts.map((t, i) => lane(-1 - i, { width: cubic('border', t) })));
const levels = (outer) =>
  one({
    inner: banked(cubic('superelevation', 0.02)),
    lanes: section({ right: [lane(-1, { attributes: 'level="true"' }), lane(-2, { attributes: `level="${outer}"` })] }),
  });
const travelling = (way) => withLane({ inner: `<userData><vectorLane travelDir="${way}"/></userData>` });
const bounded = (id) =>
  document(
    road(),
    `<junction id="9"><boundary><segment type="lane" roadId="${id}" boundaryLane="-1" sStart="0" sEnd="9"/></boundary></junction>`,
  );
/** Road 1 has one lane, and other roads lie on the named sides of it. */
function amid(sides, width) {
  const lanes = section({ left: [] });
  const places = {
    east: { x: 200, y: -50, hdg: Math.PI / 2 },
    west: { x: -100, y: -50, hdg: Math.PI / 2 },
    north: { x: -80, y: 90, length: 260 },
    south: { x: -80, y: -90, length: 260 },
  };
  return document(
    road({ lanes: section({ left: [], right: [lane(-1, { width })] }) }),
    ...sides.map((side) => road({ id: side, lanes, ...places[side] })),
  );
}
const ALL_SIDES = ['east', 'west', 'north', 'south'];
/** Lane -2 ends at s = 50, beside a lane that goes on. */
const dropped = (change) =>
  one({
    lanes:
      section({
        left: [],
        right: [
          lane(-1, {
            inner: `<link><successor id="-1"/></link><roadMark sOffset="0" type="solid" laneChange="${change}"/>`,
          }),
          lane(-2),
        ],
      }) + section({ s: 50, left: [], right: [lane(-1, { inner: '<link><predecessor id="-1"/></link>' })] }),
  });
const named = (encoding) => Buffer.from(one({ attributes: 'name="Straße"' }), encoding);

/** Each has a rule, a faulty map, the end of the finding's path, a part of its message, and maps that are sound. */
const CASES = [
  ['file.encoding', named('latin1'), 'OpenDRIVE', 'not UTF-8', named('utf8')],
  [
    'file.declaration',
    `<!-- a --><?xml version="1.0"?>${one()}`,
    'OpenDRIVE',
    'comment',
    `<?xml version="1.0"?><!-- a -->${one()}`,
  ],
  ['file.no_roads', document(), 'OpenDRIVE', 'no roads', one()],
  [
    'file.not_checked',
    one({ inner: '<include file="a.xml"/>' }),
    'include',
    'a.xml',
    one({ inner: '<userData><include file="a"/></userData>' }),
  ],
  ['object.outline', outline(1), 'outline', '1 corners', outline(2)],
  ['junction.area', bounded(7), 'boundary', 'traced', bounded(1)],
  [
    'record.runaway_size',
    signals(signal({ id: 1e12, height: 2e5 })),
    'signal',
    '200000',
    signals(signal({ id: 1e12, height: 9 })),
  ],
  ['record.runaway_profile', widths(cubic('width', 4, 0, 0, 1)), 'width', '1e+06', widths(cubic('width', 4, 1))],
  ['id.duplicate', document(road(), road({ y: 50 })), 'road[2]', '"1"', document(road(), '<junction id="1"/>')],
  ['id.duplicate', signals(signal(), signal()), 'signal[2]', '"1"', signals(signal(), signal({ id: 2 }))],
  [
    'id.duplicate',
    document(road(), '<controller id="4"/>'.repeat(2)),
    'controller[2]',
    '"4"',
    document(road(), '<controller id="4"/><junction id="2"><controller id="4"/></junction>'),
  ],
  [
    'id.shared_by_objects',
    objects(object(1), object(1)),
    'object[2]',
    '"1"',
    objects(object(1), '<bridge id="1" s="0" length="5"/>'),
  ],
  ['id.empty', objects(object('')), 'object', 'empty', objects(object(0))],
  [
    'id.dangling_reference',
    signals(signal({ inner: '<dependency id="2"/>' })),
    'dependency',
    '"2"',
    signals(signal({ inner: '<dependency id="2"/>' }), signal({ id: 2 })),
  ],
  [
    'id.dangling_reference',
    signals(signal(), '<signalReference id="2" s="1" t="0"/>'),
    'signalReference',
    '"2"',
    signals(signal(), '<signalReference id="1" s="1" t="0"/>'),
  ],
  [
    'id.dangling_reference',
    document(road(), '<junction id="2"><controller id="4"/></junction>'),
    'controller',
    '"4"',
    one(),
  ],
  ['geometry.missing', document(road({ planView: '' }), road({ id: 2 })), 'road[1]', 'no geometry', one()],
  [
    'geometry.unusable',
    one({ shape: '<arc curvature="1000"/>' }),
    'geometry',
    'no usable',
    one({ shape: '<arc curvature="0"/>' }),
  ],
  ['geometry.zero_length', halves({ length: 0 }), 'geometry[2]', '0 m', halves({ length: 0.001 })],
  ['geometry.gap', halves({ y: 0.02 }), 'geometry[2]', '0.020 m', halves({ y: 0.009 }), halves({ s: 55 })],
  ['geometry.kink', halves({ hdg: 0.02 }), 'geometry[2]', '1.1 degrees', halves({ hdg: 2 * Math.PI + 0.009 })],
  ['geometry.s_mismatch', halves({ s: 55 }), 'geometry[2]', '50.000 m', halves({ s: 50.009 })],
  ['geometry.length_mismatch', paramPoly(102), 'geometry', '102.000 m', paramPoly(100.5)],
  [
    'geometry.order',
    one({ planView: geometry({ s: 50, x: 50, length: 50 }) + geometry({ length: 50 }) }),
    'geometry[2]',
    '50.000',
    halves({ s: -5 }),
  ],
  [
    'road.length_mismatch',
    halves({}, { length: 101 }),
    'road',
    '100.000 m',
    halves({}, { length: 100.009 }),
    halves({ s: 55 }),
  ],
  [
    'record.order',
    widths(from50('width', 4), cubic('width', 4)),
    'width[2]',
    '50.000',
    widths(cubic('width', 4), cubic('width', 4)),
  ],
  [
    'record.order',
    one({ inner: elevated(from50('elevation', 0), cubic('elevation', 0)) }),
    'elevation[2]',
    '50.000',
    one(),
  ],
  [
    'record.out_of_range',
    one({ lanes: section({ right: [lane(-1, { inner: from50('width', 4) })] }) + section({ s: 40 }) }),
    'width[2]',
    '10.000 m',
    widths(cubic('width', 4), from50('width', 4)),
  ],
  [
    'lane.negative_width',
    widths(cubic('width', 4, -0.05)),
    'width',
    '-1.000 m at s = 100',
    widths(cubic('width', 4, -0.04)),
    widths(cubic('width', 4, -0.05), from50('width', 1.5)),
  ],
  [
    'lane.too_wide',
    widths(cubic('width', 8.1)),
    'width',
    '8.10 m',
    widths(cubic('width', 8)),
    withLane({ type: 'parking', width: cubic('width', 20) }),
  ],
  [
    'lane.too_narrow',
    widths(cubic('width', 1.9)),
    'width',
    '1.90 m',
    widths(cubic('width', 2)),
    widths(cubic('width', 0, 0.015)),
    withLane({ type: 'biking', width: cubic('width', 1) }),
  ],
  [
    'lane.too_narrow',
    widths(cubic('width', 3.5, -0.1, 0.001)),
    'width',
    '1.00 m wide at s = 50',
    widths(cubic('width', 3.5, -0.035)),
  ],
  [
    'lane.width_jump',
    widths(cubic('width', 4), from50('width', 4.3)),
    'width[2]',
    '0.300 m',
    widths(cubic('width', 4), from50('width', 4.1)),
  ],
  [
    'road.offset_jump',
    one({ lanes: from50('laneOffset', 1) + section() }),
    'laneOffset',
    '1.000 m',
    one({ lanes: from50('laneOffset', 1) + section() + section({ s: 50 }) }),
  ],
  [
    'road.elevation_jump',
    one({ inner: elevated(cubic('elevation', 9), from50('elevation', 9.06)) }),
    'elevation[2]',
    '0.060 m',
    one({ inner: elevated(cubic('elevation', 9, 0.1), from50('elevation', 14.04)) }),
  ],
  [
    'road.banking_jump',
    one({ inner: banked(from50('superelevation', 0.02)) }),
    'superelevation',
    '1.1 degrees',
    one({ inner: banked(from50('superelevation', 0.01)) }),
  ],
  [
    'road.too_steep',
    one({ inner: elevated(cubic('elevation', 0, 0, -0.002)) }),
    'elevation',
    '40.0 percent',
    one({ inner: elevated(cubic('elevation', 0, 0.29)) }),
  ],
  [
    'road.too_banked',
    one({ inner: banked(cubic('superelevation', -0.21)) }),
    'superelevation',
    '12.0 degrees',
    one({ inner: banked(cubic('superelevation', 0.19)) }),
  ],
  ['section.missing', one({ lanes: section({ s: 5 }) }), 'laneSection', '5.000', one()],
  [
    'section.zero_length',
    one({ lanes: section() + section() }),
    'laneSection[1]',
    'no length',
    one({ lanes: section() + section({ s: 0.01 }) }),
  ],
  ['lane.numbering', withRight(lane(-1), lane(-3)), 'right/lane[2]', 'no lane -2', withRight(lane(-2), lane(-1))],
  ['lane.numbering', withRight(lane(-1), lane(-1)), 'right/lane[2]', 'second lane -1', withRight()],
  ['lane.numbering', withRight(lane(-1), lane(2)), 'right/lane[2]', '"2"', one()],
  ['lane.missing_width', withLane({ width: '' }), 'right/lane', 'neither', bordered(-3)],
  ['record.conflict', widths(cubic('width', 4), cubic('border', -4)), 'right/lane', 'both', bordered(-3)],
  ['lane.crossed_borders', bordered(-4, -3), 'right/lane[2]', '-1.000 m', bordered(-4, -4)],
  ['lane.crossed_borders', bordered(4), 'border', 'on the left', bordered(-4)],
  ['lane.level_order', levels(false), 'right/lane[2]', 'Lane -2', levels(true)],
  ['lane.travel_direction', travelling('backward'), 'right/lane', 'lane -1', travelling('forward')],
  [
    'speed.implausible',
    limit('max="500" unit="km/h"'),
    'speed',
    '500.0 km/h',
    limit('max="160" unit="km/h"'),
    limit('max="no limit"'),
  ],
  ['speed.implausible', limit('max="120" unit="mph"'), 'speed', '193.1 km/h', limit('max="85" unit="mph"')],
  [
    'speed.implausible',
    withLane({ inner: '<speed sOffset="0" max="0"/>' }),
    'speed',
    '0.0 km/h',
    withLane({ type: 'border', inner: '<speed sOffset="0" max="0"/>' }),
  ],
  [
    'speed.implausible',
    signals(signal({ type: 274, value: 300, unit: 'km/h' })),
    'signal',
    '300.0 km/h',
    signals(signal({ type: 274, value: 30, unit: 'km/h' })),
  ],
  ['speed.wrong_unit', limit('max="30"', 'town'), 'speed', '108 km/h', limit('max="30"'), limit('max="13.89"', 'town')],
  ['speed.wrong_unit', limit('max="13.89" unit="km/h"'), 'speed', '50 km/h', limit('max="25" unit="km/h"')],
  ['lane.folds_over', bend(3), 'right/lane', '1.00 m', bend(4)],
  [
    'lane.roadside_folds_over',
    bend(6, [lane(-1), lane(-2, { type: 'sidewalk' })]),
    'right/lane[2]',
    '2.00 m',
    bend(8, [lane(-1), lane(-2, { type: 'sidewalk' })]),
  ],
  ['lane.too_tight', bend(3.5, [lane(-1, { width: cubic('width', 3.4) })]), 'right/lane', '1.80 m', bend(4.1)],
  [
    'road.overlap',
    crossing(),
    'road[2]',
    'road "1"',
    crossing({ inner: elevated(cubic('elevation', 5)) }),
    crossing({ y: 4 }),
    crossing({}, '<junction id="9" type="crossing"><roadSection roadId="2" sStart="45" sEnd="55"/></junction>'),
  ],
  [
    'road.overlap',
    document(road(), road({ id: 2, y: 7.5 })),
    'road[2]',
    'road "1"',
    document(road(), road({ id: 2, y: 7.8 })),
    document(road(), road({ id: 2, x: 100 })),
  ],
  [
    'road.overlap',
    document(road(), road({ id: 2 })),
    'road[2]',
    'road "1"',
    document(road({ junction: 9 }), road({ id: 2, junction: 9 }), '<junction id="9"/>'),
    document(
      ...[1, 2].map((id) => road({ id, inner: '<link><successor elementType="junction" elementId="9"/></link>' })),
      '<junction id="9" type="direct"/>',
    ),
  ],
  [
    'lane.dead_end',
    amid(ALL_SIDES),
    'road[1]/lanes/laneSection/right/lane',
    's = 100',
    amid(['west', 'north', 'south']),
    amid(ALL_SIDES, cubic('width', 4, -0.04)),
  ],
  ['lane.dead_end', dropped('none'), 'right/lane[2]', 's = 50', dropped('both')],
  [
    'lane.unreachable',
    amid(ALL_SIDES),
    'road[1]/lanes/laneSection/right/lane',
    's = 0',
    amid(['east', 'north', 'south']),
    amid(ALL_SIDES, cubic('width', 0, 0.04)),
  ],
  ['signal.governs_no_lane', valid(1, 1), 'signal', 'no lane', valid(-1, -1)],
  ['signal.faces_away', signals(signal({ hOffset: 3.14 })), 'signal', '180 degrees', signals(signal({ hOffset: 0.5 }))],
  [
    'signal.ambiguous',
    signals(signal({ type: 274 })),
    'signal',
    'gives a speed',
    signals(signal({ type: 274, value: 50, unit: 'km/h' })),
  ],
  ['signal.no_effect', signals(signal({ type: 98765 })), 'signal', '98765', signals(signal())],
  ['arrow.against_traffic', arrow(3.14), 'object', 'lane -1', arrow(0), arrow(3.14, 'rule="LHT"'), arrow(1.57)],
  [
    'arrow.against_traffic',
    signals(signal({ type: 297, t: 2 })),
    'signal',
    'lane 1',
    signals(signal({ type: 297, t: 2, orientation: '-' })),
  ],
  ['placement.beyond_road', signals(signal({ s: 101 })), 'signal', '1.000 m', signals(signal({ s: 100 }))],
  ['placement.far_from_road', signals(signal({ t: -60 })), 'signal', '56.0 m', signals(signal({ t: -53 }))],
  ['validity.absent_lane', valid(-2, -2), 'validity', 'only lanes -1 to 1', valid(-1, -1), valid(0, 0), valid(-2, -1)],
  ['validity.beyond_lanes', valid(-2, -1), 'validity', 'lanes -2 to -1', valid(-1, 1)],
].map(([rule, faulty, path, words, ...sound]) => ({ rule, faulty, path, words, sound }));

test.each(CASES)('$rule is found at $path, and not in a near miss', async ({ rule, faulty, path, words, sound }) => {
  const found = await findings(faulty, rule);
  expect(found.map(({ xpath }) => xpath.slice(-path.length))).toEqual([path]);
  expect(found[0].message).toContain(words);
  for (const source of sound) expect(await findings(source, rule), String(source)).toEqual([]);
});

test('the sample town breaks none of these rules', async () => {
  const own = new Set(CASES.map(({ rule }) => `laneway:${String(rule)}`));
  expect(listRules().filter(({ id }) => own.has(id))).toHaveLength(own.size);
  expect((await findings(sampleTown())).filter(({ rule }) => own.has(rule))).toEqual([]);
});

test.each([
  ['geometry.gap', { geometryGap: 0.03 }],
  ['geometry.kink', { geometryKink: 0.03 }],
  ['lane.too_wide', { maxWidth: 9 }],
  ['lane.too_narrow', { minWidth: 1.5 }],
  ['lane.too_tight', { minRadius: 1.5 }],
  ['lane.width_jump', { widthChange: 0.4 }],
  ['road.elevation_jump', { step: 0.1 }],
  ['road.too_steep', { maxSlope: 0.5 }],
  ['road.too_banked', { maxBanking: 0.3 }],
  ['road.overlap', { overlap: 5 }],
  ['speed.implausible', { maxSpeed: 150 }],
])('%s follows the tolerance %o', async (rule, tolerances) => {
  expect(await findings(CASES.find((own) => own.rule === rule).faulty, rule, tolerances)).toEqual([]);
});

test('a finding is on its own element in a file of one line, after a road that is skipped', async () => {
  const lanes = section({ s: 2, right: [lane(-1, { width: cubic('width', 6) })] }) + section();
  const source = document(road({ planView: '' }), road({ length: 6, shape: '<arc curvature="-0.2"/>', lanes }));
  expect(await findings(source.replaceAll('\n', ''), 'lane.folds_over')).toMatchObject([
    { xpath: '/OpenDRIVE/road[2]/lanes/laneSection[1]/right/lane', position: { z: 0 } },
  ]);
});

describe('a repair is offered only where there is one answer', () => {
  const linked = (link) => section({ left: [], right: [lane(-1, { inner: `<link><${link} id="-1"/></link>` })] });
  const ahead = (x) =>
    document(
      road({
        length: 101,
        planView: geometry(),
        lanes: linked('successor'),
        inner: '<link><successor elementType="road" elementId="2" contactPoint="start"/></link>',
      }),
      road({
        id: 2,
        x,
        lanes: linked('predecessor'),
        inner: '<link><predecessor elementType="road" elementId="1" contactPoint="end"/></link>',
      }),
    );
  test.each([
    ['road.length_mismatch', 'the next road starts at the end of the geometry', ahead(100), true],
    ['road.length_mismatch', 'the next road starts at the declared end', ahead(101), false],
    [
      'road.length_mismatch',
      'a signal would be cut off',
      halves({}, { length: 110, inner: `<signals>${signal({ s: 105 })}</signals>` }),
      false,
    ],
    [
      'road.length_mismatch',
      'a width would turn negative',
      halves({}, { length: 80, lanes: section({ right: [lane(-1, { width: cubic('width', 4, -0.05) })] }) }),
      false,
    ],
    ['geometry.s_mismatch', 'the lengths add up', halves({ s: 55 }), true],
    ['geometry.s_mismatch', 'there is a gap too', halves({ s: 55, x: 55 }), false],
    ['record.order', 'all records are in range', widths(from50('width', 4), cubic('width', 4)), true],
    ['record.order', 'one is out of range', widths(cubic('width', 4, 0, 0, 0, 500), cubic('width', 4)), false],
  ])('%s, where %s', async (rule, _, source, fixable) => {
    expect(await findings(source, rule)).toMatchObject([{ fixable }]);
  });
});
