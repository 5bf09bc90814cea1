// Chooses where the simulated driver goes.

/** Returns a trip with its route, to a place from which another route leads back. By default it starts anywhere. */
export function tripOn(map, start) {
  const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).filter(
    ({ type, road, length }) => type === 'driving' && length > 20 && !map.road(road).junction,
  );
  const anywhere = () => {
    const { road, lane, sStart, sEnd } = lanes[Math.floor(Math.random() * lanes.length)];
    return { road, lane, s: (sStart + sEnd) / 2 };
  };
  for (let tries = 0; tries < 1000 && lanes.length; tries++) {
    const [from, to] = [start ?? anywhere(), anywhere()];
    const route = map.route(from, to);
    if (route?.length > 100 && map.route(to, from)) return { from, to, route };
  }
  throw new Error('This map has no round trip.');
}
