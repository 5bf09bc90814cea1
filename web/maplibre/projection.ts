// Takes degrees to the space of MapLibre's camera, as MapLibre's own shaders do, but in doubles.
import type { CustomRenderMethodInput } from 'maplibre-gl';
import { Matrix4, Vector3, Vector4 } from 'three';
import { RADIANS } from '../geo/wgs84.ts';

/** MapLibre takes the Earth for a sphere with this radius, in metres. */
const RADIUS = 6_371_008.8;
/** Mercator has no poles, so latitudes are kept within this many degrees. */
const MAX_LATITUDE = 89.9;

export type Frame = Pick<CustomRenderMethodInput, 'projectionMatrix' | 'defaultProjectionData' | 'nearZ' | 'farZ'>;
/** `alt` is in metres above the sea. The result is in MapLibre's unit, which is a pixel at the view's centre. */
export type ToView = (lon: number, lat: number, alt: number) => Vector3;

/** `centre` is the middle of the view. Of the world's copies, the one that is nearest to it counts. */
export function viewOf(frame: Frame, centre: { lng: number; lat: number }, mapLon: number): ToView {
  const { mainMatrix, fallbackMatrix, projectionTransition: globeness } = frame.defaultProjectionData;
  const lens = frame.projectionMatrix;
  const flat = new Matrix4().fromArray(globeness ? fallbackMatrix : mainMatrix);
  const globe = new Matrix4().fromArray(mainMatrix);
  const nearestTo = (other: number, lon: number): number => lon - 360 * Math.round((lon - other) / 360);
  const copyLon = nearestTo(centre.lng, mapLon);
  // Heights have the scale of the view's centre everywhere.
  const circumference = 2 * Math.PI * RADIUS * Math.cos(centre.lat * RADIANS);
  return (givenLon, givenLat, alt) => {
    const lon = nearestTo(copyLon, givenLon) * RADIANS;
    const lat = Math.min(Math.max(givenLat, -MAX_LATITUDE), MAX_LATITUDE) * RADIANS;
    const clip = new Vector4(
      0.5 + lon / (2 * Math.PI),
      0.5 - Math.asinh(Math.tan(lat)) / (2 * Math.PI),
      alt / circumference,
    ).applyMatrix4(flat);
    if (globeness) {
      const { x, y, z } = new Vector3().setFromSphericalCoords(1 + alt / RADIUS, Math.PI / 2 - lat, lon);
      clip.lerp(new Vector4(x, y, z).applyMatrix4(globe), globeness);
    }
    return new Vector3((clip.x + lens[8] * clip.w) / lens[0], (clip.y + lens[9] * clip.w) / lens[5], -clip.w);
  };
}
