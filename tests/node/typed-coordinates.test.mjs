// The app's search reads coordinates as people type and paste them.
import { expect, test } from 'vitest';
import { readCoordinates } from '../../web/app/tools/search/coordinates.ts';
import { plainText } from '../../web/app/tools/search/typed-text.ts';

const read = (text) => readCoordinates(plainText(text));
const place = (lat, lon) => ({ lat: expect.closeTo(lat, 7), lon: expect.closeTo(lon, 7) });

test.each([
  '49.51° N, 8.26° E',
  '49.51N 8.26E',
  '8.26e49.51n',
  'N49.51 E8.26',
  'E 8.26°, N 49.51°',
  '49,51° north; 8,26° east',
  `49°30'36"N 8°15'36"E`,
  '49° 30′ 36″ N, 8° 15′ 36″ E',
  '49º30’36”N 8º15’36”E',
  `49°30'36''N 8°15´36´´E`,
  `N 49° 30.6' E 008° 15.6'`,
  'N49 30.6 E8 15.6',
  '49 30 36 N 8 15 36 E',
  '49:30:36N 8:15:36E',
  '49°30,6′N 8°15,6′E',
  '４９．５１°Ｎ，８．２６°Ｅ',
  '北纬49度30分36秒，东经8度15分36秒',
  '东经 8.26°、北纬 49.51°',
  '经度：8.26 纬度：49.51',
  'Longitude\n8.26000000°\nLatitude\n49.51000000°',
  'lat=49.51, lng=8.26',
  'latitude 49.51, longitude 8.26',
])('%j is one place', (text) => expect(read(text)).toEqual({ places: [place(49.51, 8.26)] }));

test.each([
  ['49.0009° 8.0012°', 49.0009, 8.0012],
  [`49°30'36" 8°15'36"`, 49.51, 8.26],
  ['49 30 36, 8 15 36', 49.51, 8.26],
  [`−0°30' -8°15'`, -0.5, -8.25],
])('%j is degrees in either order', (text, first, second) =>
  expect(read(text)).toEqual({ places: [place(first, second), place(second, first)] }),
);

test.each(['33.5 S 70.25 W', 'S33°30′ W70°15′', '南纬33.5 西经70.25', '-33.5° S, -70.25° W'])(
  '%j is south and west',
  (text) => expect(read(text).places).toEqual([place(-33.5, -70.25)]),
);

test.each([
  ['12.5, -30', 12.5, -30],
  ['12.5，−30', 12.5, -30],
  ['（１２．５；－３０）', 12.5, -30],
  ['12,5 -30,25', 12.5, -30.25],
  ['12,30', 12, 30],
  ['12,30,5', 12, 30, 5],
  ['12 30 5', 12, 30, 5],
  ['[1e3, 2.5E2]', 1000, 250],
  ['y=30 x=12', 12, 30],
  ['x\n12.500 m\ny\n-30.000 m\nz\n1.000 m', 12.5, -30, 1],
])('%j is x and y', (text, x, y, z) => expect(read(text)).toMatchObject({ point: { x, y }, z }));

test.each(['91°N 8°E', `49°61'N 8°E`, '49N 8N'])('%j is no valid place', (text) =>
  expect(read(text)).toEqual({ places: [] }),
);

test.each(['42', 'road 4 2', '1 / -1', '1 2 3 4 5 6 7 8 9 10', '1e999 2', `49°30'`])('%j is no pair', (text) =>
  expect(read(text)).toBeUndefined(),
);
