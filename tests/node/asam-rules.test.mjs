// Each of ASAM's rules fires on a fault, and stays silent on a near miss. One file serves for both.
import { readdirSync, readFileSync } from 'node:fs';
import { listRules, openDocument } from 'laneway/document';
import { describe, expect, test } from 'vitest';
import { cubic, document, geometry, hasRealMaps, lane, realMaps, road, section } from '../support/maps.mjs';

const RULES = listRules()
  .map(({ id }) => id)
  .filter((id) => /^asam\.net:xodr:[\d.]+:(?!xml\.)/.test(id));
const uid = (name) => RULES.find((id) => id.endsWith(name));
const inVersion = (minor, text) => text.replace('revMinor="7"', `revMinor="${minor}"`);

async function findings(source, rules = RULES) {
  const opened = await openDocument(Buffer.from(source));
  try {
    return await opened.check({ rules });
  } finally {
    opened.dispose();
  }
}

const link = (...parts) => `<link>${parts.join('')}</link>`;
const before = (id) => `<predecessor id="${id}"/>`;
const after = (id) => `<successor id="${id}"/>`;
const toRoad = (name, id, contact) => `<${name} elementType="road" elementId="${id}" contactPoint="${contact}"/>`;
const oneWay = (s, ...right) => section({ s, left: [], right });
const withLanes = (...right) => road({ lanes: oneWay(0, ...right) });
const withObject = (attributes, inner = '') =>
  road({ inner: `<objects><object id="o" s="5" t="0" ${attributes}>${inner}</object></objects>` });
const withSignals = (inner) => road({ inner: `<signals>${inner}</signals>` });
const poly = (range, bU, { aU = 0, bV = 0 } = {}) =>
  `<paramPoly3 aU="${aU}" bU="${bU}" cU="0" dU="0" aV="0" bV="${bV}" cV="0" dV="0" pRange="${range}"/>`;
const elevations = (...records) => `<elevationProfile>${records.join('')}</elevationProfile>`;
const outline = (inner) => `<outlines><outline>${inner}</outline></outlines>`;
const skeleton = (inner) => `<skeleton><polyline>${inner}</polyline></skeleton>`;
const border = (attributes, corners) =>
  `<borders><border ${attributes}>${'<cornerReference id="0"/>'.repeat(corners)}</border></borders>`;
const board = (dynamic, inner) => `<signal id="b" type="multiBoard" dynamic="${dynamic}">${inner}</signal>`;
const halves = (second) => geometry({ length: 50 }) + geometry({ s: 50, x: 50, length: 50, ...second });

/** Lane -1 runs through two sections. The arguments are options of `lane`. */
const twoSections = (first, second) =>
  road({
    lanes:
      oneWay(0, lane(-1, { inner: link(after(-1)), ...first })) +
      oneWay(50, lane(-1, { inner: link(before(-1)), ...second })),
  });

/** Road 2 follows road 1, and takes the options of `road`. */
const twoRoads = (second) => [
  road({ inner: link(toRoad('successor', 2, 'start')), lanes: oneWay(0, lane(-1, { inner: link(after(-1)) })) }),
  road({
    id: 2,
    x: 100,
    inner: link(toRoad('predecessor', 1, 'end')),
    lanes: oneWay(0, lane(-1, { inner: link(before(-1)) })),
    ...second,
  }),
];

const connection = ({ from = 1, contact = 'start', lanes = -1 } = {}) =>
  `<connection id="${from}" incomingRoad="${from}" connectingRoad="c" contactPoint="${contact}"><laneLink from="${lanes}" to="${lanes}"/></connection>`;

/** Road c joins roads 1 and 2 in a junction with these children. */
const junction = (inner, { attributes = '', ...connecting } = {}) => [
  road({ attributes, inner: link('<successor elementType="junction" elementId="j"/>') }),
  road({ id: 2, x: 200, attributes, inner: link('<predecessor elementType="junction" elementId="j"/>') }),
  road({
    id: 'c',
    x: 100,
    junction: 'j',
    attributes,
    inner: link(toRoad('predecessor', 1, 'end'), toRoad('successor', 2, 'start')),
    lanes: section({
      left: [lane(1, { inner: link(before(1), after(1)) })],
      right: [lane(-1, { inner: link(before(-1), after(-1)) })],
    }),
    ...connecting,
  }),
  `<junction id="j">${inner}</junction>`,
];

/** Each case has the end of a UID, a file's parts as a function of whether they are faulty, and what the finding says. */
const CASES = [
  [
    'elem_asc_order',
    (bad) => road({ planView: bad ? geometry({ s: 50, x: 50, length: 50 }) + geometry({ length: 50 }) : halves() }),
    'reached s = 50',
  ],
  ['valid_parameters', (bad) => road({ shape: poly('arcLength', 1, { aU: bad ? 2e-6 : 5e-7 }) }), 'aU = 2e-06'],
  ['length_match', (bad) => road({ shape: poly('normalized', bad ? 100.002 : 100.0005) }), '100.0020 m'],
  ['normalized_range', (bad) => road({ shape: poly('normalized', bad ? 1 : 100) }), 'measures 1.0000 m'],
  ['arclength_range', (bad) => road({ shape: poly('arcLength', bad ? 100 : 1) }), 'measures 10000.0000 m'],
  [
    'redundant_info',
    (bad) => road({ inner: elevations(cubic('elevation', 1, 0.1), cubic('elevation', bad ? 6 : 1, 0.1, 0, 0, 50)) }),
    '<elevation> at s = 50',
  ],
  ['redundant_info', (bad) => road({ planView: halves({ hdg: bad ? 0 : 1e-5 }) }), 'line at s = 50'],
  [
    'redundant_info',
    (bad) => withLanes(lane(-1, { width: cubic('width', 3) + cubic('width', 3, 0, 0, bad ? 0 : 5e-7, 0.1) })),
    '<width>',
  ],
  [
    'inner_lanes',
    (bad) =>
      withLanes(
        lane(-1, { width: cubic('border', -3) }),
        lane(-2, { width: cubic('border', -5, bad ? 0.12 : 0.08, bad ? -0.0012 : -0.0008) }),
      ),
    '1 m inside that of lane -1 at s = 50.000',
  ],
  [
    'deny_or_allow',
    (bad) =>
      withLanes(
        lane(-1, { inner: `<access sOffset="5" rule="allow"/><access sOffset="${bad ? 5 : 5.001}" rule="deny"/>` }),
      ),
    'sOffset = 5',
  ],
  [
    'border_defined',
    (bad) => road({ lanes: cubic('laneOffset', 1) + oneWay(0, lane(-1, bad ? { width: cubic('border', -3) } : {})) }),
    'lane offset',
  ],
  [
    'shape_superelevation',
    (bad) =>
      road({
        inner: `<lateralProfile>${cubic('superelevation', 0)}${bad ? '<crossSectionSurface/>' : ''}</lateralProfile>`,
      }),
    '<superelevation>',
  ],
  ['contact_point', (bad) => twoRoads({ y: bad ? 1e-5 : 1e-7 }), '1e-05 m', 2],
  ['contact_point', (bad) => twoRoads({ inner: elevations(cubic('elevation', bad ? 2 : 0)) }), 'road "2" by 2 m'],
  [
    'junction_needed',
    (bad) => [
      ...twoRoads(),
      road({ id: 3, x: 100, junction: bad ? -1 : 9, inner: link(toRoad('predecessor', 1, 'end')) }),
    ],
    'Road "2" also links',
  ],
  ['across_lane_sections', (bad) => twoSections({}, bad ? { inner: '' } : {}), 'as its predecessor'],
  ['across_lane_sections', (bad) => twoRoads(bad ? { lanes: section() } : {}), 'of road "2"'],
  ['new_lane_appear', (bad) => twoSections({}, { width: cubic('width', bad ? 0 : 1e-5, 0.1) }), 'no width'],
  ['width_at_start', (bad) => twoSections({}, { width: cubic('width', bad ? 0 : 1e-5, 0.1) }), 'Lane -1 starts'],
  [
    'width_at_start',
    (bad) => junction(connection(), { lanes: oneWay(0, lane(-1, { width: cubic('width', bad ? 0 : 4) })) }),
    'Lane -1 starts',
  ],
  ['width_at_end', (bad) => twoSections({ width: cubic('width', bad ? 5 : 5.001, -0.1) }), 'Lane -1 ends'],
  [
    'one_side',
    (bad) => withLanes(lane(-1, { attributes: `level="${bad}"` }), lane(-2, { attributes: `level="${!bad}"` })),
    'Lane -2 is not level',
  ],
  ['horizontal_gaps', (bad) => road({ planView: halves({ y: bad ? 0.011 : 0.009 }) }), '0.011 m'],
  ['horizontal_gaps', (bad) => twoSections({}, { width: cubic('width', bad ? 4.011 : 4.009) }), '0.011 m'],
  [
    'horizontal_gaps',
    (bad) => twoSections({ type: bad ? 'biking' : 'sidewalk' }, { type: 'sidewalk', width: cubic('width', 3) }),
    '1.000 m',
  ],
  ['horizontal_gaps', (bad) => twoRoads({ hdg: bad ? 0.003 : 0.002 }), '0.012 m'],
  [
    'horizontal_gaps',
    (bad) => junction(connection(), { lanes: oneWay(0, lane(-1, { width: cubic('width', bad ? 3 : 4) })) }),
    'road "c" by 1.000 m',
  ],
  ['no_incoming_road', (bad) => junction(connection({ from: bad ? 'c' : 1 })), 'of junction "j"'],
  [
    'one_link_to_incoming',
    (bad) => junction(connection() + connection(bad ? {} : { from: 2, contact: 'end', lanes: 1 })),
    'already leads',
  ],
  [
    'one_link_to_incoming',
    (bad) => junction(connection({ lanes: 1 }), { attributes: bad ? '' : 'rule="LHT"' }),
    'against the traffic',
  ],
  ['along_linkage', (bad) => junction(connection({ from: bad ? 2 : 1 })), 'predecessor of road "c" is road "1"'],
  [
    'opposite_linkage',
    (bad) => junction(connection({ from: bad ? 1 : 2, contact: 'end' })),
    'successor of road "c" is road "2"',
  ],
  ['low_attr', (bad) => junction(`<priority high="c" ${bad ? '' : 'low="c"'}/>`), 'attribute low'],
  ['object.orientation', (bad) => withObject(bad ? '' : 'orientation="none"'), 'object "o"'],
  ['vs_angular', (bad) => withObject(`radius="2" width="${bad ? 1 : 0}"`), 'radius of 2 m'],
  ['object.attributes', (bad) => withObject(`type="${bad ? 'building' : 'tree'}"`, '<skeleton/>'), '<skeleton>'],
  [
    'object.attributes',
    (bad) => withObject('type="barrier"', `<repeat distance="${bad ? 5 : 0}"/>`),
    'distance of 5 m',
  ],
  ['by_corner', (bad) => withObject('', outline(bad ? '<cornerRoad/><cornerLocal/>' : '<curveLocal/>')), 'neither'],
  [
    'corner_road.element_min_amount',
    (bad) => withObject('', outline('<cornerRoad/>'.repeat(bad ? 1 : 2))),
    'one <cornerRoad>',
  ],
  [
    'corner_local.element_min_amount',
    (bad) => withObject('', outline('<cornerLocal/>'.repeat(bad ? 1 : 2))),
    'one <cornerLocal>',
  ],
  ['by_vertex', (bad) => withObject('', skeleton('<vertexRoad/>'.repeat(bad ? 0 : 2))), 'neither'],
  [
    'vertex_road.element_min_amount',
    (bad) => withObject('', skeleton('<vertexRoad/>'.repeat(bad ? 1 : 2))),
    'one <vertexRoad>',
  ],
  [
    'vertex_local.element_min_amount',
    (bad) => withObject('', skeleton('<vertexLocal/>'.repeat(bad ? 1 : 2))),
    'one <vertexLocal>',
  ],
  [
    'if_no_outline',
    (bad) =>
      withObject(
        '',
        `${bad ? '' : outline('<cornerRoad id="3"/>')}<markings><marking><cornerReference id="3"/></marking></markings>`,
      ),
    'corner "3"',
  ],
  ['Outline_true', (bad) => withObject('', border('useCompleteOutline="true"', bad ? 2 : 0)), 'whole outline'],
  ['Outline_false', (bad) => withObject('', border('useCompleteOutline="false"', bad ? 1 : 2)), 'fewer than two'],
  ['signals_only', (bad) => withSignals(`<signal id="a"/><signalReference id="${bad ? 'x' : 'a'}"/>`), 'names "x"'],
  ['sub_boards', (bad) => withSignals(board('yes', `<staticBoard/>${bad ? '' : '<vmsBoard/>'}`)), '<vmsBoard>'],
  ['dynamic_true', (bad) => withSignals(board(bad ? 'no' : 'yes', '<vmsBoard/>')), 'not dynamic'],
];

const fileOf = (parts, minor = 8) => inVersion(minor, document(...[parts].flat()));
const found = (name, parts, minor) => findings(fileOf(parts, minor), [uid(name)]);

describe('a rule', () => {
  test.each(CASES)('%s fires on a fault, from its version on (case %#)', async (name, parts, words, count = 1) => {
    const since = Number(uid(name).split('.')[2]);
    expect((await found(name, parts(true), since)).map(({ message }) => message)).toEqual(
      Array(count).fill(expect.stringContaining(words)),
    );
    expect(await found(name, parts(false), since)).toEqual([]);
    expect(await found(name, parts(true), since - 1)).toEqual([]);
  });

  test('allows a second connection of a connecting road from version 1.8 on', async () => {
    const parts = junction(connection() + connection({ from: 2, contact: 'end', lanes: 1 }));
    expect(await found('one_connection_element', parts, 7)).toMatchObject([
      { xpath: '/OpenDRIVE/junction/connection[2]' },
    ]);
    expect(await found('one_connection_element', junction(connection()), 7)).toEqual([]);
    expect(await findings(fileOf(parts))).toEqual([]);
  });

  test('only warns where linked lanes are not level alike', async () => {
    expect(await found('one_side', twoSections({ attributes: 'level="true"' }))).toMatchObject([
      { rule: uid('one_side'), severity: 'warning' },
      { rule: uid('one_side'), severity: 'warning' },
    ]);
  });

  test('lets a lane split into two that fill it', async () => {
    const half = { width: cubic('width', 2), inner: link(before(-1)) };
    const lanes =
      oneWay(0, lane(-1, { inner: link(after(-1), after(-2)) })) +
      oneWay(50, lane(-1, { ...half, type: 'none' }), lane(-2, { ...half, type: 'none' }));
    expect(await found('horizontal_gaps', road({ lanes }))).toEqual([]);
  });

  test('lets a connecting road start beside the reference line that it follows', async () => {
    expect(await found('contact_point', junction(connection(), { y: -4 }))).toEqual([]);
  });

  test('copes with numbers that are missing or no numbers', async () => {
    const text = fileOf([...junction(connection()), road({ id: 4, shape: poly('normalized', 1) }), twoSections()]);
    for (const value of ['', 'NaN', '1e308', '-1']) {
      for (const name of ['s', 'sOffset', 'a', 'hdg', 'id', 'bU', 'from'])
        await expect(
          findings(text.replaceAll(new RegExp(` ${name}="[^"]*"`, 'g'), ` ${name}="${value}"`)),
        ).resolves.toBeInstanceOf(Array);
    }
  });

  test('is in the manual', () => {
    const manual = readFileSync(new URL('../../docs/rules-asam.md', import.meta.url), 'utf8');
    expect(RULES.filter((id) => !manual.includes(id.replace('asam.net:xodr:', '')))).toEqual([]);
  });
});

describe('a repair', () => {
  const slope = elevations(cubic('elevation', 0, 0.1));
  test.each([
    [
      'elem_asc_order',
      (sure) => road({ planView: geometry({ s: sure ? 50 : 70, x: 50, length: 50 }) + geometry({ length: 50 }) }),
    ],
    ['valid_parameters', (sure) => road({ shape: poly('arcLength', 0, { bV: sure ? 1 : 0 }) })],
    ['length_match', (sure) => road({ shape: poly('normalized', 101), inner: sure ? '' : slope })],
    [
      'length_match',
      (sure) => road({ planView: geometry({ length: 90, shape: poly('normalized', sure ? 100 : 95) }), inner: slope }),
    ],
    ['arclength_range', (sure) => road({ shape: poly('arcLength', sure ? 100 : 2), inner: slope })],
    ['redundant_info', (sure) => road({ planView: halves({ y: sure ? 0 : 1 }) })],
    ['across_lane_sections', (sure) => twoSections({}, { inner: '', width: cubic('width', sure ? 4 : 3) })],
    ['along_linkage', (sure) => junction(connection({ from: 2, lanes: sure ? 1 : 2 }))],
  ])('of %s is offered only where there is one right answer (case %#)', async (name, parts) => {
    expect(await found(name, parts(true))).toMatchObject([{ fixable: true }]);
    expect(await found(name, parts(false))).toMatchObject([{ fixable: false }]);
  });
});

describe.runIf(hasRealMaps)("ASAM's examples", () => {
  const folder = new URL('../rules/', realMaps);
  const firedOn = async (file) => (await findings(readFileSync(new URL(file, folder)))).map(({ rule }) => rule);

  test("fire where ASAM's checker does", async () => {
    const rows = readFileSync(new URL('expected.csv', folder), 'utf8').trim().split('\n').slice(1);
    for (const [file, rule, count] of rows.map((row) => row.split(','))) {
      if (!rule.includes(':xml.')) expect((await firedOn(file)).includes(rule), `${rule} on ${file}`).toBe(count > 0);
    }
  });

  test('of the rules that its checker lacks fire only if they are invalid', async () => {
    const names = {
      64: 'shape_superelevation',
      104: 'border_defined',
      178: 'low_attr',
      242: 'object.orientation',
      247: 'by_corner',
      253: 'corner_road.element_min_amount',
      255: 'corner_local.element_min_amount',
      257: 'by_vertex',
      263: 'vertex_road.element_min_amount',
      267: 'vertex_local.element_min_amount',
      284: 'if_no_outline',
      285: 'Outline_true',
      286: 'Outline_false',
      305: 'object.attributes',
      325: 'signals_only',
      341: 'sub_boards',
      343: 'dynamic_true',
      371: 'vs_angular',
    };
    for (const file of readdirSync(new URL('not_implemented_yet', folder))) {
      const fired = await firedOn(`not_implemented_yet/${file}`);
      expect(fired.includes(uid(names[file.split('_')[1]])), file).toBe(file.endsWith('_invalid.xodr'));
    }
  });
});
