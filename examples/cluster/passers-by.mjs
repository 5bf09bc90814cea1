// Pedestrians and cyclists beside a route. They keep to their own lanes, and so need no simulation.
const USERS = { sidewalk: { kind: 'pedestrian', speed: 1.4 }, biking: { kind: 'cyclist', speed: 4.5 } };
const MIN_LANE_METRES = 30;
const MAX_PASSERS_BY = 40;

/** Gives a function that says where they are at a time. Each goes along one lane, and then starts it again. */
export function passersBy(map, route) {
  const roads = new Set(route.steps.map(({ road }) => road));
  const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ road, type, sStart, sEnd }) => roads.has(road) && USERS[type] && sEnd - sStart > MIN_LANE_METRES)
    .slice(0, MAX_PASSERS_BY);
  return (time) =>
    lanes.map(({ key, road, section, lane, type, direction, sStart, sEnd }) => {
      const { kind, speed } = USERS[type];
      const metres = 17 * key + speed * time;
      const along = metres % (sEnd - sStart);
      const { x, y, z, heading } = map.lanePoint({
        road,
        section,
        lane,
        s: direction < 0 ? sEnd - along : sStart + along,
      });
      // Each round has its own id, so that nobody glides back to the start.
      return { id: `${kind} ${key} ${Math.floor(metres / (sEnd - sStart))}`, kind, x, y, z, heading, speed };
    });
}
