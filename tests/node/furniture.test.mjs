import { describe, expect, test } from 'vitest';
import { cubic, document, fixture, lane, near, open, road, section } from '../support/maps.mjs';
import { extent, instances, triangles, turn, vertices } from '../support/meshes.mjs';

/** Everything that is listed and drawn for the signal or object with this id. */
async function drawn(id, source = fixture('furniture')) {
  const map = await open(source);
  const item = [...map.signals, ...map.objects].find((candidate) => candidate.id === id);
  const mesh = map.buildMesh();
  const own = (list) => list.filter(({ key }) => key === item.key);
  const shapes = (shape) => own(instances(mesh)).filter((instance) => instance.shape === shape);
  return {
    map,
    item,
    shapes,
    body: own(vertices(mesh, 'objects')),
    paint: own(vertices(mesh, 'marks')),
    faces: triangles(mesh, 'objects').filter(([{ key }]) => key === item.key),
  };
}

describe('objects', () => {
  test('boxes and cylinders are instances', async () => {
    const box = await drawn('box');
    expect(box.shapes('box')).toMatchObject([
      near({ x: 10, y: 12, z: 0.5, length: 4, width: 2, height: 3, heading: Math.PI / 2 }),
    ]);
    expect(box.item).toMatchObject({
      type: 'obstacle',
      radius: null,
      position: { x: 10, y: 12, z: 0.5 },
      references: [{ s: 95, orientation: '-' }],
    });
    expect((await drawn('drum')).shapes('cylinder')).toMatchObject([near({ width: 2, height: 2 })]);
    expect((await drawn('tree')).shapes('crown')).toMatchObject([near({ x: 30, width: 4, z: 2.4, height: 5.6 }, 4)]);
  });

  test('a repeat includes both ends, and blends its values', async () => {
    const expected = [0, 1, 2, 3, 4].map((i) => near({ x: 10 + 10 * i, y: -11 - i / 2, height: 1 + i / 4 }));
    expect((await drawn('posts')).shapes('cylinder')).toMatchObject(expected);
  });

  test('a repeat without distance is one body, whose faces look out', async () => {
    const { body } = await drawn('wall');
    expect(extent(body)).toEqual({ x: [0, 60], y: [-15.2, -14.8], z: [0, 1] });
    for (const { x, y, z, normal } of body)
      expect((x - 30) * normal[0] + (y + 15) * normal[1] + (z - 0.5) * normal[2]).toBeGreaterThan(0);
  });

  test('both kinds of outline are extruded, concave and curved ones too', async () => {
    const house = await drawn('house');
    expect(extent(house.body)).toEqual({ x: [40, 48], y: [20, 28], z: [0, 6] });
    expect(house.faces.reduce((area, corners) => area + turn(...corners) / 2, 0)).toBeCloseTo(48, 4);
    expect(extent((await drawn('shed')).body)).toEqual({ x: [60, 64], y: [20, 23], z: [1, 3] });
    for (const { x, y } of (await drawn('round')).body) expect(Math.hypot(x - 80, y - 20)).toBeCloseTo(3, 4);
  });

  test('markings follow a side or corners, and a bare crosswalk gets stripes', async () => {
    expect(extent((await drawn('bay')).paint)).toEqual({ x: [67.5, 72.5], y: [-11.8, -11.7], z: [0, 0] });
    const { paint } = await drawn('dashes');
    expect(extent(paint)).toMatchObject({ x: [91.95, 92.05], y: [-7, 3] });
    expect(paint[0].dashes).toEqual([0.5, expect.closeTo(0.7, 5)]);
    expect((await drawn('zebra')).paint).toHaveLength(12 * 4);
    expect((await drawn('arrow')).shapes('stencil')).toMatchObject([near({ x: 65, y: -2, length: 4, heading: 0 })]);
  });

  test('bridges and tunnels span their stretch of road', async () => {
    const [tunnel, bridge] = [await drawn('underpass'), await drawn('span')];
    expect(tunnel.item).toMatchObject({ type: 'tunnel', subtype: 'standard', length: 8 });
    expect(extent(tunnel.body).z[1]).toBeGreaterThan(5);
    expect(extent(bridge.body)).toMatchObject({ x: [94, 100], y: [-10.3, 6.3] });
  });

  test("a bridge's deck stays under a road that lies lower than its edges", async () => {
    const pavement = (id) => lane(id, { type: 'sidewalk', inner: '<height sOffset="0" inner="0.5" outer="0.5"/>' });
    const lanes = section({ left: [lane(1), pavement(2)], right: [lane(-1), pavement(-2)] });
    const { body } = await drawn(
      'b',
      document(road({ lanes, inner: '<objects><bridge id="b" s="10" length="20"/></objects>' })),
    );
    // All but the parapets' tops.
    expect(extent(body.filter(({ z }) => z < 1)).z[1]).toBeCloseTo(-0.2, 3);
  });

  test('zOffset counts from the reference line, not from the banked surface', async () => {
    const inner = `<lateralProfile>${cubic('superelevation', 0.2)}</lateralProfile><objects><object id="a" s="5" t="10" zOffset="1"/></objects>`;
    expect((await drawn('a', document(road({ inner })))).item.position).toEqual(
      near({ x: 5, y: 10 * Math.cos(0.2), z: 1 }),
    );
  });
});

describe('signals', () => {
  test.each([
    ['limit', 'speedLimit', { x: 20, y: -9, z: 2, heading: Math.PI }],
    ['stop', 'stop', { x: 30, y: 5, z: 2, heading: 0 }],
    ['yield', 'giveWay', { heading: 0.25 }],
    ['odd', 'other', { x: 52, y: -9.5, z: 2.5, heading: 3 }],
  ])('%s faces its traffic, on a pole', async (id, kind, plate) => {
    const { item, shapes } = await drawn(id);
    expect(item).toMatchObject(near({ kind, heading: plate.heading }));
    expect(shapes('plate')).toMatchObject([near(plate, 5)]);
    expect(shapes('cylinder')).toMatchObject([{ z: 0 }]);
  });

  test('a light at ground level hangs over the road, from a pole beside it', async () => {
    const { item, shapes } = await drawn('light');
    expect(item.position.z).toBe(0);
    expect(shapes('plate')).toMatchObject([near({ x: 78, y: -3, z: 5 })]);
    expect(shapes('cylinder').find(({ z }) => z === 0).y).toBeLessThan(-8.5);
  });

  test('a stop line spans the lanes that it governs', async () => {
    expect(extent((await drawn('line')).paint)).toMatchObject({ x: [75.8, 76.2], y: [-8, 0] });
  });

  test('validity, references and controllers are listed', async () => {
    const { map, item } = await drawn('light');
    expect(item).toMatchObject({
      kind: 'trafficLight',
      dynamic: true,
      validity: [{ fromLane: 0, toLane: 0 }],
      references: [{ road: '1', s: 76, validity: [{ fromLane: -2, toLane: -1 }] }],
      lanes: [-2, -1].map((id) => map.laneKey({ road: '1', lane: id, s: 76 })),
      links: [{ elementType: 'signal', id: 'line', type: 'stopline' }],
      dependencies: [{ id: 'odd', type: 'plate' }],
      controllers: ['phase'],
    });
    expect(map.controllers).toEqual([
      { id: 'phase', name: 'Main', sequence: 1, signals: ['light'], signalTypes: [''] },
    ]);
  });

  test.each([
    ['type="274" subtype="57"', 70],
    ['type="274" subtype="120"', 120],
    ['type="274" value="50" unit="mph"', 80.467],
    ['type="R2-1" value="25" country="US"', 40.234],
    ['type="c" subtype="31" value="9" country="SE"', 90],
  ])('the speed sign %s', async (attributes, kmh) => {
    const map = await open(document(road({ inner: `<signals><signal id="1" s="1" t="5" ${attributes}/></signals>` })));
    expect(map.signals[0].speedLimit * 3.6).toBeCloseTo(kmh, 2);
  });
});

test('a reference that names only oncoming lanes governs them; one that names both sides keeps its direction', async () => {
  const signal = (id) =>
    `<signal id="${id}" s="50" t="-5" orientation="+" dynamic="yes" type="1000001"><validity fromLane="0" toLane="0"/></signal>`;
  const reference = (id, from, to) =>
    `<signalReference id="${id}" s="60" t="0" orientation="+"><validity fromLane="${from}" toLane="${to}"/></signalReference>`;
  const map = await open(
    document(
      road({ inner: `<signals>${signal('a')}${signal('b')}${reference('a', 1, 1)}${reference('b', -1, 1)}</signals>` }),
    ),
  );
  expect(map.signals.map(({ key }) => map.signalStops(key).map((stop) => stop.lane))).toEqual([[1], [-1]]);
});
