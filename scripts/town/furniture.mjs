// Signs, lights, paint, trees and buildings for the generated maps.
import { tag } from './elements.mjs';
import { approach, driving, widthOf } from './network.mjs';
import { poseAt, shifted } from './paths.mjs';

/** @typedef {import('./network.mjs').Network} Network */
/** @typedef {import('./network.mjs').Road} Road */
/** @typedef {import('./network.mjs').Arm} Arm */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * Numbers from 0 to 1, the same for each seed.
 * @param {number} seed
 * @returns {() => number}
 */
export function seeded(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/**
 * @param {Network} network
 * @param {Road} road
 * @param {Attributes} attributes
 */
export function addObject(network, road, attributes) {
  road.objects.push(tag('object', { id: ++network.lastId, zOffset: 0, hdg: 0, orientation: 'none', ...attributes }));
}

/**
 * A place on an arm's entering side, `back` from the junction and `out` from the centre line.
 * @param {Arm} arm
 * @param {number} back
 * @param {number} out
 * @returns {{ s: number, t: number, orientation: string }}
 */
function before(arm, back, out) {
  return arm.end === 'end'
    ? { s: arm.road.path.length - back, t: -out, orientation: '+' }
    : { s: back, t: out, orientation: '-' };
}

/**
 * A signal beside the traffic that approaches an arm's end. Gives its id.
 * @param {Network} network
 * @param {Arm} arm
 * @param {number} back
 * @param {Attributes} attributes
 * @returns {number}
 */
export function addSignal(network, arm, back, attributes) {
  const place = before(arm, back, widthOf(approach(arm).entering.filter((lane) => !lane.height)) + 0.6);
  arm.road.signals.push(
    tag('signal', {
      id: ++network.lastId,
      ...place,
      dynamic: 'no',
      zOffset: 2.2,
      country: 'DE',
      subtype: -1,
      width: 0.9,
      height: 0.9,
      ...attributes,
    }),
  );
  return network.lastId;
}

/**
 * A crosswalk, and the stop line before it.
 * @param {Network} network
 * @param {Arm} arm
 */
export function addCrosswalk(network, arm) {
  const width = widthOf([...arm.road.left, ...arm.road.right].filter((lane) => !lane.height));
  addObject(network, arm.road, { type: 'crosswalk', s: before(arm, 2.5, 0).s, t: 0, length: 3.5, width: width - 0.4 });
  arm.road.crosswalks[arm.end] = 5.6;
  addSignal(network, arm, 5.8, { type: 294, zOffset: 0, height: 0 });
}

/**
 * Lights with one controller for each pair of opposite arms, and arrows on arms of two lanes.
 * @param {Network} network
 * @param {import('./network.mjs').Junction} junction
 * @param {Arm[]} arms four, in order
 */
export function addLights(network, junction, arms) {
  const lights = arms.map((arm) => {
    addCrosswalk(network, arm);
    const lanes = driving(approach(arm).entering);
    for (const [i, subtype] of (lanes.length === 2 ? ['arrowStraightLeft', 'arrowStraightRight'] : []).entries()) {
      const place = before(arm, 9.5, widthOf(lanes.slice(0, i)) + lanes[i].width / 2);
      addObject(network, arm.road, {
        type: 'roadMark',
        subtype,
        ...place,
        hdg: arm.end === 'end' ? 0 : Math.PI,
        length: 4.5,
        width: 1.9,
      });
    }
    return addSignal(network, arm, 5, {
      type: 1_000_001,
      country: 'OpenDRIVE',
      dynamic: 'yes',
      zOffset: 2.6,
      width: 0.45,
      height: 1.25,
    });
  });
  for (const phase of [0, 1]) {
    network.controllers.push({ id: ++network.lastId, signals: [lights[phase], lights[phase + 2]] });
    junction.controllers.push(network.lastId);
  }
}

/**
 * Lines roads with trees and buildings, wherever they are clear of every road and of each other.
 * @param {Network} network
 * @param {{ road: Road, from: number, to: number, storeys: number }[]} stretches with 0 storeys for trees alone
 */
export function addScenery(network, stretches) {
  const random = seeded(7);
  const taken = network.roads
    .filter((road) => road.junction < 0)
    .flatMap((road) =>
      Array.from({ length: Math.ceil(road.path.length / 4) + 1 }, (_, i) => {
        const { x, y } = poseAt(road.path, Math.min(4 * i, road.path.length));
        return { x, y, radius: widthOf(road.right) };
      }),
    );
  /** @type {(road: Road, s: number, t: number, radius: number) => boolean} */
  const claim = (road, s, t, radius) => {
    const { x, y } = shifted(poseAt(road.path, s), 0, t);
    if (taken.some((other) => Math.hypot(other.x - x, other.y - y) < other.radius + radius)) return false;
    taken.push({ x, y, radius });
    return true;
  };
  for (const { road, from, to, storeys } of stretches.filter((stretch) => stretch.storeys)) {
    for (const side of [-1, 1]) {
      const edge = widthOf(road.right);
      for (let s = from + 12; s < to - 8; s += 4) {
        const length = 13 + 8 * random();
        const width = 11 + 4 * random();
        const t = side * (edge + 7 + width / 2);
        const height = 3 * Math.ceil(storeys * (0.4 + 0.6 * random())) + 1;
        if (claim(road, s, t, Math.hypot(length, width) / 2))
          addObject(network, road, { type: 'building', s, t, length, width, height });
      }
    }
  }
  for (const { road, from, to, storeys } of stretches) {
    for (let s = from + 14; s < to - 10; s += 11) {
      for (const side of [-1, 1]) {
        const t = side * (widthOf(road.right) + 2.2 + (storeys ? 0 : 14 * random() ** 2));
        const height = 5 + 2.5 * random();
        if (claim(road, s, t, 0.6)) addObject(network, road, { type: 'tree', s, t, height, radius: 0.3 * height });
      }
    }
  }
}
