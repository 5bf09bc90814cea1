// The rarer parts of the standard are read, can be asked for, and are drawn.
import { exportMap } from 'laneway/export';
import { describe, expect, test } from 'vitest';
import { cubic, document, fixture, geometry, lane, near, open, road, section, trickle } from '../support/maps.mjs';
import { extent, instances, triangles, turn, vertices } from '../support/meshes.mjs';
import { codesOf } from '../support/signs.mjs';

const standard = () => open(fixture('standard'));
const keyOf = (map, id) => map.objects.find((object) => object.id === id).key;
const area = (faces) => faces.reduce((sum, corners) => sum + turn(...corners) / 2, 0);
const inside = (object) => open(document(road({ inner: `<objects>${object}</objects>` })));

test('all of the fixture is read', async () => {
  const map = await standard();
  expect(map.diagnostics).toEqual([]);
  expect(map.header).toMatchObject({ date: '2024-05-01', mapVersion: '3' });
});

test('an attribute that is not read is reported once for each element', async () => {
  const lanes = section({
    left: [lane(1, { attributes: 'colour="red"' })],
    right: [lane(-1, { attributes: 'colour="red" note="" xml:lang="de"' })],
  });
  const map = await open(document(road({ attributes: 'colour="grey"', lanes })));
  expect(map.diagnostics).toMatchObject([
    { code: 'unread-attribute', severity: 'info', count: 1, message: expect.stringContaining('colour of <road>') },
    { code: 'unread-attribute', count: 2, message: expect.stringContaining('colour of <lane>') },
  ]);
});

describe('roads and junctions', () => {
  test('a road gives its links, types, geometry and rule', async () => {
    const map = await standard();
    expect(map.road('west')).toMatchObject({
      rule: 'RHT',
      predecessor: null,
      successor: { type: 'junction', id: 'j', contactPoint: null },
      types: [{ s: 0, type: 'town', country: 'DE', speedLimit: null }],
      geometry: [{ type: 'line', s: 0, x: -40, y: 0, z: 1, heading: 0, length: 40 }],
    });
    expect(map.road('through').predecessor).toEqual({
      type: 'road',
      id: 'west',
      contactPoint: 'end',
      s: null,
      direction: null,
    });
    const planView =
      geometry({ length: 50, shape: '<spiral curvStart="0" curvEnd="0.01"/>' }) +
      geometry({ s: 50, length: 50, shape: '<paramPoly3 bU="1" cV="0.001" pRange="arcLength"/>' });
    expect((await open(document(road({ planView, attributes: 'rule="LHT"' })))).road('1')).toMatchObject({
      rule: 'LHT',
      geometry: [
        { type: 'spiral', curvatureStart: 0, curvatureEnd: 0.01 },
        { type: 'paramPoly3', u: [0, 1, 0, 0], v: [0, 0, 0.001, 0], parameterEnd: 50 },
      ],
    });
  });

  test('a junction gives its connections and cross paths', async () => {
    const map = await standard();
    expect(map.junction('j')).toMatchObject({
      connections: [
        {
          id: '0',
          incomingRoad: 'west',
          connectingRoad: 'through',
          contactPoint: 'start',
          laneLinks: [{ from: -1, to: -1 }],
        },
      ],
      crossPaths: [
        {
          id: '1',
          road: 'path',
          start: { road: 'through', s: 13, lane: -2, pathLane: -1 },
          end: { road: 'north', lane: 1 },
        },
      ],
      gridSpacing: 8,
      mainRoad: null,
    });
    const [path, driving] = ['path', 'through'].map((id) => map.laneKey({ road: id, lane: -1, s: 1 }));
    expect(map.lane(path).successors.map((key) => map.lane(key).road)).toEqual(['through', 'north']);
    expect(map.junctionConflicts('j')).toMatchObject([
      { kind: 'cross', lanes: [{ key: driving }, { key: path }], yields: driving },
    ]);
  });

  test('its roads lie on its grid, and blend into a road that has a transition', async () => {
    const map = await standard();
    const z = (s, t) => map.roadPoint({ road: 'through', s, t }).z;
    expect([z(8, 0), z(16, 0), z(24, -2)]).toEqual([1.9, 1.5, 1.5].map((value) => expect.closeTo(value, 6)));
    // Half way between nodes, a cubic through four of them weighs the near ones 9/16 and the far ones -1/16.
    expect(z(12, 0)).toBeCloseTo(1.5 + (0.4 * 9) / 16, 9);
    expect(map.lanePoint({ road: 'through', lane: -1, s: 8, offset: -2 }).z).toBeCloseTo(1.5 + (0.6 * 9) / 16, 9);
    expect([z(0, -2), z(0.01, -2)]).toEqual([expect.closeTo(1, 6), expect.closeTo(1, 3)]);
    expect(z(3.99, -2)).toBeCloseTo(z(4.1, -2), 1);
    const key = map.laneKey({ road: 'through', lane: -1, s: 1 });
    for (const corners of triangles(map.buildMesh(), 'lanes').filter(([first]) => first.key === key)) {
      const [x, y, height] = ['x', 'y', 'z'].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 3, 0));
      expect(Math.abs(map.locate({ x, y }, { types: ['driving'] }).z - height)).toBeLessThan(0.01);
    }
  });

  test('all within its boundary is paved', async () => {
    const map = await standard();
    const { boundary } = map.junction('j');
    const corners = Array.from({ length: boundary.length / 3 }, (_, i) => ({
      x: boundary[3 * i],
      y: boundary[3 * i + 1],
      z: 0,
    }));
    expect(extent(corners)).toMatchObject({ x: [0, 24], y: [-6, 6] });
    const paved = triangles(map.buildMesh(), 'ground').filter(
      (face) => turn(...face) > 0 && face.every(({ y }) => y > -1 && y < 5),
    );
    // No lane covers the strip from y = 0 to 4, apart from the cross path.
    expect(area(paved)).toBeGreaterThan(22 * 4);
    expect(extent(paved.flat()).x).toEqual([expect.closeTo(0, 0), expect.closeTo(24, 0)]);
  });

  test('a faulty boundary or grid is reported', async () => {
    const parts =
      '<boundary><segment type="joint" roadId="7" contactPoint="end"/></boundary><elevationGrid sStart="0" gridSpacing="4"><elevation center="1"/></elevationGrid>';
    const map = await open(
      document(road({ junction: 9 }), `<junction id="9">${parts}<priority high="1" low="8"/></junction>`),
    );
    expect(codesOf(map).toSorted()).toEqual(['dangling-reference', 'invalid-junction-area', 'invalid-junction-area']);
    expect(map.junction('9')).toMatchObject({ boundary: null, gridSpacing: null });
  });

  test('switches and stations', async () => {
    const map = await standard();
    expect(map.switches).toEqual([
      {
        id: 'w1',
        name: 'West',
        setting: 'dynamic',
        partner: 'w2',
        position: { x: 20, y: -25, z: 0 },
        mainTrack: { road: 'track', s: 60, direction: '+' },
        sideTrack: { road: 'siding', s: 0, direction: '+' },
      },
    ]);
    expect(map.stations).toMatchObject([
      {
        name: 'Market',
        platforms: [{ id: 'p', road: 'track', sStart: 10, sEnd: 40, side: 'right', position: { x: -15, y: -25 } }],
      },
    ]);
    expect(extent(vertices(map.buildMesh(), 'objects').filter(({ key }) => !key))).toEqual({
      x: [-30, 0],
      y: [-29, -26.5],
      z: [0, 0.3],
    });
  });
});

describe('lanes', () => {
  test('give their material, rules and flags', async () => {
    const map = await standard();
    const at = (id, laneId, s) => map.laneProperties({ road: id, lane: laneId, s });
    expect(at('west', -1, 1)).toMatchObject({
      material: null,
      speedLimitSource: 'road',
      rules: ['car pool', 'no stopping at any time'],
    });
    expect(at('west', -1, 20).material).toEqual({ surface: 'cobbles', friction: 0.6, roughness: null });
    expect([at('west', -2, 1).advisory, at('west', 1, 1).dynamicDirection, at('east', 1, 1).roadWorks]).toEqual([
      'inner',
      true,
      true,
    ]);
  });

  test('give their borders with the marks', async () => {
    const map = await standard();
    const { left, right } = map.laneBorders(map.laneKey({ road: 'west', lane: -1, s: 1 }));
    expect(left).toMatchObject([
      { sStart: 0, sEnd: 25, mark: { type: 'solid solid', width: 0.15 }, lines: [], points: { length: 6 } },
      {
        sStart: 25,
        sEnd: 40,
        mark: { material: 'thermoplastic', height: 0.003 },
        lines: [{ tOffset: 0.15, width: 0.2, rule: 'caution' }, { rule: null }],
      },
    ]);
    expect(right).toMatchObject([{ sStart: 0, sEnd: 40, mark: null, lines: [] }]);
    expect([...left[0].points, ...right[0].points]).toEqual(
      [-40, 0, 1, -15, 0, 1, -40, -4, 1, 0, -4, 1].map((value) => expect.closeTo(value, 5)),
    );
  });

  test('a bent border keeps its tolerance', async () => {
    const map = await open(document(road({ shape: '<arc curvature="0.02"/>' })));
    const [{ points }] = map.laneBorders(1, { tolerance: 0.002 }).right;
    for (let i = 3; i < points.length; i += 3) {
      const radius = Math.hypot((points[i] + points[i - 3]) / 2, (points[i + 1] + points[i - 2]) / 2 - 50);
      expect(Math.abs(radius - 54)).toBeLessThan(0.002);
    }
    expect(points.length / 3).toBeLessThan(200);
  });

  test('a missing link and a contrary travelDir are reported', async () => {
    const backwards = lane(-1, { inner: '<userData><vectorLane travelDir="backward"/><other/></userData>' });
    const map = await open(
      document(road({ lanes: section({ left: [] }) + section({ s: 50, left: [], right: [backwards] }) })),
    );
    expect(codesOf(map).toSorted()).toEqual(['lane-direction', 'missing-link']);
  });
});

describe('layers', () => {
  const link = (name, id, layer) => `<link><${name} id="${id}" ${layer ? `layer="${layer}"` : ''}/></link>`;
  const joined = (name, id, end) =>
    `<link><${name} elementType="road" elementId="${id}" contactPoint="${end}"/></link>`;
  const right = (...all) => section({ left: [], right: all });
  /** Two lanes run on into road 2, whose temporary layer has one lane in the place of the outer one. */
  const xml = (toTemporary) =>
    document(
      road({
        inner: joined('successor', 2, 'start'),
        lanes: right(
          lane(-1, { inner: link('successor', -1) + toTemporary }),
          lane(-2, { inner: link('successor', -2) }),
        ),
      }),
      road({
        id: 2,
        x: 100,
        inner: joined('predecessor', 1, 'end'),
        lanes: right(lane(-1, { inner: link('predecessor', -1) }), lane(-2, { inner: link('predecessor', -2) })),
      }).replace('</road>', `<lanes layer="temporary">${cubic('laneOffset', -4)}${right(lane(-1))}</lanes></road>`),
    );
  const successors = async (source, layer) => {
    const map = await open(source, { layer });
    return [-1, -2].map((id) =>
      map.lane(map.laneKey({ road: '1', lane: id, s: 1 })).successors.map((key) => map.lane(key).lane),
    );
  };

  test('a link holds for the layer that it names', async () => {
    const source = xml(link('successor', -1, 'temporary'));
    expect([await successors(source, 'permanent'), await successors(source, 'temporary')]).toEqual([
      [[-1], [-2]],
      [[-1], []],
    ]);
  });

  test('without such a link, lanes join those that they meet', async () => {
    expect(await successors(xml(''), 'temporary')).toEqual([[], [-1]]);
  });
});

describe('objects', () => {
  test('a gantry is open, and a skeleton replaces the box', async () => {
    const map = await standard();
    const own = (id) => instances(map.buildMesh()).filter(({ key }) => key === keyOf(map, id));
    expect(own('gantry').slice(0, 4)).toMatchObject([
      near({ shape: 'cylinder', y: 6.75, z: 1 }),
      near({ y: -6.75 }),
      near({ z: 6.75 }),
      near({ z: 5.85 }),
    ]);
    for (const { z } of own('gantry').slice(4)) expect(z).toBeGreaterThan(5.8);
    expect(new Set(own('lamp').map(({ shape }) => shape))).toEqual(new Set(['cylinder']));
    expect(map.objectParts(keyOf(map, 'lamp'))).toMatchObject([
      { kind: 'skeleton', closed: false, points: [{ x: -20, y: -7, z: 1, radius: 0.12 }, { z: 7 }, { y: -4, z: 8 }] },
    ]);
  });

  test('only an outline within another is a hole', async () => {
    const map = await standard();
    const key = keyOf(map, 'court');
    expect(map.objectParts(key).map(({ kind }) => kind)).toEqual(['hole', 'outline', 'hole', 'outline']);
    const roof = triangles(map.buildMesh(), 'objects').filter((face) =>
      face.every((corner) => corner.key === key && corner.z > 5.9),
    );
    expect(area(roof)).toBeCloseTo(200 - 24 - 18 + 4, 3);
    expect(Math.min(...roof.map((face) => turn(...face)))).toBeGreaterThanOrEqual(0);
  });

  test('a hole is an inner ring in GeoJSON', async () => {
    const map = await standard();
    const { files } = await exportMap(map, { format: 'geojson', geo: { definition: 'EPSG:32632' } });
    const { features } = JSON.parse(new TextDecoder().decode(files[0].bytes));
    const rings = features
      .filter(({ properties }) => properties.id === 'court')
      .flatMap(({ geometry: { type, coordinates } }) => (type === 'Polygon' ? [coordinates] : coordinates));
    expect(rings.map(({ length }) => length)).toEqual([3, 1]);
  });

  test('a border frames its outline', async () => {
    const map = await standard();
    const key = keyOf(map, 'island');
    expect(map.objectParts(key)).toMatchObject([
      { type: 'grass', closed: true },
      { kind: 'border', type: 'curb', width: 0.3, points: { length: 5 } },
    ]);
    const boxes = instances(map.buildMesh()).filter((instance) => instance.key === key);
    expect(boxes.map(({ x, y }) => [x, y])).toEqual(
      [
        [-9, -11.865],
        [-6.135, -10.5],
        [-9, -9.135],
        [-11.865, -10.5],
      ].map((pair) => pair.map((value) => expect.closeTo(value, 3))),
    );
  });

  test('a bold marking is wider, and one without corners follows its outline', async () => {
    const corners =
      '<cornerLocal u="0" v="0"/><cornerLocal u="4" v="0"/><cornerLocal u="4" v="2"/><cornerLocal u="0" v="2"/>';
    const map = await inside(
      `<object id="1" type="parkingSpace" s="10" t="10"><outline>${corners}<markings><marking weight="bold"/></markings></outline></object>`,
    );
    expect(extent(vertices(map.buildMesh(), 'marks'))).toMatchObject({ x: [9.875, 14.125], y: [9.875, 12.125] });
  });

  test.each([
    ['a box', 'length="60" width="2"', '', 9],
    ['a cylinder', 'radius="25"', '', 0],
    [
      'a skeleton',
      '',
      '<skeleton><polyline><vertexRoad s="0" t="20"/><vertexRoad s="100" t="20"/></polyline></skeleton>',
      10,
    ],
    ['a continuous repeat', 'width="1"', '<repeat s="0" length="100" distance="0"/>', 9.5],
    ['a row', 'length="1" width="1"', '<repeat s="0" length="100" distance="0.02"/>', 9.5],
  ])('spatial queries see the edge of %s', async (_, size, inner, distance) => {
    const map = await inside(`<object id="1" s="50" t="20" height="2" ${size}>${inner}</object>`);
    expect(map.nearestObjects({ x: 67, y: 10 })).toMatchObject([{ distance: expect.closeTo(distance, 3) }]);
    const found = (top, z) => map.withinBox({ min: { x: 66, y: 9, z }, max: { x: 68, y: top } }).objects.length;
    expect([found(10.1 + distance), found(10.1 + distance, 3), distance && found(9.9 + distance)]).toEqual([1, 0, 0]);
  });

  test('a courtyard is not inside its building', async () => {
    const map = await standard();
    const filter = ({ id }) => id === 'court';
    expect([-31, -27].map((x) => map.nearestObjects({ x, y: 15 }, { filter })[0].distance)).toEqual([
      expect.closeTo(2),
      0,
    ]);
  });
});

test('results that name a place give its x, y and z', async () => {
  const map = await standard();
  const here = map.locate({ x: -30, y: -1 });
  expect([here, map.nearestLanes({ x: -30, y: -1 })[0], map.advance(here, 5)[0]]).toMatchObject(
    [-30, -30, -25].map((x) => near({ x, y: -1, z: 1 })),
  );
  expect(
    map.lanesCrossed([
      { x: -30, y: -1 },
      { x: -30, y: -5 },
    ])[0],
  ).toMatchObject({ entryPoint: near({ x: -30, y: -1, z: 1 }), exitPoint: near({ y: -4, z: 1 }) });
});

describe('routes', () => {
  const at = (id, s) => ({ road: '1', lane: id, s });
  const edge = (type) => `<roadMark sOffset="0" type="${type}" laneChange="none"/>`;
  const street = (mark) =>
    open(
      document(
        road({
          length: 300,
          lanes: section({
            left: [lane(1, { type: 'parking' })],
            right: [
              lane(-1, { inner: edge(mark) }),
              lane(-2, { type: 'shoulder', width: cubic('width', 0.6) }),
              lane(-3, { type: 'parking' }),
            ],
          }),
        }),
      ),
    );

  test('pull out of a parking lane at once, and into one at the end', async () => {
    const map = await street('solid');
    expect(map.route(at(-3, 10), at(-1, 290)).steps.find(({ lane: id }) => id === -1).sStart).toBeLessThan(60);
    expect(map.route(at(-1, 10), at(-3, 290)).steps.findLast(({ lane: id }) => id === -1).sEnd).toBeGreaterThan(240);
    expect(map.route(at(-2, 10), at(-1, 290)).length).toBeCloseTo(280, -0.5);
    // On a one-way street, cars park on the left too.
    expect(map.route(at(1, 10), at(-1, 290)).length).toBeCloseTo(280, -0.5);
    expect(map.route(at(1, 290), at(1, 10))).toBe(null);
    expect(map.neighbours(map.laneKey(at(-1, 1))).right.changes).toEqual([]);
  });

  test('do not cross a kerb', async () => {
    expect((await street('curb')).route(at(-3, 10), at(-1, 290))).toBe(null);
  });

  test('take any lane that an access rule opens, and none with road works', async () => {
    const allow = '<access sOffset="0" rule="allow" restriction="bus"/>';
    const map = await open(
      document(
        road({
          lanes: section({
            left: [],
            right: [
              lane(-1, { attributes: 'roadWorks="true"' }),
              lane(-2),
              lane(-3, { type: 'restricted', inner: allow }),
            ],
          }),
        }),
      ),
    );
    const reaches = (id, vehicle) => map.route(at(-2, 10), at(id, 90), { vehicle }) !== null;
    expect([reaches(-3, 'bus'), reaches(-3, 'truck'), reaches(-1, 'bus')]).toEqual([true, false, false]);
  });
});

describe('a comment before the declaration', () => {
  const licence = `<!-- A licence -- with dashes.\n${'Its text goes on. '.repeat(100)}-->\n<!-- More. -->\n`;
  const body = (encoding) =>
    `<?xml version="1.0" encoding="${encoding}"?>\n${document(road({ attributes: 'name="é" colour="red"' }))}`;

  test('is read with a warning, in chunks of any size, and lines still count', async () => {
    const map = await open(trickle(Buffer.from(licence + body('UTF-8')), 3));
    expect(map.diagnostics).toMatchObject([
      { code: 'misplaced-declaration', line: 4 },
      { code: 'unread-attribute', line: 6 },
    ]);
  });

  test('does not hide the encoding', async () => {
    const map = await open(Buffer.from(licence + body('ISO-8859-5'), 'latin1'));
    expect(map.road('1').name).toBe('щ');
  });
});
