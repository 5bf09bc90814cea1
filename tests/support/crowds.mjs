// Watches a run with pedestrians for what must not happen.

/** How far a point is outside a vehicle's footprint. */
function gapTo(cars, i, x, y) {
  const [dx, dy, cos, sin] = [x - cars.x[i], y - cars.y[i], Math.cos(cars.heading[i]), Math.sin(cars.heading[i])];
  return Math.max(
    Math.abs(dx * cos + dy * sin) - cars.length[i] / 2,
    Math.abs(dy * cos - dx * sin) - cars.width[i] / 2,
  );
}

/** `onStart` is called with each pedestrian that steps off a kerb. */
export function watchCrowd(simulation, seconds, onStart = () => {}) {
  const seen = { hits: [], crossings: 0, longestStand: 0, longestCrossing: 0, longestHalt: 0 };
  const [carsMovedAt, people] = [new Map(), []];
  while (simulation.time < seconds) {
    simulation.step(0.2);
    const { vehicles: cars, pedestrians, time } = simulation;
    for (let i = 0; i < cars.count; i++) {
      if (cars.speed[i] > 0.3 || !carsMovedAt.has(cars.id[i])) carsMovedAt.set(cars.id[i], time);
      seen.longestStand = Math.max(seen.longestStand, time - carsMovedAt.get(cars.id[i]));
    }
    for (let j = 0; j < pedestrians.count; j++) {
      const [x, y, z, state] = ['x', 'y', 'z', 'state'].map((name) => pedestrians[name][j]);
      const person = (people[j] ??= { x, y, movedAt: 0, since: 0 });
      if (state !== person.state) person.since = time;
      if (state === 'crossing' && person.state !== state) {
        seen.crossings++;
        onStart({ x, y, z, heading: pedestrians.heading[j], index: j });
      }
      person.state = state;
      if (state === 'crossing') seen.longestCrossing = Math.max(seen.longestCrossing, time - person.since);
      if (Math.hypot(x - person.x, y - person.y) > 2) Object.assign(person, { x, y, movedAt: time });
      seen.longestHalt = Math.max(seen.longestHalt, time - person.movedAt);
      for (let i = 0; i < cars.count; i++) {
        const isNear = Math.abs(x - cars.x[i]) < 3 && Math.abs(z - cars.z[i]) < 2;
        if (isNear && gapTo(cars, i, x, y) < 0.15) seen.hits.push({ time, x, y, state, speed: cars.speed[i] });
      }
    }
  }
  return seen;
}
