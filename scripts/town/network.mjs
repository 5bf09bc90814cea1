// Roads and junctions for the generated maps, with their links worked out.
import { connecting, reversed, shifted, wrapped } from './paths.mjs';

/** @typedef {import('./elements.mjs').XmlElement} XmlElement */
/** @typedef {import('./paths.mjs').Path} Path */
/** @typedef {import('./paths.mjs').Pose} Pose */
/** @typedef {{ type: string, width: number, endWidth?: number, height?: number, mark?: string, predecessor?: number, successor?: number }} Lane */
/** @typedef {{ left: Lane[], right: Lane[], centreMark?: string, kmh?: number }} Profile lanes run from the centre outwards */
/** @typedef {{ elementType: string, elementId: number, contactPoint?: string }} Link */
/**
 * @typedef {Profile & { id: number, name: string, path: Path, junction: number, predecessor?: Link, successor?: Link,
 *   elevations: number[][], bankings: number[][], objects: XmlElement[], signals: XmlElement[],
 *   crosswalks: { start: number, end: number } }} Road `crosswalks` holds the metres that they take at each end
 */
/** @typedef {{ road: Road, end: 'start' | 'end' }} Arm */
/** @typedef {{ incoming: Road, connecting: Road, from: number }} Connection */
/** @typedef {{ id: number, name: string, connections: Connection[], controllers: number[] }} Junction */
/** @typedef {{ roads: Road[], junctions: Junction[], controllers: { id: number, signals: number[] }[], lastId: number }} Network */

/** @returns {Network} */
export const emptyNetwork = () => ({ roads: [], junctions: [], controllers: [], lastId: 0 });

/** @type {(lanes: Lane[]) => number} */
export const widthOf = (lanes) => lanes.reduce((sum, lane) => sum + lane.width, 0);

/** @type {(lanes: Lane[]) => Lane[]} */
export const driving = (lanes) => lanes.filter((lane) => lane.type === 'driving');

/**
 * @param {Network} network
 * @param {string} name
 * @param {Path} path
 * @param {Profile} profile
 * @returns {Road}
 */
export function addRoad(network, name, path, profile) {
  const road = {
    ...profile,
    id: network.roads.length + 1,
    name,
    path,
    junction: -1,
    elevations: [],
    bankings: [],
    objects: [],
    signals: [],
    crosswalks: { start: 0, end: 0 },
  };
  network.roads.push(road);
  return road;
}

/**
 * An arm as traffic that enters the junction sees it. `sign` is that of the entering lanes' ids.
 * @param {Arm} arm
 * @returns {{ pose: Pose, entering: Lane[], leaving: Lane[], sign: number }}
 */
export function approach({ road, end }) {
  if (end === 'end') return { pose: road.path.end, entering: road.right, leaving: road.left, sign: -1 };
  return { pose: reversed(road.path.start), entering: road.left, leaving: road.right, sign: 1 };
}

/**
 * One connecting road. The one to the next arm anticlockwise carries the pavement round the corner too.
 * @param {Network} network
 * @param {Junction} junction
 * @param {Arm[]} arms from and to
 * @param {number[]} lanes the index of the driving lane in each
 * @param {boolean} isRim
 */
function connect(network, junction, arms, [first, second], isRim) {
  const [from, to] = arms.map(approach);
  const start = shifted(from.pose, 0, -widthOf(from.entering.slice(0, first)));
  const end = shifted(reversed(to.pose), 0, -widthOf(to.leaving.slice(0, second)));
  const right = from.entering.slice(first, isRim ? undefined : first + 1).map((lane, i) => ({
    ...lane,
    endWidth: to.leaving[second + i].width,
    mark: isRim ? lane.mark : undefined,
    predecessor: from.sign * (first + i + 1),
    successor: -to.sign * (second + i + 1),
  }));
  // A one-way road's other side, such as a roundabout's island, carries on as it is.
  const isOneWay = !driving(from.leaving).length && !driving(to.entering).length;
  const left = isOneWay ? from.leaving.map((lane, i) => ({ ...lane, predecessor: i + 1, successor: i + 1 })) : [];
  const road = addRoad(network, '', connecting(start, end), {
    left,
    right,
    kmh: 30,
    centreMark: isOneWay ? arms[0].road.centreMark : undefined,
  });
  road.junction = junction.id;
  [road.predecessor, road.successor] = arms.map((arm) => ({
    elementType: 'road',
    elementId: arm.road.id,
    contactPoint: arm.end,
  }));
  junction.connections.push({ incoming: arms[0].road, connecting: road, from: from.sign * (first + 1) });
}

/**
 * Joins every arm to every other: right turns from the outer lane, left turns from the inner one, and straight on from all.
 * @param {Network} network
 * @param {string} name
 * @param {Arm[]} arms anticlockwise
 * @returns {Junction}
 */
export function addJunction(network, name, arms) {
  /** @type {Junction} */
  const junction = { id: 100_000 + network.junctions.length + 1, name, connections: [], controllers: [] };
  network.junctions.push(junction);
  for (const [i, from] of arms.entries()) {
    from.road[from.end === 'start' ? 'predecessor' : 'successor'] = { elementType: 'junction', elementId: junction.id };
    for (const to of arms.filter((arm) => arm !== from)) {
      const entries = driving(approach(from).entering).length;
      const exits = driving(approach(to).leaving).length;
      if (!entries || !exits) continue;
      const isNext = to === arms[(i + 1) % arms.length];
      const turn = wrapped(approach(to).pose.heading + Math.PI - approach(from).pose.heading);
      let pairs = turn > 0 && !isNext ? [[0, 0]] : [[entries - 1, exits - 1]];
      if (Math.abs(turn) < 0.1 && entries === exits) pairs = Array.from({ length: entries }, (_, lane) => [lane, lane]);
      for (const pair of pairs) connect(network, junction, [from, to], pair, isNext && pair[0] === entries - 1);
    }
  }
  return junction;
}
