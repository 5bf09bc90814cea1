// The mathematics of the MapLibre layer, against MapLibre's own Mercator.
import { createGeoreference } from 'laneway/geo';
import { MercatorCoordinate } from 'maplibre-gl';
import { BufferAttribute, BufferGeometry, Matrix4, PerspectiveCamera, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { withShortEdges } from '../../web/maplibre/long-edges.ts';
import { StreetView } from '../../web/maplibre/street-view.ts';

const SIDE = 20_000;

/** Gives a frame whose view space is true metres east and north of the centre, seen from a kilometre above. */
function frameOver(centre) {
  const at = MercatorCoordinate.fromLngLat(centre);
  const metres = 1 / at.meterInMercatorCoordinateUnits();
  const toView = new Matrix4()
    .makeTranslation(0, 0, -1000)
    .scale(new Vector3(metres, -metres, metres))
    .multiply(new Matrix4().makeTranslation(-at.x, -at.y, 0));
  const lens = new PerspectiveCamera(40, 1.5, 10, 5000).projectionMatrix;
  const mainMatrix = lens.clone().multiply(toView).elements;
  const defaultProjectionData = { mainMatrix, fallbackMatrix: mainMatrix, projectionTransition: 0 };
  return { toView, frame: { projectionMatrix: lens.elements, defaultProjectionData, nearZ: 10, farZ: 5000 } };
}

test.each([
  ['UTM, far from its meridian', 'EPSG:25832', 720_000, 5_400_000],
  ['a turned offset', 'EPSG:32632', 0, 0, { x: 600_000, y: 5_800_000, z: 0, heading: 0.7 }],
  ['Gauss-Krüger with a datum shift', 'EPSG:31468', 4_460_000, 5_400_000],
  ['a conic in feet', 'EPSG:2227', 6_000_000, 2_100_000],
  ['the far north', '+proj=tmerc +lat_0=78 +lon_0=15', 0, 0],
  ['the south', '+proj=aeqd +lat_0=-45 +lon_0=170', 0, 0],
  ['longitude 180', '+proj=tmerc +lat_0=-17 +lon_0=179.9', 0, 0],
])('from one corner of 20 km, the bend is within a millimetre everywhere: %s', (_, geoReference, x, y, offset) => {
  const bounds = { min: { x, y, z: 0 }, max: { x: x + SIDE, y: y + SIDE, z: 0 } };
  const georeference = createGeoreference({ header: { geoReference, offset }, bounds });
  const { lon: lng, lat } = georeference.toLonLat(bounds.min);
  const { frame, toView } = frameOver({ lng, lat });
  const view = new StreetView(frame, { lng, lat }, georeference, { anchor: bounds.min, altitude: 0, step: SIDE / 2 });
  const worst = { bent: 0, straight: 0 };
  for (let i = 0; i < 64; i++) {
    const local = new Vector3(((i % 8) * SIDE) / 7, (Math.floor(i / 8) * SIDE) / 7, 0);
    const place = georeference.toLonLat({ x: x + local.x, y: y + local.y });
    const mercator = MercatorCoordinate.fromLngLat([place.lon + 360 * Math.round((lng - place.lon) / 360), place.lat]);
    const truth = new Vector3(mercator.x, mercator.y, 0).applyMatrix4(toView);
    const straight = local.clone().applyMatrix4(view.localToView);
    worst.straight = Math.max(worst.straight, straight.distanceTo(truth));
    worst.bent = Math.max(worst.bent, straight.add(view.bend.rest(local.x, local.y)).distanceTo(truth));
  }
  expect(worst.bent).toBeLessThan(0.001);
  expect(worst.straight).toBeGreaterThan(1);
});

test('long triangles are cut into short ones that cover the same, with blended floats and copied keys', () => {
  const strip = (length) =>
    new BufferGeometry()
      .setFromPoints([0, 1, 2, 3].map((i) => new Vector3(length * (i >> 1), 4 * (i % 2), 0)))
      .setAttribute('along', new BufferAttribute(Float32Array.of(0, 0, length, length), 1))
      .setAttribute('key', new BufferAttribute(new Uint32Array(4).fill(0x40000001), 1))
      .setIndex([0, 2, 1, 1, 2, 3]);
  expect(withShortEdges(strip(200))).toBeUndefined();
  const { index, attributes } = withShortEdges(strip(2000));
  let area = 0;
  for (let i = 0; i < index.count; i += 3) {
    const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, ...index.array.slice(i, i + 3));
    const { a, b, c } = triangle;
    expect(Math.max(a.distanceTo(b), b.distanceTo(c), c.distanceTo(a))).toBeLessThanOrEqual(250);
    area += triangle.getArea() * triangle.getNormal(new Vector3()).z;
  }
  expect(area).toBeCloseTo(8000);
  expect([...attributes.along.array]).toEqual([...attributes.position.array].filter((_, i) => i % 3 === 0));
  expect(new Set(attributes.key.array)).toEqual(new Set([0x40000001]));
});
