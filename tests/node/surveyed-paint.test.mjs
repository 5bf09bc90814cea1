// Paint that a survey records twice is drawn once, and lies on top of the road.
import { exportMap } from 'laneway/export';
import { describe, expect, test } from 'vitest';
import { cubic, document, lane, open, road, section } from '../support/maps.mjs';
import { extent, heightsAt, instances, triangles, turn, vertices } from '../support/meshes.mjs';
import { text } from '../support/read-back.mjs';
import { signal, signals } from '../support/signs.mjs';

const outline = (corners) =>
  `<outline>${corners.map(([s, t]) => `<cornerRoad s="${s}" t="${t}" dz="0" height="0"/>`).join('')}</outline>`;
const box = (s, t, length, width) => [
  [s, t],
  [s + length, t],
  [s + length, t + width],
  [s, t + width],
];
const arrowAt = (s, t) =>
  [
    [0, -0.1],
    [3, -0.1],
    [3, -0.4],
    [5, 0],
    [3, 0.4],
    [3, 0.1],
    [0, 0.1],
  ].map(([x, y]) => [s + x, t + y]);
const mark = (name, ...outlines) =>
  `<object id="${name}" name="${name}" type="roadMark" s="${outlines[0][0][0]}" t="${outlines[0][0][1]}" height="0"><outlines>${outlines.map(outline).join('')}</outlines></object>`;
const painted = (type, s, t) => signal({ id: 'signal', type, s, t, zOffset: 0 });

/** Gives the area of each thing's paint, and its stencils. */
async function drawn(objects, ...all) {
  const map = await open(document(road({ inner: `<objects>${objects}</objects>${signals(...all)}` })));
  const mesh = map.buildMesh();
  const of = ({ key }) => ({
    area: triangles(mesh, 'marks').reduce((sum, face) => sum + (face[0].key === key ? turn(...face) / 2 : 0), 0),
    points: vertices(mesh, 'marks').filter((point) => point.key === key),
    stencils: instances(mesh).filter((instance) => instance.key === key && instance.shape === 'stencil'),
  });
  return { map, objects: map.objects.map(of), signals: map.signals.map(of) };
}

const isDrawn = ({ area, stencils }) => area > 0 || stencils.length > 0;

describe('a signal and an outline of the same paint', () => {
  test.each([
    ['an arrow', mark('a', arrowAt(20, -2)), painted(297, 22.5, -2), 1.4],
    ['a stop line', mark('a', box(20, -4, 0.5, 4)), painted(294, 20.2, -2), 2],
    ['a crosswalk, in stripes', mark('a', box(20, -3.5, 3, 7)), painted(293, 21.5, 0), 10.5],
    [
      'a crosswalk with an outline for each bar',
      mark('a', ...[-3, -2, -1, 0, 1].map((t) => box(20, t, 3, 0.5))),
      painted(293, 21.5, 0),
      7.5,
    ],
  ])('%s is drawn once, whatever its name', async (_, object, twin, area) => {
    const { map, objects, signals: own } = await drawn(object, twin);
    expect([objects[0].area, isDrawn(own[0])]).toEqual([expect.closeTo(area, 3), false]);
    expect(map.signals[0].lanes.length).toBeGreaterThan(0);
  });

  test.each([
    ['an arrow in the next lane', mark('arrowStraight', arrowAt(20, 2)), painted(297, 22.5, -2)],
    ['an arrow on a line along the lane', mark('a', box(20, -2, 6, 0.15)), painted(297, 22.5, -2)],
    ['a stop line at the tip of an arrow', mark('a', arrowAt(20, -2)), painted(294, 25.2, -2)],
    ['a crosswalk at a stop line', mark('a', box(20, -4, 0.5, 4)), painted(293, 20.6, -2)],
    ['a stop line at a crosswalk', mark('crosswalk', box(20, -4, 3, 8)), painted(294, 19.7, -2)],
  ])('%s is no twin', async (_, object, other) => {
    const { objects, signals: own } = await drawn(object, other);
    expect([objects[0], own[0]].map(isDrawn)).toEqual([true, true]);
  });

  test('the stripes of two crosswalks side by side run with the road, and line up', async () => {
    const { objects } = await drawn(mark('zebra', box(20, -2.3, 5, 4)) + mark('crossWalk', box(25, -2.7, 3, 4.5)));
    const [first, second] = objects.map(({ points }) => [...new Set(points.map(({ y }) => y.toFixed(3)))]);
    expect([first, extent(objects[0].points).x]).toEqual([second, [20, 25]]);
  });

  test('the outline alone is the surface to walk on', async () => {
    const { map } = await drawn(mark('a', box(20, -3.5, 3, 7)), painted(293, 21.5, 0));
    const { files } = await exportMap(map, { format: 'recast', layers: ['crosswalks'] });
    const xs = Array.from(text(files[0]).matchAll(/^v (\S+)/gm), ([, x]) => Number(x));
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([20, 23]);
  });
});

test('an outline that bounds a word shows the word to its lane, also in exports', async () => {
  const { map, objects } = await drawn(
    mark('BUS', box(20, -3, 4, 2)) + mark('30', box(40, 1, 4, 2)) + mark('AREA', box(60, 1, 4, 2)),
  );
  expect(objects.map(({ area, stencils }) => [area, stencils.map(({ x, heading }) => [x, Math.cos(heading)])])).toEqual(
    [
      [0, [[22, 1]]],
      [0, [[42, -1]]],
      [8, []],
    ],
  );
  const { files } = await exportMap(map, { format: 'recast', layers: ['marks'] });
  const xs = Array.from(text(files[0]).matchAll(/^v (\S+)/gm), ([, x]) => Number(x));
  expect(xs.filter((x) => x > 20 && x < 24).length).toBeGreaterThan(100);
});

describe('paint lies on top', () => {
  const level = (height) => `<elevationProfile>${cubic('elevation', height)}</elevationProfile>`;
  const line = '<roadMark sOffset="0" type="solid" width="0.15"/>';
  const paint =
    `<objects>${mark('arrow', arrowAt(44, -2))}${mark('crosswalk', box(52, -3.5, 4, 7))}${mark('area', box(44, 0.5, 4, 3))}</objects>` +
    signals(painted(294, 49, -2));

  /** Gives the greatest depth of paint under the lanes, and its greatest height above them, a little way from any step. */
  async function strays(...roads) {
    const mesh = (await open(document(...roads, '<junction id="9"/>'))).buildMesh();
    const lanes = triangles(mesh, 'lanes');
    const gaps = triangles(mesh, 'marks')
      .flatMap((face) =>
        [
          [1, 1, 1],
          [4, 1, 1],
          [1, 4, 1],
          [1, 1, 4],
        ].map((weights) => {
          const mean = (axis) =>
            face.reduce((sum, point, i) => sum + weights[i] * point[axis], 0) / (weights[0] + weights[1] + weights[2]);
          return { x: mean('x'), y: mean('y'), z: mean('z') };
        }),
      )
      .filter(({ x }) => Math.abs(Math.abs(x - 50) - 4) > 0.3)
      .map((point) => point.z - Math.max(...heightsAt(lanes, point).filter((z) => z < 2)));
    expect(gaps.length).toBeGreaterThan(80);
    return [-Math.min(...gaps), Math.max(...gaps)];
  }

  test.each([
    ['a higher road that crosses its own in a junction', 1.1],
    ['its own road, where another passes under it', 0.9],
    ['its own road, under a bridge', 6],
  ])('of %s', async (_, height) => {
    const own = road({ junction: 9, inner: level(1) + paint, lanes: section({ centre: line }) });
    const other = road({ id: 2, junction: 9, x: 50, y: -50, hdg: Math.PI / 2, inner: level(height) });
    for (const stray of await strays(own, other)) expect(stray).toBeLessThan(0.015);
  });

  test('of a crowned road', async () => {
    const crown = `<lateralProfile><shape s="0" t="-8" a="0" b="0.1" c="-0.00625" d="0"/></lateralProfile>`;
    const lanes = section({ left: [lane(1), lane(2)], right: [lane(-1), lane(-2)] });
    const wide = `<objects>${mark('area', box(20, -6, 3, 12))}</objects>${signals(painted(293, 30, 0))}`;
    for (const stray of await strays(road({ inner: crown + wide, lanes }))) expect(stray).toBeLessThan(0.025);
  });
});
