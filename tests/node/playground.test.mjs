// The parts of the playground that need no page: syntax errors, completion, and where a trip starts.
import { CompletionContext } from '@codemirror/autocomplete';
import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { createDemo } from 'laneway/sim';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { completeController } from '../../web/app/tools/playground/completion.ts';
import { PRESETS } from '../../web/app/tools/playground/presets.ts';
import { findSyntaxFault } from '../../web/app/tools/playground/syntax.ts';
import { chooseTrip } from '../../web/app/tools/playground/trip.ts';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, lane, open, road, section } from '../support/maps.mjs';

beforeAll(() => void vi.stubGlobal('document', { documentElement: { lang: 'en' } }));
afterAll(() => void vi.unstubAllGlobals());

const CRUISE = `function control({ speed, borders, radar }) {
  const middle = middleOf(borders);
  if (middle.length < 4) return { brake: 1 };
  let push = 14 - speed;
  // Keep 4 m.
  for (const { range } of radar) {
    const wish = 0.3 * (range - 4);
    push = Math.min(push, wish);
  }
  return { ...pedals(push) };
}

function pedals(push) {
  return { throttle: push };
}
`;

test.each([
  [CRUISE.replace('wish);\n  }', 'wish);'), 6, 'This { is never closed. A } is missing.'],
  [CRUISE.replace('(push) };\n}', '(push) };'), 1, 'This { is never closed. A } is missing.'],
  [CRUISE.replace('middleOf(borders)', 'middleOf(borders'), 2, 'This ( is never closed. A ) is missing.'],
  [CRUISE.replace('{ brake: 1 }', '{ brake: 1'), 3, 'This { is never closed. A } is missing.'],
  ['function control() {\n  f(1));\n}', 2, 'This ) has nothing to close.'],
  ['function control() {\n}\n}', 3, 'This } has nothing to close.'],
  ['f({\n  a: 1\n  b: 2 })', 3, '“b” is not expected here. Is something missing before it?'],
  ['f(1，2)', 1, '“，” is not a character of JavaScript. Use plain ASCII punctuation.'],
  ['\nlet a = "b;\n', 2, 'This text has no closing quote.'],
  ['let a;\nlet a;', 2, '“a” is already declared. Choose another name, or leave out let or const.'],
  ['let a =\n\n', 1, 'The code ends in the middle of a statement.'],
])('syntax error %# is found on its line', (code, line, text) => {
  const fault = findSyntaxFault(code);
  expect([fault.line, fault.wording()]).toEqual([line, text]);
});

test('the examples have no syntax error', () => {
  expect(Object.values(PRESETS).flatMap(({ code }) => findSyntaxFault(code) ?? [])).toEqual([]);
});

const SEEN = 'time speed yawRate lane borders radar gap route distanceToGoal objects horizon neighbours';
const ECHO = 'range azimuth radialSpeed intensity';

test.each([
  ['function control({ speed, ra| }) {}', SEEN],
  ['const control = (o) => o.|', SEEN],
  ['function control(o) { const { s| } = o; }', SEEN],
  ['function control({ lane }) { lane?.| }', 'lateral headingError speedLimit'],
  ['function control(o) { const p = o.borders.left[2]; p.| }', 'x y'],
  ['function control({ radar }) { for (const e of radar) e.| }', ECHO],
  ['function control(o) { o.radar.some((e) => e.|) }', ECHO],
  ['function control() { return { brake: 0, th| } }', 'throttle brake steering reverse plot draw'],
  ['function control() { return { draw: [a, { points, c| }] } }', 'points color'],
  ['function control({ horizon }) { horizon.stopLines.find((line) => line.|) }', 'distance kind id state'],
  ['function control(o) { const { left } = o.neighbours; left?.ahead.| }', 'id kind gap speed'],
  ['function control(o) { const bus = o.objects.find(isBus); bus.velocity.| }', 'x y'],
  ['function control() { return { brake: th| } }', undefined],
  ['function control(o) { // o.|\n}', undefined],
])('%s is completed', (marked, expected) => {
  const state = EditorState.create({ doc: marked.replace('|', ''), extensions: javascript() });
  const result = completeController(new CompletionContext(state, marked.indexOf('|'), false));
  expect(result?.options.map(({ label }) => label).join(' ')).toBe(expected);
});

test('a selected pavement starts the trip on the driving lane beside it', async () => {
  const side = (sign) => [lane(sign), lane(2 * sign, { type: 'sidewalk' })];
  const map = await open(document(road({ lanes: section({ left: side(1), right: side(-1) }) })));
  for (const sign of [1, -1]) {
    const position = map.locate({ x: 40, y: 6 * sign });
    expect(position.lane).toBe(2 * sign);
    expect(chooseTrip(map, null, { type: 'lane', position }).start).toMatchObject({
      lane: sign,
      s: expect.closeTo(40),
    });
  }
});

test('a demo takes the route that the user chose, and not the shortest', async () => {
  const map = await open(sampleTown());
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type, length }) => type === 'driving' && length > 40)
    .map((one) => ({ road: one.road, lane: one.lane, s: (one.sStart + one.sEnd) / 2 }));
  const detour = places
    .flatMap((start) => places.map((goal) => [map.route(start, goal, { laneChanges: false }), map.route(start, goal)]))
    .find(([chosen, shortest]) => chosen?.length > shortest?.length + 50)[0];
  const { route } = createDemo(map, { seed: 1, vehicles: 0, ...chooseTrip(map, detour, null) });
  expect(route.length).toBeCloseTo(detour.length);
});
