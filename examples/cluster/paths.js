// Draws where the ego and the nearest cars will be in the next seconds. Each line is made once, and updated in place.
const SECONDS = 3;
const POINTS = 16;
const PREDICTED_CARS = 4;
/** The ego's trajectory turns amber where it pulls sideways by more than this many m/s². */
const FIRM_PULL = 2;

/** A layer comes and goes with its map, and takes its lines along. */
const linesOf = new WeakMap();

function update(line, horizon, from, speed, colorOf) {
  const metres = Math.min(horizon ? speed * SECONDS : 0, (horizon?.length ?? 0) - from);
  const points = Array.from({ length: metres > 1 ? POINTS : 0 }, (_, i) =>
    horizon.pointAt(from + (metres * i) / (POINTS - 1)),
  );
  line.setPoints(
    points.flatMap(({ x, y, z }) => [x, y, z]),
    { colors: points.map(colorOf), opacities: points.map((_, i) => 1 - i / POINTS) },
  );
}

export function drawPaths({ map, layer, egoStatus }, actors) {
  if (!layer || !egoStatus) return;
  if (!linesOf.has(layer))
    linesOf.set(
      layer,
      Array.from({ length: PREDICTED_CARS + 1 }, () => layer.addLine([], { width: 0.5 })),
    );
  const [trajectory, ...predictions] = linesOf.get(layer);
  const { pose, speed, horizon, isStale } = egoStatus;
  const byPull = ({ curvature }) => (speed ** 2 * Math.abs(curvature) > FIRM_PULL ? '#ffb020' : '#ffffff');
  update(trajectory, isStale ? null : horizon, 2, speed, byPull);

  const gap = ({ x, y }) => Math.hypot(x - pose.x, y - pose.y);
  const cars = actors.filter(({ kind }) => kind !== 'pedestrian' && kind !== 'cyclist');
  cars.sort((a, b) => gap(a) - gap(b));
  for (const [i, line] of predictions.entries()) {
    const lane = cars[i] && map.locate(cars[i], { types: ['driving'] });
    update(line, lane && map.horizon(lane, { length: 120 }), 2, cars[i]?.speed, () => '#8a63d2');
  }
}
