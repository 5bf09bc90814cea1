// What judging a run costs, against the same drive unjudged.
import { loadMap } from 'laneway';
import { createSimulation } from 'laneway/sim';
import { race } from './measure.mjs';

const [SECONDS, READINGS, ROUNDS] = [8, 1000, 9];

/** Gives the longest route between some of the longest lanes, with its start. */
function longTrip(map) {
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .toSorted((a, b) => b.length - a.length)
    .slice(0, 12)
    .map(({ road, lane, sStart, sEnd }) => ({ road, lane, s: (sStart + sEnd) / 2 }));
  return places
    .flatMap((ego) => places.map((goal) => ({ ego, route: map.route(ego, goal) })))
    .filter(({ route }) => route)
    .toSorted((a, b) => b.route.length - a.route.length)[0];
}

export async function measureScoring(bytes) {
  const map = await loadMap(bytes);
  const { ego, route } = longTrip(map);
  const rows = {};
  for (const vehicles of [0, 150]) {
    const [judged, unjudged] = [0, 1].map(() => createSimulation(map, { seed: 1, vehicles, ego }));
    for (const simulation of [judged, unjudged]) simulation.follow(route);
    // A run that has reached its goal is no longer judged, while the follower drives on.
    const { x, y, z } = unjudged.ego;
    unjudged.setRoute({ points: [x, y, z, x, y, z] });
    const times = await race(
      {
        judged: () => judged.step(SECONDS),
        unjudged: () => unjudged.step(SECONDS),
        read: () => Array.from({ length: READINGS }, () => judged.score),
      },
      ROUNDS,
    );
    rows[`a judged drive among ${vehicles} vehicles, against one that is not`] = times.judged / times.unjudged;
    rows[`  µs for a step of 0.1 s among ${vehicles}`] = (100 * times.judged) / SECONDS;
    rows['µs to read the score'] = (1000 * times.read) / READINGS;
    for (const simulation of [judged, unjudged]) simulation.dispose();
  }
  map.dispose();
  return rows;
}
