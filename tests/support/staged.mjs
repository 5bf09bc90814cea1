// Small maps and scripted drivers, for staging what the score must judge.
import { createSimulation } from 'laneway/sim';
import { onTestFinished } from 'vitest';
import { star } from './junctions.mjs';
import { cubic, document, lane, open, road, section } from './maps.mjs';
import { roadType, signal, signals } from './signs.mjs';

export const LIGHT = 1_000_001;
export const STOP = 206;
export const GIVE_WAY = 205;

const width = cubic('width', 3.5);
const pavement = (id) => lane(id, { type: 'sidewalk', width });

/** A road of 600 m along x, with two lanes each way between pavements. The right lanes have y = -1.75 and -5.25. */
export function avenue({ centre = 'solid', kmh = 72, signs = [], ...more } = {}) {
  const lanes = section({
    left: [pavement(3), lane(2, { width }), lane(1, { width })],
    right: [lane(-1, { width }), lane(-2, { width }), pavement(-3)],
    centre: `<roadMark sOffset="0" type="${centre}" laneChange="none"/>`,
  });
  return open(document(road({ length: 600, lanes, inner: roadType(kmh) + signals(...signs), ...more })));
}

/** A crossroads whose arms have signals of these types, with the ids "s0" to "s3". Arm 0 lies to the east. */
export const crossroads = (types = {}, options = {}) =>
  open(
    star({
      ...options,
      onArm: (arm) =>
        types[arm]
          ? signals(
              signal({
                id: `s${arm}`,
                s: 1,
                t: options.rule === 'LHT' ? -5 : 5,
                orientation: '-',
                type: types[arm],
                dynamic: types[arm] === LIGHT ? 'yes' : 'no',
              }),
            )
          : '',
    }),
  );

/** Starts a run without traffic, which is disposed when the test ends. */
export function begin(map, ego, egoSpeed = 0, options = {}) {
  const simulation = createSimulation(map, { seed: 1, vehicles: 0, ego, egoSpeed, ...options });
  onTestFinished(() => simulation.dispose());
  return simulation;
}

/** Gives the control that steers for a point, and holds a speed. */
export function towards(ego, { x, y }, speed) {
  const angle = Math.atan2(y - ego.y, x - ego.x) - ego.heading;
  const steering = Math.atan((5.4 * Math.sin(angle)) / Math.hypot(x - ego.x, y - ego.y)) / (Math.PI / 6);
  return { steering, throttle: speed && speed - ego.speed + 0.05, brake: speed ? (ego.speed - speed) / 2 : 1 };
}

/** Asks `control` for the ego's controls ten times a second, and gives the score. */
export function drive(simulation, seconds, control = () => ({})) {
  for (let i = 0; i < Math.round(seconds * 10); i++) {
    simulation.setControl(control(simulation.ego, simulation.time));
    simulation.step(0.1);
  }
  return simulation.score;
}

const valueOf = (given, ...state) => (typeof given === 'function' ? given(...state) : given);

/** Drives along +x. The speed and the y may be functions of the ego and the time. */
export const along = (speed, y) => (ego, time) =>
  towards(ego, { x: ego.x + 4 + ego.speed, y: valueOf(y ?? ego.y, ego, time) }, valueOf(speed, ego, time));

/** Drives along the points of a line, blind to everything else. */
export function blindly({ points }, speed) {
  const line = [];
  for (let i = 0; i + 3 < points.length; i += 3) {
    const [dx, dy] = [points[i + 3] - points[i], points[i + 4] - points[i + 1]];
    const steps = Math.ceil(2 * Math.hypot(dx, dy));
    for (let k = 1; k <= steps; k++)
      line.push({ x: points[i] + (dx * k) / steps, y: points[i + 1] + (dy * k) / steps });
  }
  let next = 0;
  return (ego, time) => {
    const isNear = () => Math.hypot(line[next].x - ego.x, line[next].y - ego.y) < 2.5 + 0.3 * ego.speed;
    while (next + 1 < line.length && isNear()) next++;
    return towards(ego, line[next], isNear() ? 0 : valueOf(speed, ego, time));
  };
}

export const lineThrough = (...corners) => ({ points: corners.flatMap(([x, y]) => [x, y, 0]) });
export const kindsOf = ({ events }) => events.map(({ kind }) => kind);
