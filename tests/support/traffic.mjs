// Runs traffic, and counts what must never happen, from the public state alone.
import { createSimulation } from 'laneway/sim';
import { expect } from 'vitest';

/** Cars whose centres are further apart than this, in metres, cannot touch. */
const TOUCHING = 11.5;

/** This runs for every pair of cars at every step, so it stays apart from the exact test and allocates nothing. */
function areNear({ x, y, z }, i, j) {
  const dx = x[j] - x[i];
  const dy = y[j] - y[i];
  return !(dx * dx + dy * dy > TOUCHING * TOUCHING || Math.abs(z[i] - z[j]) > 2);
}

function overlap(cars, i, j) {
  const dx = cars.x[j] - cars.x[i];
  const dy = cars.y[j] - cars.y[i];
  const reach = (k, axis) =>
    (cars.length[k] * Math.abs(Math.cos(cars.heading[k] - axis)) +
      cars.width[k] * Math.abs(Math.sin(cars.heading[k] - axis))) /
    2;
  return [i, j]
    .flatMap((k) => [cars.heading[k], cars.heading[k] + Math.PI / 2])
    .every((axis) => Math.abs(dx * Math.cos(axis) + dy * Math.sin(axis)) < reach(i, axis) + reach(j, axis));
}

/** Each lane's place to stop for each signal of a kind. */
function stopLines(map, wanted) {
  return map.signals
    .filter(({ kind }) => kind === wanted)
    .flatMap(({ id, key }) => map.signalStops(key).map((stop) => ({ id, ...map.lanePoint(stop) })))
    .map(({ id, x, y, heading }) => ({ id, x, y, heading, cos: Math.cos(heading), sin: Math.sin(heading) }));
}

const beyond = (line, { x, y }) => (x - line.x) * line.cos + (y - line.y) * line.sin;
const aside = (line, { x, y }) => Math.abs((y - line.y) * line.cos - (x - line.x) * line.sin);

/** Each fault is a list of places. Lines of several lanes may coincide, so a light is run only if all of those are red. */
export function watchTraffic(map, simulation, seconds, interval = 0.2) {
  const faults = {
    overlaps: [],
    offRoad: [],
    jumps: [],
    vanished: [],
    gridlocks: [],
    redsRun: [],
    signsRun: [],
    suddenReds: [],
    speeding: [],
  };
  const counts = { redsMet: 0, signsMet: 0, left: 0, fewest: Infinity, metres: 0, longestStand: 0, hardestBraking: 0 };
  const lines = stopLines(map, 'trafficLight');
  const signs = stopLines(map, 'stop');
  let before = new Map();
  let signals = {};
  while (simulation.time < seconds) {
    simulation.step(interval);
    const { vehicles: cars, time } = simulation;
    const shown = signals;
    signals = lines.length ? simulation.signals : {};
    for (const { id } of lines)
      if (shown[id] === 'green' && signals[id] === 'red') faults.suddenReds.push({ id, time });
    const xyz = new Float64Array(3 * cars.count);
    for (let i = 0; i < cars.count; i++) {
      xyz[3 * i] = cars.x[i];
      xyz[3 * i + 1] = cars.y[i];
      xyz[3 * i + 2] = cars.z[i];
    }
    const { keys } = map.locateMany(xyz, { maxDistance: 0.3 });
    const now = new Map();
    counts.fewest = Math.min(counts.fewest, cars.count);
    for (let i = 0; i < cars.count; i++) {
      const x = cars.x[i];
      const y = cars.y[i];
      const heading = cars.heading[i];
      const speed = cars.speed[i];
      const id = cars.id[i];
      const front = {
        x: x + (cars.length[i] / 2) * Math.cos(heading),
        y: y + (cars.length[i] / 2) * Math.sin(heading),
      };
      const car = { id, time, x, y, z: cars.z[i], speed, heading, front, movedAt: time };
      const old = before.get(id) ?? car;
      now.set(id, car);
      if (speed < 0.1) car.movedAt = old.movedAt;
      if (!keys[i]) faults.offRoad.push(car);
      for (let j = 0; j < i; j++)
        if (areNear(cars, i, j) && overlap(cars, i, j)) faults.overlaps.push({ ...car, other: cars.id[j] });
      const moved = Math.hypot(x - old.x, y - old.y);
      if (moved > 1.2 * Math.max(speed, old.speed) * interval + 1) faults.jumps.push(car);
      if (time - car.movedAt >= 180) faults.gridlocks.push(car);
      counts.metres += moved;
      counts.longestStand = Math.max(counts.longestStand, time - car.movedAt);
      counts.hardestBraking = Math.max(counts.hardestBraking, (old.speed - speed) / interval);
      const isNear = (line) =>
        Math.abs(beyond(line, front)) < 8 && aside(line, front) < 1.2 && Math.cos(heading - line.heading) > 0.8;
      const isPassed = (line) => beyond(line, old.front) < 0 && beyond(line, front) >= 0;
      car.sinceStop = old === car || speed < 0.1 ? 0 : old.sinceStop + moved;
      if (signs.some((line) => isNear(line) && isPassed(line))) {
        counts.signsMet++;
        if (car.sinceStop > 15) faults.signsRun.push(car);
      }
      const near = lines.filter(isNear);
      const passed = near.filter(isPassed);
      if (passed.length && passed.every((line) => signals[line.id] === 'red')) faults.redsRun.push(car);
      if (speed < 0.1 && old.speed >= 0.1 && near.some((line) => signals[line.id] === 'red' && beyond(line, front) < 0))
        counts.redsMet++;
      if (Math.round(time / interval) % 25 === 0 && keys[i]) {
        const limits = map.locateAll(car).map((at) => map.laneProperties(at).speedLimit ?? Infinity);
        if (limits.length && speed > Math.max(...limits) + 0.3) faults.speeding.push(car);
      }
    }
    for (const car of [...before.values()].filter(({ id }) => !now.has(id))) {
      counts.left++;
      if (map.locateAll(car).every((at) => map.advance(at, 100).length)) faults.vanished.push(car);
    }
    before = now;
  }
  return { faults, counts };
}

/** Gives the counts of a run that has had no fault. */
export function expectNoFaults(map, options, seconds) {
  const simulation = createSimulation(map, options);
  const { faults, counts } = watchTraffic(map, simulation, seconds);
  const { placed } = simulation;
  simulation.dispose();
  expect(
    Object.entries(faults).flatMap(([kind, places]) => places.slice(0, 1).map((place) => ({ kind, ...place }))),
  ).toEqual([]);
  return { ...counts, placed };
}

/** Gives the vehicles as a list of objects. */
export function listOf({ vehicles }) {
  const names = ['id', 'kind', 'x', 'y', 'heading', 'speed', 'length'];
  return Array.from({ length: vehicles.count }, (_, i) =>
    Object.fromEntries(names.map((name) => [name, vehicles[name][i]])),
  );
}

/** Runs for some seconds, and gives each vehicle's states, five to a second. */
export function tracksOf(simulation, seconds) {
  const tracks = new Map();
  for (let step = 0; step < 5 * seconds; step++) {
    simulation.step(0.2);
    for (const car of listOf(simulation)) {
      if (!tracks.has(car.id)) tracks.set(car.id, []);
      tracks.get(car.id).push({ ...car, time: simulation.time });
    }
  }
  return [...tracks.values()];
}

/** This is the mix of a traffic of cars alone. */
export const ONLY_CARS = { trucks: 0, buses: 0, cyclists: 0 };
