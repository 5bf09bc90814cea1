import { readFileSync } from 'node:fs';
import { createGeoreference, explainGeoreference } from 'laneway/geo';
import { expect, test } from 'vitest';
import { near, open, road } from '../support/maps.mjs';

const { rows } = JSON.parse(readFileSync(new URL('../fixtures/proj-reference.json', import.meta.url), 'utf8'));
const MILLIMETRE = 9e-9; // degrees of latitude
const UTM = '+proj=utm +zone=32 +datum=WGS84';
const mapWith = (definition, place = {}, offset = '') =>
  open(
    `<OpenDRIVE><header><geoReference><![CDATA[${definition}]]></geoReference>${offset}</header>${road(place)}</OpenDRIVE>`,
  );

test.each(rows)('$definition is within 1 mm of PROJ, both ways', async ({ definition, x, y, lon, lat }) => {
  const georeference = createGeoreference(await mapWith(definition, { x, y }));
  const [place, back] = [georeference.toLonLat({ x, y }), georeference.fromLonLat({ lon, lat })];
  expect(Math.hypot((place.lon - lon) * Math.cos((lat * Math.PI) / 180), place.lat - lat)).toBeLessThan(MILLIMETRE);
  expect(Math.hypot(back.x - x, back.y - y)).toBeLessThan(0.001);
  expect([Object.keys(place), Object.keys(back)]).toEqual([
    ['lon', 'lat'],
    ['x', 'y'],
  ]);
});

test("the header's offset turns, then shifts", async () => {
  const plain = createGeoreference(await mapWith(UTM, { x: 6e5, y: 58e5 }));
  const shifted = createGeoreference(
    await mapWith(UTM, {}, `<offset x="600000" y="5800000" z="50" hdg="${Math.PI / 2}"/>`),
  );
  const place = shifted.toLonLat({ x: 10, y: 20, z: 1, heading: 0.25 });
  expect(place).toEqual(near(plain.toLonLat({ x: 599_980, y: 5_800_010, z: 51, heading: 0.25 + Math.PI / 2 }), 6));
  expect(shifted.fromLonLat(place)).toEqual(near({ x: 10, y: 20, z: 1, heading: 0.25 }, 5));
});

test('a bearing allows for grid convergence', async () => {
  const georeference = createGeoreference(await mapWith(UTM, { x: 7e5, y: 58e5 }));
  const { lon, lat, bearing } = georeference.toLonLat({ x: 7e5, y: 58e5, heading: Math.PI / 2 });
  const radians = Math.PI / 180;
  expect(bearing).toBeCloseTo(Math.atan(Math.tan((lon - 9) * radians) * Math.sin(lat * radians)) / radians, 3);
  expect(georeference.toLonLat({ x: 7e5, y: 58e5, heading: Math.PI * 0.75 }).bearing).toBeCloseTo(315 + bearing, 4);
});

test("CARLA's mode is Mercator on a sphere, scaled at the origin", async () => {
  const georeference = createGeoreference(await mapWith('+lat_0=49 +lon_0=8'), { mode: 'carla' });
  const [radius, radians] = [6_378_137 * Math.cos((49 * Math.PI) / 180), Math.PI / 180];
  const northing = Math.log(Math.tan((45 + 49 / 2) * radians)) + 300 / radius;
  const expected = { lon: 8 + 400 / radius / radians, lat: (2 * Math.atan(Math.exp(northing))) / radians - 90, alt: 2 };
  expect(georeference.toLonLat({ x: 400, y: 300, z: 2 })).toEqual(near(expected, 10));
  expect(georeference.fromLonLat(expected)).toEqual(near({ x: 400, y: 300, z: 2 }, 5));
});

test.each([
  ['+lat_0=49 +lon_0=8', /assumed/],
  ['+proj=tmerc +lat_0=49 +lon_0=8 +geoidgrids=egm96_15.gtx', /egm96_15/],
  ['+proj=utm +zone=32 +lat_0=37.35 +lon_0=-122.08', /contradicts/],
])('%s works, with a warning', async (definition, warning) => {
  expect(explainGeoreference(await mapWith(definition))).toEqual({
    usable: true,
    warnings: [expect.stringMatching(warning)],
  });
});

test.each([
  ['', /no geoReference/],
  ['to be filled in', /not a PROJ string/],
  ['+proj=tmerc +lat_0={lat} +lon_0={lon}', /lat_0/],
  ['+proj=tmerc +lat_0=NaN +lon_0=8', /lat_0/],
  ['+proj=tmerc +ellps=mars', /mars/],
  ['+proj=tmerc +ellps=bessel +nadgrids=rdtrans2018.gsb', /grid/],
  ['+proj=wobbly', /wobbly/],
  ['+proj=eqc +lat_ts=48', /eqc/],
  ['+proj=utm +lon_0=8', /zone/],
  ['+proj=longlat +datum=WGS84', /not a map projection/],
  ['EPSG:4326', /not a map projection/],
  ['EPSG:2000', /2000/],
  ['+datum=WGS84', /no projection/],
])('%j gives null, and a reason', async (definition, reason) => {
  const map = await mapWith(definition);
  expect(createGeoreference(map)).toBeNull();
  expect(explainGeoreference(map)).toMatchObject({ usable: false, reason: expect.stringMatching(reason) });
  expect(createGeoreference(map, { definition: UTM })).not.toBeNull();
});

test('an offset with the wrong sign gives no place, until it is negated', async () => {
  const map = await mapWith(UTM, {}, '<offset x="-600000" y="-5800000" z="0" hdg="0"/>');
  expect(explainGeoreference(map).reason).toMatch(/negateOffset/);
  expect(createGeoreference(map, { negateOffset: true }).toLonLat({ x: 0, y: 0 })).toEqual(
    near({ lon: 10.47, lat: 52.34 }, 2),
  );
});
