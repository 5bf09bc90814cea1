import { readFileSync } from 'node:fs';
import { createGeoreference, explainGeoreference } from 'laneway/geo';
import { expect, test } from 'vitest';

const { rows } = JSON.parse(readFileSync(new URL('../fixtures/proj-systems.json', import.meta.url), 'utf8'));
const placed = (geoReference, x = 0, y = 0) => ({
  header: { geoReference, offset: null },
  bounds: { min: { x, y, z: 0 }, max: { x, y, z: 0 } },
});
const rowOf = (name) => rows.find(({ label }) => label === name);
const explain = (name, edit = (text) => text) => {
  const { definition = name, x, y } = rowOf(name) ?? {};
  return explainGeoreference(placed(edit(definition), x, y));
};

test.each(rows)('$label agrees with cs2cs, both ways', ({ label, definition = label, x, y, lon, lat, metres }) => {
  const georeference = createGeoreference(placed(definition, x, y));
  const [place, back] = [georeference.toLonLat({ x, y }), georeference.fromLonLat({ lon, lat })];
  const degrees = Math.hypot((place.lon - lon) * Math.cos((lat * Math.PI) / 180), place.lat - lat);
  expect(degrees * 111_320).toBeLessThan(metres ?? 0.005);
  expect(Math.hypot(back.x - x, back.y - y)).toBeLessThan(metres ?? 0.02);
  if (metres) expect(explain(label).warnings).toContainEqual(expect.stringMatching(/good to about/));
});

test.each(['EPSG:2056', 'EPSG:3006', 'EPSG:5186', 'EPSG:4527', 'EPSG:26943', '6677 as WKT1_ESRI', '3857 as WKT1_GDAL'])(
  '%s needs no warning',
  (name) => expect(explain(name)).toEqual({ usable: true, warnings: [] }),
);

test.each([
  ['EPSG:27700', /OSGB36.*2 m/],
  ['EPSG:2227', /feet of 0.30480061 m/],
  ['EPSG:27700+5701', /EPSG:5701/],
  ['27700+5701 as WKT1_ESRI', /vertical datum "Newlyn"/],
  ['EPSG:2056', /where no shift from the datum CH1903\+/, (text) => `${text} +x_0=0`],
  ['EPSG:2056', /kept beside \+units/, (text) => `+init=${text} +units=m`],
  ['+init=epsg:25832 +x_0=0', /\+x_0=0 contradicts UTM zone 32/],
  ['+proj=tmerc +lat_0=48 +k=2 +k_0=3', /\+k=2 contradicts \+k_0=3/],
  ['+proj=tmerc +lat_0=48 +towgs84=100,0,0', /towgs84=100,0,0 comes with no ellipsoid/],
  ['+proj=tmerc +lat_0=48 +lat_0=49', /lat_0 is given twice/],
  ['+proj=tmerc +lat0=48 +south', /\+lat0=48 \+south/],
  ['+proj=tmerc +ellps=bessel', /bessel comes with no \+datum/],
  ['+proj=tmerc +vunits=ft', /vunits=ft/],
  ['31467 as WKT1_ESRI', /"D_Local".*not known/, (text) => text.replace(/D_Deutsches\w+/, 'D_Local')],
  ['31467 as WKT1_GDAL', /"Deutsches\w+".*not known/, (text) => text.replace('6377397.155', '6378388')],
])('%s is used, and warns of %s', (name, warning, edit) => {
  expect(explain(name, edit)).toEqual({
    usable: true,
    warnings: expect.arrayContaining([expect.stringMatching(warning)]),
  });
});

test.each([
  ['+proj=tmerc +R_A', /R_A/],
  ['+proj=tmerc +axis=neu', /axis=neu/],
  ['+proj=tmerc +pm=atlantis', /atlantis/],
  ['+proj=tmerc +k=0', /k=0/],
  ['+proj=tmerc +x_0=0x10', /x_0/],
  ['+proj=tmerc +a=6378', /not the Earth's/],
  ['+proj=tmerc +ellps=bessel +towgs84=1,2', /three or seven/],
  ['+proj=lcc +lat_0=40 +lat_1=42', /lat_2/],
  ['+proj=merc +lat_ts=40 +k=0.9', /lat_ts=40 and \+k=0.9/],
  ['+init=nad83:403', /nad83:403/],
  ['LOCAL_CS["Site",UNIT["metre",1]]', /LOCAL_CS/],
  ['31467 as WKT1_ESRI', /"Bonne"/, (text) => text.replace('"Gauss_Kruger"', '"Bonne"')],
  ['31467 as WKT1_ESRI', /"Height"/, (text) => text.replace('Scale_Factor', 'Height')],
  ['31467 as WKT1_ESRI', /"Azimuth"/, (text) => text.replace('Scale_Factor', 'Azimuth')],
  ['31467 as WKT1_ESRI', /before PROJCS is closed/, (text) => text.slice(0, -1)],
  ['31467 as WKT2_2019', /north and west/, (text) => text.replace(',east,', ',west,')],
  ['PROJCS[', /longer than/, (text) => text.repeat(10_000)],
])('%s is refused for %s', (name, reason, edit) => {
  expect(explain(name, edit)).toMatchObject({ usable: false, reason: expect.stringMatching(reason) });
});

test.each([
  ['over several lines', (text) => `\uFEFF${text.replaceAll('],', '] ,\r\n\t')}\n`],
  ['in lower case', (text) => text.toLowerCase()],
  ['with round brackets', (text) => text.replaceAll('[', '(').replaceAll(']', ')')],
  ['with a rounded degree', (text) => text.replace('0.0174532925199433', '0.0174533')],
])('WKT %s gives the same place', (_, edit) => {
  const { definition, x, y } = rowOf('27700 as WKT1_ESRI');
  const placeOf = (text) => createGeoreference(placed(text, x, y)).toLonLat({ x, y });
  expect(placeOf(edit(definition))).toEqual(placeOf(definition));
});

test('wrong arguments are invalid-argument', () => {
  const map = placed('+proj=tmerc');
  const invalid = expect.objectContaining({ name: 'LanewayError', code: 'invalid-argument' });
  const wrong = [undefined, null, 5, 'map', [], {}, Promise.resolve(map), { header: {} }, { ...map, bounds: {} }];
  for (const call of [createGeoreference, explainGeoreference]) {
    for (const value of [...wrong, placed(5)]) expect(() => call(value)).toThrow(invalid);
    for (const options of [null, 'carla', [], { mode: 'x' }, { definition: 25_832 }, { negateOffset: 'false' }])
      expect(() => call(map, options)).toThrow(invalid);
  }
  const georeference = createGeoreference(map);
  for (const value of [...wrong, { x: 0, y: 0, lon: 0, lat: 0, heading: 'n', bearing: 'n' }]) {
    expect(() => georeference.toLonLat(value)).toThrow(invalid);
    expect(() => georeference.fromLonLat(value)).toThrow(invalid);
  }
});
