import { LanewayError } from 'laneway';
import { exportLayers, exportMap } from 'laneway/export';
import { createGeoreference } from 'laneway/geo';
import { Box3, Vector3 } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { describe, expect, test } from 'vitest';
import { GLTFStructuralMetadataExtension } from '../../node_modules/3d-tiles-renderer/src/three/plugins/gltf/GLTFStructuralMetadataExtension.js';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, fixture, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { gltfFaults, gltfLoader, readBack, referencePoints, surfacesAt, text } from '../support/read-back.mjs';

const UTM = { definition: 'EPSG:32632' };
const BANKED = `<elevationProfile>${cubic('elevation', 300, 0.03)}</elevationProfile><lateralProfile>${cubic('superelevation', 0.05)}</lateralProfile>`;
const farRoad = () =>
  document(
    road({ x: 512_345.678, y: 5_412_345.678, hdg: 0.3, length: 300, shape: '<arc curvature="0.004"/>', inner: BANKED }),
  );
const CASES = [
  ['glb', undefined, 'y-up'],
  ['glb', 'unreal', 'unreal'],
  ['obj', undefined, 'y-up'],
  ['obj', 'unreal', 'unreal'],
  ['recast', undefined, 'y-up'],
  ['ply', undefined, 'map'],
  ['ply', 'unreal', 'unreal'],
];

function laneCentres(map, count) {
  return Array.from({ length: count }, (_, i) => {
    const { key, road: id, lane: number, section: index, sStart, sEnd } = map.lane(1 + ((7 * i) % map.laneCount));
    return {
      key,
      ...map.lanePoint({ road: id, lane: number, section: index, s: sStart + ((sEnd - sStart) * (i + 0.5)) / count }),
    };
  }).filter(({ width }) => width > 0.2);
}

function expectOn(object, points, place, tolerance, hasKeys) {
  const missed = points.filter(
    (point) =>
      !surfacesAt(object, point, place).some(
        ({ rise, key }) => Math.abs(rise) <= tolerance && (!hasKeys || key === point.key),
      ),
  );
  expect([missed, points.length > 10]).toEqual([[], true]);
}

function isInside([x, y], [ring]) {
  const crossings = ring.slice(1).filter(([bx, by], i) => {
    const [ax, ay] = ring[i];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

describe.each(CASES)('%s in the frame %s', (format, frame, expectedFrame) => {
  const hasKeys = format === 'glb' || format === 'ply';

  test('lanes face up where the map has them, to 2 mm in UTM', async () => {
    const map = await open(farRoad());
    const { files, origin } = await exportMap(map, { format, frame, tolerance: 0.001 });
    expect(origin).toEqual({ x: 512_000, y: 5_412_000, z: 0 });
    expectOn(await readBack(files.at(-1)), laneCentres(map, 40), { origin, frame: expectedFrame }, 0.002, hasKeys);
  });

  test.runIf(hasRealMaps && !frame)("Town05's reference points lie on it", async () => {
    const map = await open(new URL('carla/Town05.xodr', realMaps));
    const { files, origin } = await exportMap(map, { format, layers: ['lanes'] });
    const points = referencePoints('carla/Town05', 60).filter((point) => map.lanePoint(point).width > 0.2);
    expectOn(
      await readBack(files.at(-1)),
      points.map((point) => ({ ...point, key: map.laneKey(point) })),
      { origin, frame: expectedFrame },
      0.011,
      hasKeys,
    );
  });

  test("the user's own mesh is written, with its origin", async () => {
    const positions = Float64Array.of(6e5, 5e6, 1, 6e5 + 9, 5e6, 1.9, 6e5, 5e6 + 9, 1);
    const { files, origin, triangles } = await exportMap(
      { positions, indices: Uint16Array.of(0, 1, 2) },
      { format, frame },
    );
    const hits = surfacesAt(
      await readBack(files.at(-1)),
      { x: 6e5 + 2, y: 5e6 + 2, z: 1.2 },
      { origin, frame: expectedFrame },
    );
    expect([triangles, hits.map(({ rise }) => rise)]).toEqual([1, [expect.closeTo(0, 4)]]);
  });
});

test.each(['furniture', 'marks', 'surfaces', 'town'])('the GLB of %s passes the Khronos validator', async (name) => {
  const map = await open(name === 'town' ? sampleTown() : fixture(name));
  for (const options of [
    {},
    { instancing: false, simplify: { ratio: 0.5 }, layers: ['lanes', 'objects', 'crosswalks'] },
  ])
    expect(await gltfFaults((await exportMap(map, { format: 'glb', ...options })).files[0])).toEqual([]);
});

test('a GLB has named layers and materials, and its instances lie where their written-out copies do', async () => {
  const map = await open(sampleTown());
  const [instanced, plain] = await Promise.all(
    [true, false].map(async (instancing) => readBack((await exportMap(map, { format: 'glb', instancing })).files[0])),
  );
  expect(instanced.children[0].children.map(({ name }) => name).toSorted()).toEqual([
    'ground',
    'lanes',
    'marks',
    'objects',
    'signals',
  ]);
  const driving = instanced.getObjectByName('lanes_driving');
  expect([driving.material.name, Object.keys(driving.geometry.attributes).toSorted()]).toEqual([
    'driving',
    ['_feature_id_0', 'normal', 'position', 'uv'],
  ]);
  expect(instanced.getObjectByName('objects_leaves').count).toBeGreaterThan(50);
  for (const name of ['objects_leaves', 'objects_trunk', 'signals_housing']) {
    const [a, b] = [instanced, plain].map((scene) => new Box3().setFromObject(scene.getObjectByName(name)));
    expect(Math.max(a.min.distanceTo(b.min), a.max.distanceTo(b.max))).toBeLessThan(2);
  }
  const { position } = map.objects.find(({ type }) => type === 'tree');
  const tops = [instanced, plain].map((scene) =>
    Array.from({ length: 15 }, (_, z) =>
      surfacesAt(scene, { x: position.x + 0.3, y: position.y + 0.2, z }, { origin: new Vector3(), frame: 'y-up' }).map(
        ({ rise }) => z + rise,
      ),
    ).flat(),
  );
  expect([tops[0], tops[0].at(-1) > 3]).toEqual([tops[1].map((z) => expect.closeTo(z, 3)), true]);
});

test.each(['glb', '3dtiles'])('each instance in %s leads to its object or signal', async (format) => {
  const map = await open(sampleTown());
  const found = new Set();
  for (const file of (await exportMap(map, { format })).files.filter(({ name }) => name.endsWith('.glb'))) {
    const loader = gltfLoader().register((parser) => new GLTFStructuralMetadataExtension(parser));
    const { scene, parser } = await loader.parseAsync(file.bytes.slice().buffer, '');
    const { nodes, extensionsUsed, extensionsRequired = [] } = parser.json;
    expect(extensionsRequired).not.toContain('EXT_instance_features');
    for (const [index, { extensions }] of nodes.entries()) {
      if (!extensions?.EXT_mesh_gpu_instancing) continue;
      const mesh = await parser.getDependency('node', index);
      const [set] = extensions.EXT_instance_features.featureIds;
      const ids = new Set(mesh.geometry.getAttribute(`_FEATURE_ID_${set.attribute}`).array);
      expect([set.featureCount, extensionsUsed.includes('EXT_instance_features')]).toEqual([ids.size, true]);
      for (const row of ids) {
        const { key, kind, id } = scene.userData.structuralMetadata.getPropertyTableData(set.propertyTable, row);
        expect(map[`${kind}s`].find((each) => each.key === key).id).toBe(id);
        found.add(key);
      }
    }
  }
  const trees = map.objects.filter(({ type }) => type === 'tree');
  expect([trees.filter(({ key }) => !found.has(key)), map.signals.some(({ key }) => found.has(key))]).toEqual([
    [],
    true,
  ]);
});

test('dashes are cut out, and lie just above the lane', async () => {
  const centre =
    '<roadMark sOffset="0" type="custom"><type name="a" width="0.2"><line length="2" space="3" tOffset="0" sOffset="0" width="0.2"/></type></roadMark>';
  const { files, origin, triangles } = await exportMap(await open(document(road({ lanes: section({ centre }) }))), {
    format: 'obj',
    layers: ['marks'],
  });
  const object = await readBack(files[1]);
  const rises = [50.1, 51.9, 52.1, 54.9].map(
    (x) => surfacesAt(object, { x, y: 0.03, z: 0 }, { origin, frame: 'y-up' })[0]?.rise,
  );
  expect([triangles, rises]).toEqual([40, [expect.closeTo(0.01, 4), expect.closeTo(0.01, 4), undefined, undefined]]);
});

test('OBJ has groups and an MTL, and the one for Recast has road, pavement and crosswalk', async () => {
  const map = await open(sampleTown());
  const [library, obj] = (await exportMap(map, { format: 'obj', name: 'my town' })).files;
  expect([
    library.name,
    obj.name,
    text(obj)
      .match(/^(mtllib|g) .*/gm)
      .toSorted(),
  ]).toEqual([
    'my_town.mtl',
    'my town.obj',
    ['g ground', 'g lanes', 'g marks', 'g objects', 'g signals', 'mtllib my_town.mtl'],
  ]);
  const used = (file) => [...new Set(text(file).match(/(?<=^usemtl ).*/gm))].toSorted();
  expect(Object.keys(new MTLLoader().parse(text(library), '').materialsInfo).toSorted()).toEqual(used(obj));
  expect(used((await exportMap(map, { format: 'recast' })).files[0])).toEqual([
    'block',
    'crosswalk',
    'grass',
    'road',
    'sidewalk',
  ]);
});

test('GeoJSON holds lanes, centre lines, signals and objects, on the globe', async () => {
  const map = await open(sampleTown());
  const globe = createGeoreference(map);
  const { features } = JSON.parse(text((await exportMap(map, { format: 'geojson' })).files[0]));
  const inLayer = (name) => features.filter(({ properties }) => properties.layer === name);
  expect(['centerlines', 'signals', 'objects'].map((name) => inLayer(name).length)).toEqual([
    map.laneCount,
    map.signals.length,
    map.objects.length,
  ]);
  for (const point of laneCentres(map, 200)) {
    const { type, coordinates } = inLayer('lanes').find(({ properties }) => properties.key === point.key).geometry;
    const { lon, lat } = globe.toLonLat(point);
    expect((type === 'Polygon' ? [coordinates] : coordinates).some((polygon) => isInside([lon, lat], polygon))).toBe(
      true,
    );
  }
  for (const { geometry } of features.filter((feature) => feature.geometry.type === 'Polygon')) {
    const [ring] = geometry.coordinates;
    expect(
      ring.slice(1).reduce((sum, [x, y], i) => sum + (ring[i][0] - x) * (ring[i][1] + y - 2 * ring[0][1]), 0),
    ).toBeGreaterThan(0);
  }
  const { lon, lat } = globe.toLonLat(map.signals[0].position);
  expect(inLayer('signals')[0].geometry.coordinates.slice(0, 2)).toEqual([
    expect.closeTo(lon, 8),
    expect.closeTo(lat, 8),
  ]);
  expect(inLayer('objects').find(({ properties }) => properties.type === 'crosswalk').geometry.type).toBe('Polygon');
});

test('a lane that has no width for a while is two polygons', async () => {
  const width = [cubic('width', 3, -0.1), cubic('width', 0, 0, 0, 0, 30), cubic('width', 0, 0.1, 0, 0, 70)].join('');
  const map = await open(
    document(road({ x: 5e5, y: 5e6, lanes: section({ left: [], right: [lane(-1, { width })] }) })),
  );
  const [{ geometry }] = JSON.parse(
    text((await exportMap(map, { format: 'geojson', layers: ['lanes'], geo: UTM })).files[0]),
  ).features;
  expect([geometry.type, geometry.coordinates.length]).toEqual(['MultiPolygon', 2]);
});

test('simplifying keeps lane borders and the error', async () => {
  const [positions, keys, indices] = [[], [], []];
  const height = (x, y) => 0.3 * Math.sin(x / 9) * Math.cos(y / 7);
  for (const key of [1, 2]) {
    for (let i = 0; i < 41 * 21; i++) {
      const [x, y, at] = [i % 41, Math.floor(i / 41) + 20 * (key - 1), keys.push(key) - 1];
      positions.push(x, y, height(x, y));
      if (x < 40 && i < 41 * 20) indices.push(at, at + 1, at + 42, at, at + 42, at + 41);
    }
  }
  const mesh = {
    positions: Float32Array.from(positions),
    keys: Uint32Array.from(keys),
    indices: Uint32Array.from(indices),
  };
  expect((await exportMap(mesh, { format: 'ply', simplify: { ratio: 0.2 } })).triangles).toBeOneOf([638, 639, 640]);
  const { files, origin, triangles } = await exportMap(mesh, { format: 'ply', simplify: { error: 0.02 } });
  const object = await readBack(files[0]);
  const { position } = object.geometry.attributes;
  const onBorder = Array.from({ length: position.count }, (_, i) => position.getY(i)).filter((y) => y === 20);
  expect([triangles < 800, onBorder.length]).toEqual([true, 82]);
  const points = Array.from({ length: 39 }, (_, i) => [i + 0.3, 39.4 - i]).map(([x, y]) => ({
    x,
    y,
    z: height(x, y),
    key: y < 20 ? 1 : 2,
  }));
  expectOn(object, points, { origin, frame: 'map' }, 0.05, true);
});

test('names stay inert in every format', async () => {
  const name = '</script>&#10;mtllib /etc/passwd&#10;end_header&#10;&quot;'.replaceAll('<', '&lt;');
  const inner = `<signals><signal id="${name}" name="${name}" s="5" t="6" type="${name}"/></signals>`;
  const map = await open(
    document(road({ id: name, x: 5e5, y: 5e6, inner })).replace('<header', `<header name="${name}"`),
  );
  const [raw] = map.roadIds;
  const mesh = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
    indices: Uint16Array.of(0, 1, 2),
    origin: map.bounds.min,
    layer: raw,
    material: raw,
  };
  for (const source of [map, mesh]) {
    for (const format of ['obj', 'recast', 'ply', 'geojson']) {
      for (const file of (await exportMap(source, { format, name: raw, geo: UTM })).files)
        expect(`${file.name} ${text(file)}`).not.toMatch(/<\/script|^mtllib \/|^end_header\n"/m);
    }
    expect(await gltfFaults((await exportMap(source, { format: 'glb' })).files[0])).toEqual([]);
  }
  expect(
    JSON.parse(text((await exportMap(map, { format: 'geojson', geo: UTM })).files[0])).features[0].properties.road,
  ).toBe(raw);
});

test('a tileset is handed over tile by tile, each valid and inside its parent', async () => {
  const files = [];
  const result = await exportMap(await open(sampleTown()), {
    format: '3dtiles',
    write: (file) => void files.push(file),
  });
  const { asset, root } = JSON.parse(text(files.pop()));
  expect([asset.version, result.files, root.children.length]).toEqual([
    '1.1',
    [],
    expect.toSatisfy((count) => count > 0),
  ]);
  const limits = ({ boundingVolume: { box } }) =>
    new Box3().setFromCenterAndSize(new Vector3(...box), new Vector3(box[3], box[7], box[11]).multiplyScalar(2.0001));
  for (const parents = [root]; parents.length;) {
    const parent = parents.pop();
    for (const child of parent.children ?? []) {
      expect([limits(parent).containsBox(limits(child)), child.geometricError < parent.geometricError]).toEqual([
        true,
        true,
      ]);
      parents.push(child);
    }
  }
  for (const file of files) expect(await gltfFaults(file)).toEqual([]);
});

test.each([
  [{ format: 'fbx' }, 'invalid-argument', /one of glb/],
  [{ format: 'glb', layers: ['centerlines'] }, 'invalid-argument', /layer of glb must be one of/],
  [{ format: 'obj', layers: ['signals'] }, 'nothing-to-export', /nothing in the chosen layers/],
  [{ format: 'ply', tolerance: 0 }, 'invalid-argument', /tolerance/],
  [{ format: 'ply', simplify: { ratio: 2 } }, 'invalid-argument', /from 0 to 1/],
  [{ format: 'recast', frame: 'unreal' }, 'invalid-argument', /y-up/],
  [{ format: 'geojson' }, 'no-georeference', /has no geoReference/],
  [{ format: '3dtiles', origin: { x: 0, y: 0, z: 0 } }, 'invalid-argument', /takes no frame or origin/],
])('%j is refused', async (options, code, message) => {
  await expect(exportMap(await open(document(road())), options)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('a faulty mesh is refused, and an abort ends an export', async () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
  await expect(exportMap({ positions, indices: Uint16Array.of(0, 1, 3) }, { format: 'glb' })).rejects.toThrow(
    'indices[2] is 3',
  );
  await expect(
    exportMap({ positions: positions.with(4, NaN), indices: Uint16Array.of(0, 1, 2) }, { format: 'glb' }),
  ).rejects.toThrow('positions[4] is NaN');
  const control = new AbortController();
  const options = { format: '3dtiles', signal: control.signal, write: () => control.abort(new Error('enough')) };
  await expect(exportMap(await open(sampleTown()), options)).rejects.toThrow('enough');
});

describe('wrong arguments', () => {
  const ODD = [undefined, null, 0, 7, NaN, '', 'x', true, [], [null], {}, { length: 3 }, Symbol('odd'), 1n, () => {}];
  const triangle = { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), indices: Uint16Array.of(0, 1, 2) };
  const geo = { definition: '+proj=tmerc +lat_0=49 +lon_0=8' };
  const OPTIONS = 'name layers tolerance origin frame simplify instancing geo write signal onProgress'.split(' ');
  const MEMBERS = 'positions indices origin normals uvs keys layer material color'.split(' ');
  const each = (names) => names.flatMap((name) => ODD.map((value) => ({ [name]: value })));

  test.each(['glb', 'obj', 'geojson'])('give no raw error in %s', async (format) => {
    const map = await open(document(road()));
    const calls = [
      ...each(OPTIONS).flatMap((odd) => [map, triangle].map((source) => [source, { format, geo, ...odd }])),
      ...each(['mode', 'definition', 'negateOffset']).map((odd) => [map, { format, geo: { ...geo, ...odd } }]),
      ...each(['ratio', 'error']).map((simplify) => [triangle, { format, geo, simplify }]),
      ...each(MEMBERS).map((odd) => [
        { ...triangle, ...odd },
        { format, geo },
      ]),
    ];
    const raw = [];
    for (const call of calls)
      await exportMap(...call).catch((error) => error instanceof LanewayError || raw.push(error));
    expect(raw).toEqual([]);
  });

  test('are named, and null is no option', async () => {
    const refusal = { code: 'invalid-argument' };
    for (const value of ODD) {
      await expect(exportMap(triangle, value)).rejects.toMatchObject(refusal);
      await expect(exportMap([triangle, value], { format: 'ply', layers: ['a'] })).rejects.toMatchObject(refusal);
      expect(() => exportLayers(value)).toThrow(expect.objectContaining(refusal));
    }
    await expect(exportMap(triangle, { format: 'ply', write: 'a' })).rejects.toThrow('write must be a function');
    const nulls = (names) => Object.fromEntries(names.map((name) => [name, null]));
    expect(await exportMap({ ...nulls(MEMBERS), ...triangle }, { ...nulls(OPTIONS), format: 'obj' })).toEqual(
      await exportMap(triangle, { format: 'obj' }),
    );
  });
});
