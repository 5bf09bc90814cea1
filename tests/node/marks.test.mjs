import { expect, test } from 'vitest';
import { fixture, open } from '../support/maps.mjs';
import { extent, vertices } from '../support/meshes.mjs';

const MATERIALS = {
  23: 'grass',
  24: 'edge',
  25: 'white',
  26: 'yellow',
  27: 'blue',
  28: 'green',
  29: 'red',
  30: 'orange',
  31: 'violet',
  32: 'black',
};
const round = (value) => Number(value.toFixed(3)) + 0;

/** The lines at one lane's outer border, from right to left. */
async function linesOf(id) {
  const map = await open(fixture('marks'));
  const lines = new Map();
  for (const vertex of vertices(map.buildMesh(), 'marks')) {
    const middle = round(vertex.y - vertex.coords[1] - 4 * id);
    if (Math.abs(middle) < 1) lines.set(middle, [...(lines.get(middle) ?? []), vertex]);
  }
  return [...lines]
    .toSorted(([a], [b]) => a - b)
    .map(([t, all]) => ({
      t,
      color: MATERIALS[all[0].material],
      width: round(2 * Math.abs(all[0].coords[1])),
      dashes: all[0].dashes.map(round),
      x: extent(all).x,
    }));
}

const [SOLID, BROKEN] = [
  [0, 0],
  [3, 9],
];

test.each([
  [
    'the centre line reads from left to right',
    0,
    [
      { t: -0.12, dashes: BROKEN, color: 'yellow' },
      { t: 0.12, dashes: SOLID },
    ],
  ],
  [
    'a left double line reads outwards',
    1,
    [
      { t: -0.12, dashes: SOLID },
      { t: 0.12, dashes: BROKEN },
    ],
  ],
  ['a right double line reads outwards', -1, [{ dashes: BROKEN }, { dashes: SOLID }]],
  ['broken solid', -2, [{ dashes: SOLID, color: 'violet' }, { dashes: BROKEN }]],
  ['solid solid', -3, [{ dashes: SOLID, color: 'black' }, { dashes: SOLID }]],
  ['broken broken', 2, [{ dashes: BROKEN, color: 'green' }, { dashes: BROKEN }]],
  ['bold', 3, [{ t: 0, width: 0.25, color: 'orange', x: [0, 100] }]],
  ['botts dots', 4, [{ dashes: [-0.12, 1] }]],
  ['a listed line overrides the keyword', 5, [{ t: 0.1, width: 0.2, color: 'red', dashes: [2, 6], x: [1, 100] }]],
  [
    'explicit lines are drawn once',
    6,
    [
      { t: -0.5, width: 0.2, dashes: SOLID, x: [40, 42] },
      { t: 0.5, width: 0.3, x: [10, 15] },
    ],
  ],
  ['grass', -4, [{ color: 'grass', width: 0.5 }]],
  ['edge', -5, [{ color: 'edge' }]],
  ['a curb is not paint', -6, []],
  ['none', -7, []],
])('%s', async (_, id, expected) => expect(await linesOf(id)).toMatchObject(expected));

test('sway shifts a line from its ds on, within the tolerance', async () => {
  const line = vertices((await open(fixture('marks'))).buildMesh(), 'marks').filter(
    ({ y, coords }) => y > 27 && coords[1] > 0,
  );
  const expected = (x) => 28.06 + 0.0003 * Math.max(x - 20, 0) ** 2;
  expect(extent(line).x).toEqual([0, 100]);
  for (const [i, to] of line.slice(1).entries()) {
    expect(to.y).toBeCloseTo(expected(to.x), 4);
    expect(Math.abs((line[i].y + to.y) / 2 - expected((line[i].x + to.x) / 2))).toBeLessThan(0.0101);
  }
});

test('a curb mark without a lane height is drawn 0.12 m high, and changes no query', async () => {
  const map = await open(fixture('marks'));
  expect(extent(vertices(map.buildMesh(), 'ground'))).toEqual({ x: [0, 100], y: [-24.075, -23.925], z: [0, 0.12] });
  expect(map.roadPoint({ road: '1', s: 5, t: -24.01 }).z).toBe(0);
});
