import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cubic, document, geometry, hasRealMaps, lane, near, open, realMaps, road, section } from '../support/maps.mjs';

const link = (end, id, contact) =>
  `<link><${end} elementType="road" elementId="${id}" contactPoint="${contact}"/></link>`;
const linked = (end, id) => section({ left: [], right: [lane(-1, { inner: `<link><${end} id="${id}"/></link>` })] });
const first = (to = -1) => road({ inner: link('successor', 2, 'start'), lanes: linked('successor', to) });
const second = (options) =>
  road({ id: 2, x: 100, inner: link('predecessor', 1, 'end'), lanes: linked('predecessor', -1), ...options });
const withLanes = (...right) => road({ lanes: section({ right }) });
const bent = (next) => road({ planView: geometry({ length: 50 }) + geometry({ s: 50, x: 50, length: 50, ...next }) });
const objects = (inner) => road({ inner: `<objects>${inner}</objects>` });

// Each fault is in the first road, which is on line 2.
const FAULTS = [
  ['odd-number', road({ x: '0,5' })],
  ['invalid-number', road({ x: 'east' })],
  ['missing-attribute', road({ shape: '<arc/>' })],
  ['unknown-value', withLanes(lane(-1, { type: 'hover' }))],
  ['unread-element', road({ inner: '<link><neighbor/></link>' })],
  ['unread-attribute', road({ attributes: 'colour="red"' })],
  ['unread-file', road({ inner: '<surface><CRG file="a.crg"/></surface>' })],
  ['unread-file', road({ inner: '<include file="more.xml"/>' })],
  ['temporary-layer', road({ inner: '<lanes layer="temporary"/>' })],
  ['missing-id', road({ id: '' })],
  ['duplicate-id', road() + road()],
  ['duplicate-id', withLanes(lane(-1), lane(-1))],
  ['shared-id', objects('<object id="1" s="1" t="9"/>'.repeat(2))],
  ['invalid-geometry', road({ shape: '<wiggle/>' }), ['unread-element']],
  ['zero-length', road({ lanes: section() + section({ s: 100 }) }), ['missing-link']],
  ['length-mismatch', road({ planView: geometry({ length: 90 }) })],
  ['geometry-gap', bent({ y: 0.2 })],
  ['geometry-kink', bent({ hdg: 0.1 })],
  ['unsorted-records', road({ lanes: section({ s: 50 }) + section() }), ['missing-link']],
  ['record-out-of-range', road({ inner: '<type s="101" type="town"/>' })],
  [
    'record-out-of-range',
    road({
      lanes: section({ right: [lane(-1, { inner: '<roadMark sOffset="60" type="solid"/>' })] }) + section({ s: 50 }),
    }),
    ['missing-link'],
  ],
  ['value-out-of-range', withLanes(lane(-1, { width: cubic('width', 3, 0, 0, 1) }))],
  ['conflicting-records', withLanes(lane(-1, { inner: cubic('border', -2) }))],
  ['missing-lanes', road({ lanes: '' })],
  ['lane-numbering', withLanes(lane(-1), lane(-3))],
  ['missing-width', withLanes(lane(-1, { width: '' }))],
  ['negative-width', withLanes(lane(-1, { width: cubic('width', 1, -0.1, 0.001) }))],
  ['border-sign', withLanes(lane(-1, { width: cubic('border', 3) }))],
  [
    'level-order',
    road({
      inner: `<lateralProfile>${cubic('superelevation', 0.1)}</lateralProfile>`,
      lanes: section({ right: [lane(-1, { attributes: 'level="true"' }), lane(-2)] }),
    }),
  ],
  ['dangling-link', first()],
  ['dangling-link', first(-5) + second({ lanes: section() }), ['missing-link']],
  ['dangling-link', road({ junction: 9 })],
  ['one-sided-link', first() + second({ inner: '' })],
  ['one-sided-link', first() + second({ lanes: section() })],
  [
    'contradictory-link',
    first() +
      second({ inner: link('predecessor', 3, 'end'), lanes: section() }) +
      road({ id: 3, inner: link('successor', 2, 'start') }),
    ['missing-link'],
  ],
  ['contradictory-link', first(1) + second({ lanes: section() }), ['one-sided-link', 'missing-link']],
  ['missing-link', road({ lanes: section({ left: [] }) + section({ s: 50, left: [] }) })],
  ['lane-gap', first() + second({ y: 0.5 })],
  ['dangling-reference', road({ inner: '<signals><signalReference id="9" s="1" t="0"/></signals>' })],
  ['invalid-outline', objects('<object id="1" s="1" t="9"><outline><cornerLocal u="0" v="0"/></outline></object>')],
];

test.each(FAULTS.map(([code, roads, others = []]) => ({ code, roads, codes: new Set([code].concat(others)) })))(
  '$code has a line, a road and a place',
  async ({ code, roads, codes }) => {
    const { diagnostics, roadIds } = await open(document(roads));
    expect(new Set(diagnostics.map((found) => found.code))).toEqual(codes);
    const found = diagnostics.find((candidate) => candidate.code === code);
    expect(found).toMatchObject({ line: 2, count: 1, position: { x: expect.any(Number) } });
    expect(roadIds).toContain(found.road);
  },
);

test('sound links raise nothing', async () =>
  expect((await open(document(first(), second()))).diagnostics).toEqual([]));

test('a road without geometry is skipped, and named', async () => {
  const map = await open(
    document(road({ planView: '', inner: '<signals><signal id="1" s="0" t="0"/></signals>' }), road({ id: 2 })),
  );
  expect([map.roadIds, map.signals]).toEqual([['2'], []]);
  expect(map.diagnostics).toMatchObject([{ code: 'missing-geometry', severity: 'error', road: '1' }]);
});

test('the place is where the fault is', async () => {
  expect((await open(document(first(), second({ y: 0.5 })))).diagnostics[0].position).toEqual(
    near({ x: 100, y: -2, z: 0 }),
  );
});

test('the line is where a tag starts', async () => {
  expect((await open(document(road({ attributes: '\n\n\nrule="upside"' })))).diagnostics).toMatchObject([{ line: 2 }]);
});

test('repeats are grouped, and none goes uncounted', async () => {
  const many = (options) => open(document(...Array.from({ length: 300 }, (_, id) => road({ id, ...options }))));
  expect((await many({ x: '0,5' })).diagnostics).toMatchObject([{ code: 'odd-number', count: 300 }]);
  const { diagnostics } = await many({ junction: 9 });
  expect([diagnostics.length, diagnostics.reduce((sum, { count }) => sum + count, 0)]).toEqual([101, 300]);
});

test('the manual lists every code, with its severity', () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const inCode = [...read('xodr/src/base/diagnostics.h').matchAll(/"([a-z-]+)", XODR_(\w+)/g)].map(
    ([, code, severity]) => `${code} ${severity.toLowerCase()}`,
  );
  const inManual = [...read('docs/diagnostics.md').matchAll(/^\| `([a-z-]+)` \| (error|warning|info) \|/gm)].map(
    ([, code, severity]) => `${code} ${severity}`,
  );
  expect(inManual).toEqual(inCode);
});

describe.skipIf(!hasRealMaps)('real maps (needs ../shared)', () => {
  test.each(['Town01.xodr', 'Town03.xodr', 'Town05.xodr', 'Town10HD.xodr', 'Town11.xodrz'])(
    '%s does not drown in noise',
    async (name) => {
      expect((await open(new URL(`carla/${name}`, realMaps))).diagnostics.length).toBeLessThan(12);
    },
  );
});
