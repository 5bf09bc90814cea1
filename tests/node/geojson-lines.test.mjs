// The layers of GeoJSON that are lines along lanes.
import { exportLayers, exportMap } from 'laneway/export';
import { createGeoreference } from 'laneway/geo';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, lane, near, open, road, section } from '../support/maps.mjs';

const geo = { definition: '+proj=tmerc +lat_0=49 +lon_0=8' };

/** Gives each feature's properties, with its line as `xy` in the map's coordinates. */
async function exported(map, layers, options = { geo }) {
  const { files } = await exportMap(map, { format: 'geojson', layers, ...options });
  const globe = createGeoreference(map, options.geo);
  return JSON.parse(new TextDecoder().decode(files[0].bytes)).features.map(({ properties, geometry }) => ({
    ...properties,
    xy:
      geometry.type === 'LineString' &&
      geometry.coordinates.map(([lon, lat]) => globe.fromLonLat({ lon, lat })).map(({ x, y }) => [x, y]),
  }));
}

const ends = ({ xy }) => [xy[0], xy.at(-1)].flat().map((value) => Math.round(value * 1000) / 1000 + 0);

test('the lines come only on request', async () => {
  const layers = new Set((await exported(await open(sampleTown()), undefined, {})).map(({ layer }) => layer));
  expect([...layers]).toEqual(['lanes', 'centerlines', 'signals', 'objects']);
  expect(exportLayers('geojson').all).toEqual([...layers, 'marks', 'borders', 'limits', 'links']);
});

test.each([
  ['both sides', [lane(2), lane(1)], [lane(-1)], [-1, 0, 1, 2]],
  ['only the left', [lane(1)], [], [0, 1]],
  ['only the right', [], [lane(-1), lane(-2)], [-2, -1, 0]],
])('each border comes once, between its lanes, with lanes on %s', async (_, left, right, ids) => {
  const lanes = section({ left, right });
  const map = await open(document(road({ lanes }), road({ id: 2, y: 50, lanes })));
  const borders = (await exported(map, ['borders'])).filter((border) => border.road === '1');
  expect(borders.map((border) => [border.lane, ...ends(border)])).toEqual(
    ids.map((id) => [id, 0, 4 * id, 100, 4 * id]),
  );
  const keys = map.road('1').sections[0].keys;
  expect(borders.map(({ rightKey }) => rightKey)).toEqual([null, ...keys]);
  expect(borders.map(({ leftKey }) => leftKey)).toEqual([...keys, null]);
});

test('a mark runs from its record to the next, and follows its sway', async () => {
  const inner = `<roadMark sOffset="0" type="broken" color="yellow" width="0.2" laneChange="both"/>
    <roadMark sOffset="30" type="none"/>
    <roadMark sOffset="60" type="solid"><sway ds="0" a="0" b="0.01" c="0" d="0"/></roadMark>`;
  const centre = '<roadMark sOffset="0" type="solid solid" weight="bold"/>';
  const marks = await exported(
    await open(document(road({ lanes: section({ right: [lane(-1, { inner })], centre }) }))),
    ['marks'],
  );
  expect(marks).toMatchObject([
    { lane: -1, type: 'broken', color: 'yellow', width: 0.2, laneChange: 'both', sStart: 0, sEnd: 30 },
    { lane: -1, type: 'solid', width: null, sStart: 60, sEnd: 100 },
    { lane: 0, type: 'solid solid', weight: 'bold' },
  ]);
  expect(marks.map(ends)).toEqual([
    [0, -4, 30, -4],
    [60, -4, 100, -3.6],
    [0, 0, 100, 0],
  ]);
});

test('a limit runs with the traffic, and changes at records and signs', async () => {
  const inner = `<type s="10" type="town"><speed max="50" unit="km/h"/></type>
    <type s="80" type="motorway"><speed max="no limit"/></type>
    <signals><signal id="a" s="40" t="-5" orientation="+" country="DE" type="274" value="30" unit="km/h" dynamic="no"/></signals>`;
  const lanes = section({ right: [lane(-1), lane(-2, { type: 'sidewalk', width: cubic('width', 2) })] });
  const map = await open(document(road({ inner, lanes })));
  const limits = await exported(map, ['limits']);
  expect(limits.map((limit) => [limit.lane, limit.kmh, limit.unlimited, limit.source, ...ends(limit)])).toEqual([
    [-1, 50, false, 'road', 10, -2, 40, -2],
    [-1, 30, false, 'signal', 40, -2, 100, -2],
    [1, 50, false, 'road', 80, 2, 10, 2],
    [1, null, true, 'road', 100, 2, 80, 2],
  ]);
  expect(limits[1]).toMatchObject({ signal: map.signals[0].key, speedLimit: expect.closeTo(30 / 3.6) });
});

test("a town's links are its lanes' successors, and its limits those that it reports", async () => {
  const map = await open(sampleTown());
  const features = await exported(map, ['limits', 'links'], {});
  const links = features.filter(({ layer }) => layer === 'links');
  const keys = Array.from({ length: map.laneCount }, (_, i) => i + 1);
  const successors = keys.flatMap((key) => map.lane(key).successors.map((next) => `${key} ${next}`));
  expect(new Set(links.map(({ key, toKey }) => `${key} ${toKey}`))).toEqual(new Set(successors));
  for (const link of links) {
    const { x, y } = map.lanePoint(link);
    expect({ x: link.xy[1][0], y: link.xy[1][1] }).toEqual(near({ x, y }, 3));
  }
  const limits = features.filter(({ layer }) => layer === 'limits');
  expect(limits.length).toBeGreaterThan(20);
  for (const limit of limits) {
    for (const s of [limit.sStart + 0.01, limit.sEnd - 0.01])
      expect(map.laneProperties({ ...limit, s }, limit).speedLimit).toBe(limit.speedLimit);
  }
});

test('the points of lines count towards the limit on triangles', async () => {
  const centre = '<roadMark sOffset="0" type="solid"><sway ds="0" a="1" b="0" c="0" d="0"/></roadMark>';
  const map = await open(document(road({ length: 1000, lanes: section({ centre }) })), { limits: { triangles: 3000 } });
  expect(await exported(map, ['borders'])).toHaveLength(3);
  await expect(exported(map, ['marks'])).rejects.toMatchObject({ code: 'limit-triangles' });
});
