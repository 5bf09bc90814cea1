// The sample town: a crossing with lights, a side street, a roundabout, and a banked ramp over the avenue.
import { tag } from './elements.mjs';
import { addCrosswalk, addLights, addObject, addScenery, addSignal } from './furniture.mjs';
import { addJunction, addRoad, emptyNetwork } from './network.mjs';
import { eased, networkXml } from './opendrive.mjs';
import { through, trace } from './paths.mjs';

/** @typedef {import('./network.mjs').Network} Network */
/** @typedef {import('./network.mjs').Road} Road */
/** @typedef {import('./network.mjs').Arm} Arm */

const ROUNDABOUT = { x: 0, y: 120, radius: 17, armDistance: 33 };
const OVERPASS_HEIGHT = 6.5;

const verge = [
  { type: 'biking', width: 1.5 },
  { type: 'sidewalk', width: 2.6, height: 0.14 },
];
const outerLane = { type: 'driving', width: 3.5, mark: 'solid' };
const streetSide = [outerLane, ...verge];
const avenueSide = [{ type: 'driving', width: 3.5, mark: 'broken' }, ...streetSide];
export const STREET = { left: streetSide, right: streetSide, centreMark: 'broken' };
export const AVENUE = { left: avenueSide, right: avenueSide, centreMark: 'yellow solid solid' };
const RING = {
  left: [
    { type: 'border', width: 1.2, height: 0.14 },
    { type: 'median', width: ROUNDABOUT.radius - 1.2, height: 0.14 },
  ],
  right: [{ ...outerLane, width: 4.5 }, ...verge],
  kmh: 30,
};

/** @type {(road: Road) => Arm} */
export const startOf = (road) => ({ road, end: 'start' });
/** @type {(road: Road) => Arm} */
export const endOf = (road) => ({ road, end: 'end' });

/**
 * @param {Network} network
 * @param {Arm[]} arms east, north, west and south
 */
function addRoundabout(network, arms) {
  const { x, y, radius } = ROUNDABOUT;
  const opening = 0.56; // radians to either side of each arm
  const ring = arms.map((_, i) => {
    const angle = (i * Math.PI) / 2 + opening;
    const start = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), heading: angle + Math.PI / 2 };
    return addRoad(network, 'The Circus', trace(start, [[radius * (Math.PI / 2 - 2 * opening), 1 / radius]]), RING);
  });
  for (const [i, arm] of arms.entries()) {
    addJunction(network, 'The Circus', [endOf(ring[(i + 3) % 4]), arm, startOf(ring[i])]);
    addSignal(network, arm, 1, { type: 205 });
    addSignal(network, arm, 32, { type: 274, subtype: 30, value: 30, unit: 'km/h' });
    const tree = { type: 'tree', s: 1, t: 7, zOffset: 0.14, height: 6 + (i % 2) * 2, radius: 2.4 };
    addObject(network, ring[i], tree);
  }
}

/**
 * Lifts the road over the stretch around `crest`, banks its raised bends, and puts a bridge under it.
 * @param {Network} network
 * @param {Road} road
 * @param {number} crest
 */
function addOverpass(network, road, crest) {
  // The road climbs for this many metres, and is then level for `level` metres to either side of the crest.
  const climb = 125;
  const level = 20;
  const from = crest - level - climb;
  const to = crest + level + climb;
  road.elevations = [
    [0, 0],
    eased(from, climb, 0, OVERPASS_HEIGHT),
    [crest - level, OVERPASS_HEIGHT],
    eased(crest + level, climb, OVERPASS_HEIGHT, 0),
    [to, 0],
  ];
  /** @type {(s: number, curvature: number) => number} */
  const bank = (s, curvature) => (s > from && s < to ? -4 * curvature : 0);
  road.bankings = road.path.segments.map(({ s, length, from: entry, to: exit }) =>
    eased(s, length, bank(s, entry), bank(s + length, exit)),
  );
  road.objects.push(
    tag('bridge', {
      id: ++network.lastId,
      name: 'Mill Viaduct',
      type: 'concrete',
      s: from + 30,
      length: to - from - 60,
    }),
  );
  for (const distance of [-86, -64, -42, -19, 19, 42, 64, 86]) {
    const share = Math.min((level + climb - Math.abs(distance)) / climb, 1);
    const height = OVERPASS_HEIGHT * share * share * (3 - 2 * share);
    for (const t of [-4.5, 4.5])
      addObject(network, road, {
        type: 'obstacle',
        name: 'Pier',
        s: crest + distance,
        t,
        zOffset: -height,
        height: height - 0.6,
        radius: 0.7,
      });
  }
}

/** @returns {string} */
export function sampleTown() {
  const network = emptyNetwork();
  const { y, armDistance: arm } = ROUNDABOUT;
  const west = addRoad(
    network,
    'West Avenue',
    through([
      { x: -240, y: -22 },
      { x: -185, y: 0, radius: 140 },
      { x: -16, y: 0 },
    ]),
    AVENUE,
  );
  const middle = addRoad(
    network,
    'Market Avenue',
    through([
      { x: 16, y: 0 },
      { x: 124, y: 0 },
    ]),
    AVENUE,
  );
  const east = addRoad(
    network,
    'East Avenue',
    through([
      { x: 156, y: 0 },
      { x: 200, y: 0, radius: 140 },
      { x: 245, y: 16 },
    ]),
    AVENUE,
  );
  const high = addRoad(
    network,
    'High Street',
    through([
      { x: 0, y: 19.5 },
      { x: 0, y: y - arm },
    ]),
    STREET,
  );
  const north = addRoad(
    network,
    'North Lane',
    through([
      { x: 0, y: y + arm },
      { x: 0, y: y + 70, radius: 60 },
      { x: 30, y: y + 105 },
    ]),
    STREET,
  );
  const park = addRoad(
    network,
    'Park Crescent',
    through([
      { x: arm, y },
      { x: 140, y, radius: 48 },
      { x: 140, y: 19.5 },
    ]),
    STREET,
  );
  const corners = [
    { x: -125, y, radius: 55 },
    { x: -125, y: -115, radius: 55 },
    { x: 0, y: -115, radius: 36 },
  ];
  const ramp = addRoad(network, 'Mill Road', through([{ x: -arm, y }, ...corners, { x: 0, y: -19.5 }]), STREET);
  const straight = ramp.path.segments[4];
  addOverpass(network, ramp, straight.s + straight.y);

  const crossing = [startOf(middle), startOf(high), endOf(west), endOf(ramp)];
  addLights(network, addJunction(network, 'Market Cross', crossing), crossing);
  addJunction(network, 'Park Corner', [startOf(east), endOf(park), endOf(middle)]);
  addCrosswalk(network, endOf(park));
  addSignal(network, endOf(park), 5, { type: 206 });
  for (const avenue of [endOf(middle), startOf(east)]) addSignal(network, avenue, 14, { type: 306 });
  addSignal(network, endOf(west), 70, { type: 274, subtype: 50, value: 50, unit: 'km/h' });
  addRoundabout(network, [startOf(park), startOf(north), startOf(ramp), endOf(high)]);

  /** @type {(road: Road, storeys: number, from?: number, to?: number) => Parameters<typeof addScenery>[1][number]} */
  const stretch = (road, storeys, from = 0, to = road.path.length) => ({ road, storeys, from, to });
  addScenery(network, [
    stretch(middle, 5),
    stretch(west, 4, 150),
    stretch(high, 4),
    stretch(east, 3),
    stretch(north, 2),
    stretch(ramp, 2, ramp.path.length - 75),
    stretch(park, 0),
    stretch(west, 0, 0, 150),
  ]);
  return networkXml(network, 'Sample town');
}
