// Turns a click into an end of a route. A lane counts if it is near on the screen, however far the camera is.
import type { LanePosition, Point, RoadMap } from 'laneway';
import type { LanewayViewer, ViewerEventDetails } from 'laneway/element';
import { firstOf } from '../../shell/lists.ts';
import { DRIVEN, SNAP_METRES } from './finding.ts';
import type { End } from './plan.ts';

type Pixel = { clientX: number; clientY: number };

/** A click reaches a lane this many CSS pixels away. */
const REACH = { mouse: 12, finger: 28 };
/** Within this share of its reach, a click cannot choose between two lanes. */
const BLUR = 1 / 8;
/** A click's point is moved to the height of the nearest lane this many times, each time in this many steps. */
const ROUNDS = 3;

const pixelsBetween = (a: Pixel, b: Pixel): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const inMillimetres = (metres: number): number => Math.round(1000 * metres) / 1000;

/** Gives a point's pixel, and how far that moves for a metre along x and along y. Gives undefined behind the camera. */
function projectionAt(
  viewer: LanewayViewer,
  { x, y, z }: Point,
): { at: Pixel; east: number[]; north: number[] } | undefined {
  const at = viewer.toClient({ x, y, z });
  const east = viewer.toClient({ x: x + 1, y, z });
  const north = viewer.toClient({ x, y: y + 1, z });
  if (!at || !east || !north) return undefined;
  const stepTo = (to: Pixel): number[] => [to.clientX - at.clientX, to.clientY - at.clientY];
  return { at, east: stepTo(east), north: stepTo(north) };
}

/** Moves a point, at its height, until it lies under a pixel. This is Newton's method. */
function underPixel(viewer: LanewayViewer, pixel: Pixel, from: Point): Point {
  let point = from;
  for (let step = 0; step < ROUNDS; step++) {
    const projection = projectionAt(viewer, point);
    if (!projection) return from;
    const { at, east, north } = projection;
    const across = pixel.clientX - at.clientX;
    const down = pixel.clientY - at.clientY;
    const area = east[0] * north[1] - east[1] * north[0];
    const x = point.x + (across * north[1] - down * north[0]) / area;
    const y = point.y + (down * east[0] - across * east[1]) / area;
    if (!Number.isFinite(x + y)) return from;
    point = { x, y, z: from.z };
  }
  return point;
}

/** Gives undefined if no driving lane is near, either on the screen or on the ground. */
export function snap(
  viewer: LanewayViewer,
  map: RoadMap,
  { point, feature }: ViewerEventDetails['mapclick'],
  isFinger: boolean,
): End | undefined {
  if (!point) return undefined;
  const nearestTo = (spot: Point): (LanePosition & Point) | undefined =>
    firstOf(map.nearestLanes(spot, { types: DRIVEN }));
  const pixel = viewer.toClient(point);
  let spot = point;
  let lane = nearestTo(spot);
  // Beside the lanes, a click's point lies at the height of the camera's target. On a hilly map, that is not where it seems.
  for (let round = 0; round < ROUNDS; round++) {
    if (!lane || !pixel || feature?.type === 'lane') break;
    spot = underPixel(viewer, pixel, { ...spot, z: map.lanePoint({ ...lane, offset: 0 }).z });
    lane = nearestTo(spot);
  }
  if (!lane) return undefined;
  const centre = map.lanePoint({ ...lane, offset: 0 });
  const seen = projectionAt(viewer, centre);
  const reach = isFinger ? REACH.finger : REACH.mouse;
  if (lane.distance > SNAP_METRES && !(seen && pixel && pixelsBetween(seen.at, pixel) <= reach)) return undefined;
  const pixelsPerMetre = seen ? Math.max(Math.hypot(...seen.east), Math.hypot(...seen.north)) : 0;
  const slack = pixelsPerMetre ? Math.min((BLUR * reach) / pixelsPerMetre, SNAP_METRES) : 0;
  const { x, y, z } = lane.distance > 0 ? centre : spot;
  return { x: inMillimetres(x), y: inMillimetres(y), z: inMillimetres(z), slack: inMillimetres(slack) };
}
