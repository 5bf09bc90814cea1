// The controllers that the playground offers to start from. Their lines are short, to fit the editor.

const PURSUIT = `
// Pure pursuit. Full steering is 30 degrees.
function steerTo(points, speed) {
  const ahead = 1 + Math.round(speed / 6);
  const { x, y } = points[ahead] ?? points.at(-1);
  const fromAxle = Math.hypot(x + 1.5, y);
  const curvature = (2 * y) / (fromAxle * fromAxle);
  return Math.atan(2.7 * curvature) / (Math.PI / 6);
}

function pedals(acceleration) {
  return {
    throttle: acceleration / 3.5,
    brake: -acceleration / 8,
  };
}
`;

const MIDDLE = `
function middleOf({ left, right }) {
  return left.map(({ x, y }, i) => ({
    x: (x + right[i].x) / 2,
    y: (y + right[i].y) / 2,
  }));
}
`;

export const PRESETS = {
  'Lane keeping': {
    vehicles: 0,
    code: `function control({ speed, borders }) {
  const middle = middleOf(borders);
  if (middle.length < 4) return { brake: 1 };
  const wanted = Math.min(9, middle.length);
  const steering = steerTo(middle, speed);
  return { steering, ...pedals(wanted - speed) };
}
${MIDDLE}${PURSUIT}`,
  },
  'Adaptive cruise': {
    vehicles: 30,
    code: `function control({ speed, borders, radar, lane }) {
  const middle = middleOf(borders);
  if (middle.length < 4) return { brake: 1 };
  const limit = Math.min(lane?.speedLimit ?? 14, 14);
  let push = Math.min(limit, middle.length) - speed;
  for (const echo of radar) {
    if (!isInLane(echo, middle)) continue;
    // Keep 4 m and a second and a half.
    const spare = echo.range - 4 - 1.5 * speed;
    const wish = 0.3 * spare + 0.8 * echo.radialSpeed;
    push = Math.min(push, wish);
  }
  const steering = steerTo(middle, speed);
  return { steering, ...pedals(push) };
}

function isInLane({ range, azimuth }, middle) {
  const x = 2.25 + range * Math.cos(azimuth);
  const y = range * Math.sin(azimuth);
  return middle.some(
    (at) => Math.hypot(at.x - x, at.y - y) < 1.7,
  );
}
${MIDDLE}${PURSUIT}`,
  },
  'Following a route': {
    vehicles: 0,
    code: `function control({ speed, route }) {
  if (route.length < 3) return { brake: 1 };
  // Slow for the bend ahead, and for the goal.
  const far = route[8] ?? route.at(-1);
  const bend = Math.abs(Math.atan2(far.y, far.x));
  const wanted = Math.min(
    12 / (1 + 4 * bend),
    1.8 * Math.sqrt(route.length - 2),
  );
  const steering = steerTo(route.slice(1), speed);
  return { steering, ...pedals(1.5 * (wanted - speed)) };
}
${PURSUIT}`,
  },
};

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** Gives the example whose whole code this is. */
export const presetOf = (code: string): PresetName | undefined =>
  PRESET_NAMES.find((name) => PRESETS[name].code === code);
