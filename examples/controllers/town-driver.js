// Drives a route through traffic. Each rule gives
// the highest speed that it allows; the lowest wins.
function control(observation) {
  const { speed, horizon } = observation;
  const line = chooseLine(observation);
  const road = roadSpeed(horizon);
  const rules = ruleSpeed(observation);
  const traffic = trafficSpeed(observation, line);
  const wanted = Math.min(road, rules, traffic);
  return {
    steering: steerAlong(line, speed),
    ...pedals(wanted, speed),
    plot: { wanted, waiting: rules < 1 },
    draw: [
      { points: line, color: wanted < road ? 'orange' : 'lime' },
    ],
  };
}

// Lanes.

// The middle of our lane, or of the next one if the
// route needs that and there is room.
function chooseLine({ speed, horizon, neighbours }) {
  const { own } = neighbours;
  const change = horizon.laneChange;
  if (!own || own.oncoming) return horizon.points;
  if (!change || change.distance > 0) return own.centre;
  const next = neighbours[change.side];
  if (!next) return own.centre;
  const hasBegun =
    Math.abs(next.offset) < 3 * Math.abs(own.offset) &&
    next.offset * own.offset < 0;
  const goes = hasBegun || hasRoom(next, speed);
  return goes ? next.centre : own.centre;
}

// Whether we can move in, and nobody must brake hard.
function hasRoom({ ahead, behind }, speed) {
  const fits = (gap, rear, front) =>
    gap > 2 &&
    rear <= approach(gap - 2 - 0.7 * rear, front);
  return (
    (!ahead || fits(ahead.gap, speed, ahead.speed)) &&
    (!behind || fits(behind.gap, behind.speed, speed))
  );
}

// Rules of the road.

function ruleSpeed({ speed, horizon }) {
  const stops = [
    ...linesToStopAt(horizon, speed),
    ...placesToGiveWay(horizon, speed),
  ];
  // Wait for a gap while there is room to change.
  const change = horizon.laneChange;
  if (change) stops.push(lastPlaceFor(change));
  // Distances count from our centre, not the bumper.
  return approach(Math.min(...stops) - 3.5);
}

function lastPlaceFor({ distance, within, lanes }) {
  return Math.max(distance + 8, within - 8 * lanes);
}

const canStop = (distance, speed, braking) =>
  speed * speed < 2 * braking * distance;

// The stop signs at which we have just stood.
let obeyed = [];

function linesToStopAt({ stopLines }, speed) {
  obeyed = stopLines
    .filter(({ distance }) => distance < 7)
    .map(({ id }) => id)
    .filter((id) => speed < 0.1 || obeyed.includes(id));
  const binds = ({ kind, id, state, distance }) => {
    if (kind === 'stop') return !obeyed.includes(id);
    if (state === 'red') return canStop(distance, speed, 8);
    return (
      state === 'yellow' && canStop(distance - 2, speed, 4)
    );
  };
  return stopLines.filter(binds).map((at) => at.distance);
}

function placesToGiveWay({ conflicts, junctions }, speed) {
  const places = [];
  for (const conflict of conflicts) {
    const { distance, length, approaching } = conflict;
    if (!conflict.givesWay || !approaching) continue;
    // Go if we are through 2 s before it comes.
    const time = timeFor(distance + length, speed) + 2;
    if (approaching.gap > approaching.speed * time) continue;
    // Wait outside the junction, if we still can.
    const entry = junctions.find(
      (at) => at.distance + at.length > distance,
    );
    for (const place of [entry?.distance ?? 0, distance])
      if (canStop(place - 2, speed, 5)) places.push(place);
  }
  return places;
}

// A cautious guess at our time for a way in a junction.
function timeFor(distance, speed) {
  const end = Math.min(approach(distance, speed), 7);
  return distance / Math.max(0.1, (speed + end) / 2);
}

// Other road users.

function trafficSpeed({ speed, objects }, line) {
  let lowest = Infinity;
  for (const other of objects) {
    const meeting = meet(other, line, speed);
    if (!meeting) continue;
    // Keep 2.5 m and a second from bumper to bumper.
    const spare = meeting.gap - 2.5 - speed;
    const allowed = approach(spare, meeting.speed);
    lowest = Math.min(lowest, allowed);
  }
  return lowest;
}

// Where another is in our way, or will be before we
// are past, and its speed in our direction there.
function meet(other, line, speed) {
  const { x, y, heading, length, velocity } = other;
  const isWalker = other.kind === 'pedestrian';
  const clearance = 1.2 + other.width / 2;
  const dx = (Math.cos(heading) * length) / 2;
  const dy = (Math.sin(heading) * length) / 2;
  // Those who follow us must look out for themselves.
  if (x < 0 && dx > length / 4 && !isWalker) return null;
  const body = [-1, 0, 1].map((end) => ({
    x: x + end * dx,
    y: y + end * dy,
  }));
  let first = null;
  [...body, ...other.path].forEach((point, i) => {
    const time = Math.max(0, i - 2) / 2;
    const margin = isWalker && time ? 0.8 : 0;
    const at = placeOn(line, point, clearance + margin);
    if (!at || at.along < 2) return;
    const ourTime = timeFor(at.along + 4, speed);
    if (time > ourTime + 1 && !isWalker) return;
    const gap = at.along - 2.25 - (time ? clearance : 0);
    if (first && first.gap <= gap) return;
    const forward = velocity.x * at.dx + velocity.y * at.dy;
    first = { gap, speed: Math.max(0, forward) };
  });
  return first;
}

// How far along the line a point is, and the line's
// direction there. Null if it is not within reach.
function placeOn(line, { x, y }, reach) {
  for (let i = 0; i + 1 < line.length; i++) {
    const from = line[i];
    const dx = (line[i + 1].x - from.x) / 2.5;
    const dy = (line[i + 1].y - from.y) / 2.5;
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = (y - from.y) * dx - (x - from.x) * dy;
    if (ahead < -0.5 || ahead > 3) continue;
    if (Math.abs(aside) < reach)
      return { along: 2.5 * i + ahead, dx, dy };
  }
  return null;
}

// Basics. Units are metres and seconds.

// The speed from which gentle braking, at 2 m/s²,
// comes down to endSpeed within the distance.
function approach(distance, endSpeed = 0) {
  const squared = endSpeed * endSpeed + 4 * distance;
  return Math.sqrt(Math.max(0, squared));
}

// The speed that limits, bends and the goal allow.
function roadSpeed({ speedLimits, points, length }) {
  const speeds = [30, approach(length - 3)];
  for (const { distance, limit } of speedLimits)
    speeds.push(approach(distance, limit ?? 13.9));
  points.forEach(({ curvature }, i) => {
    // Allow 2 m/s² sideways, and be early.
    const inBend = Math.sqrt(2 / Math.abs(curvature));
    const distance = Math.max(0, 2.5 * i - 5);
    speeds.push(approach(distance, Math.max(2, inBend)));
  });
  return Math.min(...speeds);
}

// Pure pursuit: steers on an arc to a point of the
// line. Aiming further ahead makes that gentler.
function steerAlong(line, speed) {
  if (line.length < 2) return 0;
  const astray = Math.abs(line[0].y);
  const reach = 2 + speed * (0.45 + 0.3 * astray);
  const { x, y } =
    line.find((at) => Math.hypot(at.x, at.y) > reach) ??
    line[line.length - 1];
  // The rear axle is 1.5 m behind the centre, the
  // wheelbase is 2.7 m, and full steering is 30°.
  const chord = Math.hypot(x + 1.5, y);
  const curvature = (2 * y) / (chord * chord);
  return Math.atan(2.7 * curvature) / (Math.PI / 6);
}

// Full throttle gives 3.5 m/s², and full brake 8.
function pedals(wanted, speed) {
  const push = Math.min(2.5 * (wanted - speed), 2.5);
  if (wanted < 0.3) return { brake: 0.2 - push / 8 };
  return { throttle: push / 3.5, brake: -push / 8 };
}
