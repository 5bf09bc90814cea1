import { exportMap } from 'laneway/export';
import { buildNavMesh, importNavMesh, readObj } from 'laneway/nav';
import { importNavMesh as theirImport, init, NavMeshQuery } from 'recast-navigation';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { workspace } from '../support/command.mjs';
import { document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';
import { instances } from '../support/meshes.mjs';

const at = (x, y, z = 0) => ({ x, y, z });
const floor = (width, depth, z = 0, first = 0) => ({
  positions: Float32Array.of(
    -width / 2,
    -depth / 2,
    z,
    width / 2,
    -depth / 2,
    z,
    width / 2,
    depth / 2,
    z,
    -width / 2,
    depth / 2,
    z,
  ),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3).map((index) => first + index),
});
const pointsOf = ({ points }) =>
  Array.from({ length: points.length / 3 }, (_, i) => at(...points.subarray(3 * i, 3 * i + 3)));
/** Every 20 cm. */
const along = (path) =>
  pointsOf(path).flatMap((to, i, all) => {
    const from = all[i - 1] ?? to;
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 0.2);
    return Array.from({ length: steps }, (_, j) =>
      at(...['x', 'y', 'z'].map((axis) => from[axis] + ((to[axis] - from[axis]) * j) / steps)),
    );
  });
const PAVED = section({
  left: [lane(1), lane(2, { type: 'sidewalk' })],
  right: [lane(-1), lane(-2, { type: 'sidewalk' })],
});
const street = (inner, place) => document(road({ lanes: PAVED, inner, ...place }));
const crosswalk = (width) =>
  `<objects><object id="1" type="crosswalk" s="70" t="0" length="4" width="${width}"/></objects>`;

test.each([
  ['solo', 'watershed'],
  ['solo', 'monotone'],
  ['solo', 'layers'],
  ['tiled', 'watershed'],
  ['tiled', 'monotone'],
  ['tiled', 'layers'],
  ['dynamic', 'layers'],
])('a %s mesh by %s finds the crosswalk, also in UTM', async (mode, partition) => {
  const [x, y] = [512_345.5, 5_412_345.5];
  const mesh = await buildNavMesh(await open(street(crosswalk(6.6), { x, y })), {
    mode,
    partition,
    carriageway: 'forbidden',
  });
  const path = mesh.findPath(at(x + 10, y - 6), at(x + 10, y + 6));
  expect([path.complete, pointsOf(path).at(-1)]).toEqual([
    true,
    { x: expect.closeTo(x + 10, 3), y: expect.closeTo(y + 6, 3), z: expect.closeTo(0, 0) },
  ]);
  expect(along(path).filter((point) => Math.abs(point.y - y) < 4 && Math.abs(point.x - x - 70) > 2)).toEqual([]);
  expect(mesh.report).toMatchObject({
    polygons: expect.toSatisfy((count) => count > 4),
    times: { rasterize: expect.any(Number) },
    warnings: [],
  });
  const again = await importNavMesh(mesh.save());
  expect([
    again.mode,
    again.findPath(at(x + 10, y - 6), at(x + 10, y + 6)),
    Buffer.compare(again.save(), mesh.save()),
  ]).toEqual([mode, path, 0]);
});

test('a crosswalk over a metre short does not connect, and a costly road is crossed where that pays', async () => {
  const map = await open(street(crosswalk(5.5)));
  const path = (await buildNavMesh(map, { carriageway: 'forbidden' })).findPath(at(10, -6), at(10, 6));
  expect([path.complete, pointsOf(path).at(-1).y < -4]).toEqual([false, true]);
  const costly = await buildNavMesh(await open(street(crosswalk(8))));
  expect(costly.findPath(at(5, -6), at(5, 6)).length).toBeLessThan(20);
  expect(Math.max(...pointsOf(costly.findPath(at(55, -6), at(55, 6))).map(({ x }) => x))).toBeGreaterThan(67.5);
});

test('nearest points, random points and rays', async () => {
  const mesh = await buildNavMesh(await open(street(crosswalk(8))), { carriageway: 'forbidden' });
  expect(mesh.nearestPoint(at(20, 30))).toMatchObject({
    x: expect.closeTo(20, 1),
    y: expect.closeTo(7.5, 0),
    area: 'pavement',
  });
  expect([mesh.nearestPoint(at(20, 30), { maxDistance: 20 }), mesh.randomPoint({ areas: ['road'] })]).toEqual([
    null,
    null,
  ]);
  const random = seeded(1);
  const points = Array.from({ length: 2000 }, () => mesh.randomPoint({ random }));
  expect(points.filter(({ x }) => x < 50).length / 2000).toBeCloseTo(0.48, 1);
  expect(points.filter(({ area, x, y }) => (area === 'crosswalk' ? Math.abs(x - 70) > 2 : Math.abs(y) < 3.7))).toEqual(
    [],
  );
  expect(mesh.raycast(at(20, 6), at(20, -6))).toMatchObject({
    distance: expect.closeTo(1.7, 0),
    normal: { y: expect.closeTo(1, 1) },
  });
  expect([
    mesh.raycast(at(20, 6), at(90, 6)),
    mesh.findPath(at(20, 6), at(20, 900)).complete,
    mesh.findPath(at(20, 900), at(20, 6)).points.length,
  ]).toEqual([null, false, 0]);
  mesh.dispose();
  expect(() => mesh.findPath(at(0, 0), at(1, 1))).toThrow('disposed');
});

test.each([
  { shape: 'box', center: at(0, 0), size: at(6, 6, 2), heading: 0.5 },
  { shape: 'cylinder', center: at(0, 0), radius: 3, height: 2 },
  { shape: 'convex', points: [at(-3, -3), at(3, -3), at(3, 3), at(-3, 3)], bottom: -1, top: 1 },
])('a marked $shape is avoided by its cost, which a file keeps', async (volume) => {
  const nearest = async (cost) => {
    const mesh = await importNavMesh(
      (await buildNavMesh(floor(30, 30), { mode: 'solo', areas: [{ ...volume, cost }] })).save(),
    );
    return [
      Math.min(...along(mesh.findPath(at(-12, 0), at(12, 0))).map(({ x, y }) => Math.hypot(x, y))) > 2.7,
      mesh.nearestPoint(at(0, 0)).area,
    ];
  };
  expect([await nearest(0.5), await nearest(20), await nearest(Infinity)]).toEqual([
    [false, 'other'],
    [true, 'other'],
    [true, 'pavement'],
  ]);
});

describe('obstacles', () => {
  /** The corners and middles of the mesh's triangles that lie in an obstacle. */
  function leaks(mesh, isInside) {
    const [corners, found] = [mesh.geometry().triangles.pavement, []];
    for (let i = 0; i < corners.length; i += 9) {
      for (const [a, b] of [
        [1, 0],
        [0, 1],
        [0, 0],
        [0.5, 0.5],
        [0.5, 0],
        [0, 0.5],
        [0.33, 0.33],
      ]) {
        const point = at(
          ...[0, 1, 2].map(
            (axis) => a * corners[i + axis] + b * corners[i + 3 + axis] + (1 - a - b) * corners[i + 6 + axis],
          ),
        );
        if (isInside(point)) found.push(point);
      }
    }
    return found;
  }

  test.each([
    [10, 4.8],
    [30, 4.8],
    [30, 9.6],
    [30, 19.2],
  ])('100 boxes of %i m, on tiles of %f m, leave no leak', async (length, tileSize) => {
    const mesh = await buildNavMesh(floor(60, 60), { tileSize, cellSize: tileSize < 10 ? 0.3 : 0.15 });
    const [random, free] = [seeded(length), mesh.findPath(at(-25, -20), at(25, 20))];
    for (let round = 0; round < 100; round++) {
      const [center, heading, width] = [
        at(20 * random() - 10, 20 * random() - 10, 1),
        7 * random(),
        round % 2 ? 6.5 : 0.02,
      ];
      const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
      const id = mesh.addObstacle({ shape: 'box', center, size: at(length, width, 2), heading });
      const isInside = ({ x, y }) =>
        Math.abs((x - center.x) * cos + (y - center.y) * sin) < length / 2 &&
        Math.abs((y - center.y) * cos - (x - center.x) * sin) < width / 2;
      expect(leaks(mesh, isInside)).toEqual([]);
      for (let share = -0.49; share < 0.5; share += 0.07) {
        const [from, to] = [-5, 5].map((side) =>
          at(center.x + share * length * cos - side * sin, center.y + share * length * sin + side * cos),
        );
        expect(mesh.raycast(from, to)?.distance).toBeLessThan(5 - width / 2);
      }
      mesh.removeObstacle(id);
    }
    expect([mesh.findPath(at(-25, -20), at(25, 20)).length, mesh.obstacles.size]).toEqual([
      expect.closeTo(free.length, 3),
      0,
    ]);
  });

  test('64 cylinders at once all block, and removing them restores the path', async () => {
    const mesh = await buildNavMesh(floor(64, 64), { tileSize: 4.8 });
    const free = mesh.findPath(at(-30, 0), at(30, 0));
    const centres = Array.from({ length: 64 }, (_, i) => at(0.2 * (i % 3), i - 31.5, 1));
    const ids = centres.map((center) => mesh.addObstacle({ shape: 'cylinder', center, radius: 0.6, height: 2 }));
    expect(leaks(mesh, ({ x, y }) => centres.some((centre) => Math.hypot(x - centre.x, y - centre.y) < 0.6))).toEqual(
      [],
    );
    expect([free.complete, mesh.findPath(at(-30, 0), at(30, 0)).complete]).toEqual([true, false]);
    expect((await importNavMesh(mesh.save())).findPath(at(-30, 0), at(30, 0)).complete).toBe(false);
    for (const id of ids) mesh.removeObstacle(id);
    expect(mesh.findPath(at(-30, 0), at(30, 0))).toEqual(free);
    expect(() => mesh.removeObstacle(ids[0])).toThrow('no obstacle');
  });

  test('one blocks each floor that it reaches, whole tiles too, and no other', async () => {
    const floors = [0, 4, 8, 12].map((z, i) => floor(40, 40, z, 4 * i));
    const mesh = await buildNavMesh({
      positions: Float32Array.from(floors.flatMap(({ positions }) => [...positions])),
      indices: Uint32Array.from(floors.flatMap(({ indices }) => [...indices])),
    });
    mesh.addObstacle({ shape: 'box', center: at(0, 0, 7), size: at(25, 100, 4), heading: 0.1 });
    expect([0, 4, 8, 12].map((z) => mesh.findPath(at(-18, 0, z), at(18, 0, z)).complete)).toEqual([
      true,
      false,
      false,
      true,
    ]);
    expect(leaks(mesh, ({ x, z }) => Math.abs(x) < 10 && Math.abs(z - 6) < 3)).toEqual([]);
    await expect(
      buildNavMesh(floor(9, 9), { mode: 'solo' }).then((solo) => solo.addObstacle({})),
    ).rejects.toMatchObject({ code: 'not-dynamic' });
  });
});

test("solid objects block, on the sample town's pavements and in their own insides", async () => {
  const shed =
    '<outline closed="true">' +
    [
      [20, 4.5],
      [30, 4.5],
      [30, 7.5],
      [20, 7.5],
    ]
      .map(([s, t]) => `<cornerRoad s="${s}" t="${t}" dz="0" height="3"/>`)
      .join('') +
    '</outline>';
  const inner = `<objects><object id="1" type="building" s="25" t="6">${shed}</object><object id="2" type="obstacle" s="50" t="0" length="6" width="6" height="2.5"/></objects>`;
  const hollow = await buildNavMesh(await open(street(inner)));
  expect([at(25, 6), at(50, 0)].map((point) => hollow.nearestPoint(point, { maxDistance: 1.4 }))).toEqual([null, null]);

  const map = await open(sampleTown());
  const mesh = await buildNavMesh(map, { mode: 'tiled' });
  const standing = instances(map.buildMesh()).filter(
    ({ shape, z, height }) => /box|cylinder/.test(shape) && Math.abs(z) < 0.2 && height > 1,
  );
  expect(standing.filter(({ x, y }) => mesh.nearestPoint(at(x, y, 0.15), { maxDistance: 0.15 }))).toEqual([]);
  expect([standing.length > 20, standing.some((foot) => map.locate(foot, { types: ['sidewalk'] }))]).toEqual([
    true,
    true,
  ]);
});

const townWithoutCrosswalks = () =>
  sampleTown()
    .replaceAll('"crosswalk"', '"patch"')
    .replaceAll(/name="[^"]*rosswalk[^"]*"/g, '');

test('junctions alone are nothing to walk on', async () => {
  const map = await open(
    townWithoutCrosswalks().replaceAll('"sidewalk"', '"shoulder"').replaceAll('"trafficIsland"', '"patch"'),
  );
  await expect(buildNavMesh(map, { carriageway: 'forbidden' })).rejects.toThrow(/no pavement or crosswalk/);
});

test('a map without crosswalks stays connected across its junctions', async () => {
  const map = await open(townWithoutCrosswalks());
  const [mesh, random] = [await buildNavMesh(map, { carriageway: 'forbidden' }), seeded(2)];
  const ends = Array.from({ length: 60 }, () => mesh.randomPoint({ areas: ['pavement'], random }));
  expect([
    mesh.randomPoint({ areas: ['crosswalk'] }),
    ends.filter((end) => !mesh.findPath(ends[0], end).complete),
  ]).toEqual([null, []]);
  expect(mesh.nearestPoint(map.lanePoint({ road: '2', lane: -1, s: 44 }), { maxDistance: 1 })).toBeNull();
});

test.runIf(hasRealMaps)("Town10HD's seven pavements connect, by crosswalks alone", async () => {
  const map = await open(new URL('carla/Town10HD.xodr', realMaps));
  const mesh = await buildNavMesh(map, { carriageway: 'forbidden' });
  const cut = await buildNavMesh(
    readObj((await exportMap(map, { format: 'recast', layers: ['lanes'] })).files[0].bytes),
    { carriageway: 'forbidden' },
  );
  const [random, islands] = [seeded(3), []];
  for (let i = 0; i < 300; i++) {
    const point = cut.randomPoint({ random });
    if (!islands.some((other) => cut.findPath(other, point).complete)) islands.push(point);
  }
  expect(islands.length).toBe(7);
  const crossings = map.objects.filter(({ type }) => type === 'crosswalk');
  const isOnCrossing = ({ x, y }) =>
    crossings.some(({ position, heading, length, width }) => {
      const [dx, dy, cos, sin] = [x - position.x, y - position.y, Math.cos(heading), Math.sin(heading)];
      return Math.abs(dx * cos + dy * sin) < length / 2 + 1.2 && Math.abs(dy * cos - dx * sin) < width / 2 + 1.2;
    });
  for (const path of islands.flatMap((from) => islands.map((to) => mesh.findPath(from, to))))
    expect([
      path.complete,
      along(path).filter((point) => !map.locate(point, { types: ['sidewalk'] }) && !isOnCrossing(point)),
    ]).toEqual([true, []]);
});

test.runIf(hasRealMaps)("multi_intersections' kerbs are climbed only by one who can", async () => {
  const map = await open(new URL('esmini/multi_intersections.xodr', realMaps));
  const lanes = map.roadIds
    .map((id) => map.road(id))
    .find(({ junction, length }) => !junction && length > 80)
    .sections[0].keys.map((key) => map.lane(key));
  const [from, to] = ['driving', 'sidewalk'].map((type) =>
    map.lanePoint({ ...lanes.find((each) => each.type === type), s: 40 }),
  );
  const bounds = { min: at(from.x - 15, from.y - 15), max: at(from.x + 15, from.y + 15) };
  const [able, unable] = await Promise.all(
    [0.3, 0.04].map(async (agentClimb) =>
      (await buildNavMesh(map, { mode: 'tiled', bounds, agentClimb, cellHeight: 0.02 })).findPath(from, to),
    ),
  );
  expect([to.z - from.z > 0.1, able.complete, unable.complete, pointsOf(able).at(-1).z]).toEqual([
    true,
    true,
    false,
    expect.closeTo(to.z, 1),
  ]);
});

test.each([
  [{ cellSize: 0 }, /cellSize must be from 0.01/],
  [{ agentSlope: 45 }, /in radians/],
  [{ agentClimb: 2 }, /less than agentHeight/],
  [{ cellHeight: 1 }, /agentHeight must be from 3 to 255 times cellHeight/],
  [{ tileSize: 50 }, /from 8 to 255 times cellSize/],
  [{ verticesPerPolygon: 4.5 }, /whole number/],
  [{ cellsize: 1 }, /option must be one of cellSize/],
  [{ costs: { road: -1 } }, /costs.road must be positive/],
  [{ agentRadius: 5 }, /Nothing is walkable. No surface is wide enough/],
  [{ bounds: { min: at(50, 50), max: at(60, 60) } }, /Nothing is walkable/],
])('%j is refused', async (options, message) => {
  await expect(buildNavMesh(floor(8, 8), options)).rejects.toThrow(message);
});

test('a build says what it cannot do or did not use, reports progress, and can be aborted', async () => {
  await expect(buildNavMesh(await open(document(road())), { carriageway: 'forbidden' })).rejects.toMatchObject({
    code: 'nothing-walkable',
  });
  await expect(buildNavMesh(floor(9000, 9000))).rejects.toMatchObject({ code: 'limit-navigation' });
  expect((await buildNavMesh(floor(8, 8), { partition: 'monotone', edgeMaxLength: 3 })).report.warnings).toEqual([
    'A dynamic mesh does not use edgeMaxLength, partition.',
  ]);
  const control = new AbortController();
  const onProgress = ({ loaded, total }) => loaded === 3 && control.abort(new Error(`of ${total}`));
  await expect(buildNavMesh(floor(38, 38), { signal: control.signal, onProgress })).rejects.toThrow('of 16');
});

describe.each([
  ['tiled', 'TESM', 40],
  ['dynamic', 'TEST', 92],
])('the file of a %s mesh', (mode, magic, headerBytes) => {
  const saved = async () => Buffer.from((await buildNavMesh(floor(20, 20), { mode })).save());

  test("has RecastDemo's layout, which the package's own importer reads", async () => {
    const bytes = await saved();
    let end = headerBytes;
    for (let tile = 0; tile < bytes.readInt32LE(8); tile++) end += 8 + bytes.readInt32LE(end + 4);
    expect([bytes.toString('latin1', 0, 4), bytes.readInt32LE(4), end]).toEqual([magic, 1, bytes.length]);
    await init();
    const { importTileCache } = await import('recast-navigation');
    const { createDefaultTileCacheMeshProcess } = await import('recast-navigation/generators');
    const { navMesh } =
      mode === 'tiled' ? theirImport(bytes) : importTileCache(bytes, createDefaultTileCacheMeshProcess());
    expect(new NavMeshQuery(navMesh).computePath(at(-8, 0, -8), at(8, 0, 8)).path.at(-1)).toMatchObject({ x: 8, z: 8 });
  });

  test('is refused when damaged, or else works', async () => {
    const bytes = await saved();
    const codeOf = (damaged) =>
      importNavMesh(damaged).then(
        (mesh) => mesh.geometry() && mesh.findPath(at(-8, -8), at(8, 8)) && 'read',
        ({ code }) => code,
      );
    const changed = (offset, value) =>
      Buffer.concat([bytes.subarray(0, offset), Buffer.from([value]), bytes.subarray(offset + 1)]);
    const cuts = [0, 3, 11, headerBytes - 1, headerBytes + 9, bytes.length - 1].map((length) =>
      bytes.subarray(0, length),
    );
    for (const damaged of [
      ...cuts,
      Buffer.alloc(100),
      Buffer.concat([bytes, Buffer.alloc(9)]),
      changed(8, 200),
      changed(headerBytes + 4, 1),
      changed(headerBytes + 8, 0),
    ])
      expect(await codeOf(damaged)).toBe('invalid-navmesh');
    expect(await codeOf(changed(4, 2))).toBe('unsupported-navmesh');
    const random = seeded(4);
    for (let i = 0; i < 40; i++)
      expect(await codeOf(changed(12 + Math.floor(random() * 600), Math.floor(random() * 256)))).toBeOneOf([
        'read',
        'invalid-navmesh',
      ]);
  });
});

test("files from the package's own generators are read", async () => {
  await init();
  const [{ exportNavMesh, exportTileCache }, { generateSoloNavMesh, generateTileCache }] = await Promise.all([
    import('recast-navigation'),
    import('recast-navigation/generators'),
  ]);
  const ground = [
    [-20, 0, 20, 20, 0, 20, 20, 0, -20, -20, 0, -20],
    [0, 1, 2, 0, 2, 3],
  ];
  const cached = generateTileCache(...ground, { tileSize: 32 });
  for (const bytes of [
    exportNavMesh(generateSoloNavMesh(...ground).navMesh),
    exportTileCache(cached.navMesh, cached.tileCache),
  ])
    expect((await importNavMesh(bytes)).findPath(at(-15, -15), at(15, 15)).complete).toBe(true);
});

describe('OBJ', () => {
  const ELL =
    'v 0 0 0\nv 900 0 0\nv 900 300 0\nv 300 300 0\nv 300 900 0\nv 0 900 0\nf 2/1 3//1 4 5 \\\n -1 1 # concave\n';

  test('any up axis, scale, encoding and line ending', async () => {
    for (const source of [
      ELL,
      ELL.replaceAll('\n', '\r'),
      Buffer.from(`\uFEFF${ELL.replaceAll('\n', '\r\n')}`, 'utf16le'),
    ]) {
      const path = (await buildNavMesh(readObj(source, { up: 'z', scale: 0.01 }))).findPath(at(8, 1.5), at(1.5, 8));
      expect([path.complete, along(path).filter(({ x, y }) => x > 3 && y > 3)]).toEqual([true, []]);
    }
    await expect(buildNavMesh(readObj(ELL))).rejects.toThrow('Check which axis is up');
  });

  test('our own exports come back to their place, from any frame', async () => {
    const map = await open(street('', { x: 512_345, y: 5_412_345 }));
    for (const frame of ['map', 'y-up', 'unreal']) {
      const mesh = await buildNavMesh(readObj((await exportMap(map, { format: 'obj', frame })).files[1].bytes));
      expect(mesh.findPath(at(512_350, 5_412_350), at(512_440, 5_412_340)).complete).toBe(true);
    }
  });

  test.each([
    ['v 1,5 2 3', /Line 1.*"1,5"/],
    ['v 0 0 0\nf 1 2 3', /Line 2.*not among the 1/],
    ['<OpenDRIVE/>', /no faces/],
  ])('%j is refused', (source, message) => {
    expect(() => readObj(source)).toThrow(message);
  });

  test('the command builds from one, and from a map', async () => {
    const { run, shell } = workspace({
      'a.obj': ELL,
      'a.xodr': street(''),
      'a.json': '{ "up": "z", "scale": 0.01, "mode": "solo" }',
      'bad.json': '{ "cellSize": 0 }',
    });
    expect(JSON.parse((await run('navmesh a.obj -o a.bin --config a.json --json')).out)).toMatchObject({
      layout: 'MSET',
      tiles: 1,
    });
    expect((await run('navmesh a.xodr -o b.tset')).out).toMatch(/^Wrote b.tset: TSET, \d+ polygons[^]*rasterize/);
    expect(await run('navmesh a.xodr -o c.bin --config bad.json')).toMatchObject({
      status: 2,
      err: expect.stringMatching(/^laneway: cellSize must.*\n$/),
    });
    expect((await shell('head -c 4 a.bin; head -c 4 b.tset; ls c.bin')).out).toBe('TESMTEST');
  });
});
