// Starts simulations for tests.
import { createSimulation } from 'laneway/sim';
import { expect, onTestFinished } from 'vitest';
import { document, open, road } from './maps.mjs';

/** On the straight road, this is at x = 10 and y = -2. */
export const ON_LANE = { road: '1', lane: -1, s: 10 };

/** Loads 400 m of road along +x, with a lane of 4 m each way. */
export const straight = (inner = '') => open(document(road({ length: 400, inner })));

/** Starts a run that is disposed when the test ends. It has no traffic by default. */
export function run(map, options) {
  const simulation = createSimulation(map, { seed: 1, vehicles: 0, ...options });
  onTestFinished(() => simulation.dispose());
  return simulation;
}

/** Gives what the call throws. */
export function failure(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  return expect.unreachable('the call was accepted');
}

/** Gives the steering that leads to a line, by pure pursuit. */
export function steeringFor(line, speed) {
  const { x, y } = line[Math.min(1 + Math.round(speed / 6), line.length - 1)];
  return Math.atan((2 * 2.7 * y) / ((x + 1.5) ** 2 + y ** 2)) / (Math.PI / 6);
}

export const middleOf = ({ left, right }) =>
  left.map(({ x, y }, i) => ({ x: (x + right[i].x) / 2, y: (y + right[i].y) / 2 }));
