// Keeps its lane, and its distance by radar. It
// heeds no lights, signs or crossing traffic.
function control({ speed, borders, horizon, radar }) {
  const middle = middleOf(borders);
  let wanted = Math.min(
    roadSpeed(horizon),
    endSpeed(middle),
  );
  // Keep 4 m and a second and a half.
  const safeGap = 4 + 1.5 * speed;
  const draw = [middle];
  for (const echo of radar) {
    const at = placeOf(echo);
    if (!isOn(middle, at)) continue;
    const itsSpeed = Math.max(0, speed + echo.radialSpeed);
    const spare = echo.range - safeGap;
    wanted = Math.min(wanted, approach(spare, itsSpeed));
    draw.push({ points: [RADAR, at], color: 'orange' });
  }
  return {
    steering: steerAlong(middle, speed),
    ...pedals(wanted, speed),
    plot: { wanted, safeGap },
    draw: draw.slice(0, 32),
  };
}

// The radar sits on the front bumper.
const RADAR = { x: 2.25, y: 0 };

function placeOf({ range, azimuth }) {
  return {
    x: RADAR.x + range * Math.cos(azimuth),
    y: RADAR.y + range * Math.sin(azimuth),
  };
}

function isOn(line, { x, y }) {
  return line.some(
    (at) => Math.hypot(at.x - x, at.y - y) < 1.7,
  );
}

function middleOf({ left, right }) {
  return left.map(({ x, y }, i) => ({
    x: (x + right[i].x) / 2,
    y: (y + right[i].y) / 2,
  }));
}

// A line of under 50 m shows that the lane ends.
function endSpeed(line) {
  if (line.length >= 20) return Infinity;
  return approach(2.5 * line.length - 7);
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
