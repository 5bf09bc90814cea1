import { describe, expect, test } from 'vitest';
import { cubic, document, fixture, lane, near, open, road, section } from '../support/maps.mjs';

const code = (name) => expect.objectContaining({ code: name });
const raised = (height) => `<elevationProfile>${cubic('elevation', height)}</elevationProfile>`;
const crossing = (height) =>
  document(road({ id: 'low' }), road({ id: 'high', x: 50, y: -50, hdg: Math.PI / 2, inner: raised(height) }));

describe('addresses', () => {
  const twoSections = document(
    road({ lanes: section() + section({ s: 40, right: [lane(-1, { width: cubic('width', 3) }), lane(-2)] }) }),
  );

  test('a border belongs to the section that starts there, unless one is named', async () => {
    const map = await open(twoSections);
    expect(map.road('1').sections).toEqual([
      { sStart: 0, sEnd: 40, keys: [1, 2] },
      { sStart: 40, sEnd: 100, keys: [3, 4, 5] },
    ]);
    expect(map.lanePoint({ road: '1', lane: -1, s: 40 }).width).toBe(3);
    expect(map.lanePoint({ road: '1', lane: -1, s: 40, section: 0 })).toMatchObject(near({ x: 40, width: 4 }, 9));
    expect(map.locate({ x: 40, y: -1.6 }).section).toBe(1);
    expect(map.bounds).toEqual({ min: near({ x: 0, y: -7, z: 0 }), max: near({ x: 100, y: 4, z: 0 }) });
  });

  test('what does not exist throws a stable code', async () => {
    const map = await open(twoSections);
    expect(() => map.road('2')).toThrow(code('unknown-road'));
    expect(() => map.road(1)).toThrow(/strings/);
    expect(() => map.junction('1')).toThrow(code('unknown-junction'));
    for (const key of [0, 6, 1.5, NaN]) expect(() => map.lane(key)).toThrow(code('unknown-lane'));
    for (const id of [0, -2, 2 ** 32 - 1])
      expect(() => map.laneKey({ road: '1', lane: id, s: 0 })).toThrow(code('unknown-lane'));
    expect(() => map.laneKey({ road: '1', lane: 1, s: 0, section: 2 })).toThrow(code('unknown-section'));
    expect(() => map.lanePoint({ road: '1', lane: 1, s: 41, section: 0 })).toThrow(code('out-of-range'));
    expect(() => map.roadPoint({ road: '1', s: 100.002, t: 0 })).toThrow(code('out-of-range'));
    expect(map.roadPoint({ road: '1', s: 100.0005, t: 0 }).x).toBeCloseTo(100, 2);
    expect(() => map.lanePoint({ road: '1', lane: 1, s: NaN })).toThrow(code('invalid-argument'));
    expect(() => map.buildMesh({ tolerance: 0 })).toThrow(code('invalid-argument'));
  });

  test('a disposed map throws, and its earlier results stay', async () => {
    const map = await open(twoSections);
    const { tiles } = map.buildMesh();
    map.dispose();
    for (const use of [() => map.road('1'), () => map.locate({ x: 0, y: 0 }), () => map.buildMesh(), () => map.signals])
      expect(use).toThrow(code('disposed'));
    expect(tiles[0].lanes.indices).toHaveLength(30);
  });

  test('the heading is that of travel, along a lane that shifts', async () => {
    const map = await open(document(road({ lanes: cubic('laneOffset', 0, 0.1) + section() })));
    expect(map.lanePoint({ road: '1', lane: -1, s: 10 }).heading).toBeCloseTo(Math.atan(0.1), 9);
    expect(map.lanePoint({ road: '1', lane: 1, s: 10 }).heading).toBeCloseTo(Math.atan(0.1) - Math.PI, 9);
    expect(map.roadPoint({ road: '1', s: 10, t: 2 }).heading).toBe(0);
  });

  test('a map without roads answers with nothing', async () => {
    const map = await open(document());
    expect([map.laneCount, map.locate({ x: 0, y: 0 }, { maxDistance: Infinity }), map.buildMesh().tiles]).toEqual([
      0,
      null,
      [],
    ]);
  });

  test('the header is read whole', async () => {
    const header =
      '<header revMajor="1" revMinor="6" name="N" vendor="V"><geoReference> <![CDATA[+proj=utm]]> </geoReference><offset x="1" y="2" z="3" hdg="0.5"/></header>';
    expect((await open(`<OpenDRIVE>${header}</OpenDRIVE>`)).header).toEqual({
      version: '1.6',
      name: 'N',
      date: '',
      mapVersion: '',
      vendor: 'V',
      geoReference: '+proj=utm',
      offset: { x: 1, y: 2, z: 3, heading: 0.5 },
    });
  });
});

describe('locate', () => {
  test('z chooses the level; without it the hint wins, then the highest lane', async () => {
    const map = await open(crossing(6));
    const spot = { x: 52, y: -2 };
    const hint = map.laneKey({ road: 'low', lane: -1, s: 52 });
    expect(map.locateAll(spot).map((found) => found.road)).toEqual(['high', 'low']);
    expect(map.locate({ ...spot, z: 1.5 }).road).toBe('low');
    expect(map.locate({ ...spot, z: null, heading: NaN }, { hint }).road).toBe('low');
    expect(map.locate({ ...spot, z: 5, heading: 0 }, { hint }).road).toBe('high');
    expect(map.locate({ x: 54.3, y: -2, z: 6 }, { maxDistance: 1 })).toMatchObject(
      near({ road: 'high', distance: 0.3 }),
    );
  });

  test('heading and hint choose between lanes that overlap', async () => {
    const map = await open(crossing(0.02));
    const spot = { x: 52, y: -2, z: 1 };
    expect(map.locate({ ...spot, heading: 0.2 }).road).toBe('low');
    expect(map.locate({ ...spot, heading: 1.4 }).road).toBe('high');
    for (const { key } of map.locateAll(spot)) expect(map.locate(spot, { hint: key }).key).toBe(key);
  });

  test('lateral is the offset as the driver sees it', async () => {
    const map = await open(document(road()));
    expect(map.locate({ x: 10, y: 2.5 })).toEqual(
      near({
        key: 2,
        road: '1',
        section: 0,
        lane: 1,
        s: 10,
        t: 2.5,
        offset: 0.5,
        lateral: -0.5,
        distance: 0,
        x: 10,
        y: 2.5,
        z: 0,
      }),
    );
  });

  test('off the road it finds the nearest lane, by true distance', async () => {
    const map = await open(
      document(
        road({ lanes: section({ right: [lane(-1), lane(-2, { type: 'sidewalk', width: cubic('width', 1, 0.5) })] }) }),
      ),
    );
    const spot = { x: 20, y: -17 };
    expect(map.locate(spot, { maxDistance: 1.7 })).toBeNull();
    expect(map.locate(spot, { maxDistance: 1.8 })).toMatchObject(
      near({ lane: -2, s: 20, t: -17, distance: 2 / Math.hypot(1, 0.5) }),
    );
    expect(map.locate(spot, { maxDistance: Infinity, types: ['driving'] })).toMatchObject(
      near({ lane: -1, distance: 13 }),
    );
    expect(map.locate({ x: -3, y: 8 }, { maxDistance: 1e9 })).toMatchObject(near({ lane: 1, s: 0, distance: 5 }));
    expect(map.locateAll(spot, { maxDistance: 100 }).map((found) => found.lane)).toEqual([-2, -1, 1]);
    expect(map.locateAll(spot, { maxDistance: 100, types: [] })).toEqual([]);
  });

  test('locateAll has no cap', async () => {
    const map = await open(document(...Array.from({ length: 600 }, (_, id) => road({ id }))));
    expect(map.locateAll({ x: 1, y: 1 })).toHaveLength(600);
  });

  test('locateMany marks misses, over several batches', async () => {
    const map = await open(document(road()));
    const xyz = Float64Array.from({ length: 30_000 }, (_, i) => [i / 300, (i - 1) % 2 ? 9 : -1, NaN][i % 3]);
    const { keys, s, t } = map.locateMany(xyz, { types: ['driving'] });
    expect([keys[9000], s[9000], t[9000]]).toEqual([1, expect.closeTo(90, 6), -1]);
    expect([keys[9001], s[9001], t[9001]]).toEqual([0, NaN, NaN]);
    expect(() => map.locateMany(new Float64Array(4))).toThrow(code('invalid-argument'));
  });
});

describe('lane properties', () => {
  test('a sign outranks the lane, which outranks the road', async () => {
    const map = await open(fixture('furniture'));
    const limit = (id, s) => {
      const { speedLimit, speedLimitSource } = map.laneProperties({ road: '1', lane: id, s });
      return `${(speedLimit * 3.6).toFixed(1)} ${speedLimitSource}`;
    };
    expect([limit(-1, 19), limit(-1, 20), limit(-2, 21), limit(-1, 61), limit(-1, 95)]).toEqual([
      '50.0 road',
      '30.0 signal',
      '50.0 road',
      '50.0 road',
      'Infinity road',
    ]);
    expect([limit(1, 5), limit(1, 30)]).toEqual(['50.0 road', '32.2 lane']);
  });

  test('road type, access and marks are those in force at s', async () => {
    const map = await open(fixture('furniture'));
    const at = (id, s) => map.laneProperties({ road: '1', lane: id, s });
    expect(at(-2, 10)).toMatchObject({
      roadType: 'town',
      country: 'DE',
      rightMark: null,
      access: [
        { rule: 'allow', restriction: 'bus' },
        { rule: 'allow', restriction: 'taxi' },
      ],
    });
    expect(at(-2, 95)).toMatchObject({ roadType: 'motorway', access: [{ rule: 'deny', restriction: 'truck' }] });
    expect(at(-1, 10).rightMark).toEqual({
      type: 'broken',
      color: 'white',
      height: null,
      material: null,
      weight: 'standard',
      width: 0.15,
      laneChange: 'both',
    });
    expect(at(-1, 10).leftMark).toEqual(at(1, 10).rightMark);
    expect(at(1, 10).rightMark).toMatchObject({ color: 'yellow', width: null, laneChange: 'none' });
  });
});
