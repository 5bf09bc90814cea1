// Holds the speed that it starts with, and brakes for
// whoever it sees in its way, or about to be there.
let cruise;

function control({ speed, route, objects }) {
  cruise ??= speed;
  let wanted = cruise;
  for (const other of objects) {
    if (other.hidden || other.x < 0) continue;
    const reach = 1.4 + other.width / 2;
    const meeting = [other, ...other.path].find((to) =>
      route.some((at) => distance(at, to) < reach),
    );
    if (!meeting) continue;
    // Come down to its speed at 4 m/s², 2 m behind it.
    const gap = meeting.x - other.length / 2 - 4.5;
    const its = Math.max(0, other.velocity.x);
    const squared = Math.max(0, its * its + 8 * gap);
    wanted = Math.min(wanted, Math.sqrt(squared));
  }
  const aim = route[2 + Math.round(speed / 4)];
  return {
    steering: aim
      ? (10 * aim.y) / (aim.x * aim.x + 9)
      : 0,
    throttle: wanted - speed,
    brake: wanted < 0.5 ? 1 : speed - wanted,
    plot: { wanted },
  };
}

const distance = (a, b) =>
  Math.hypot(a.x - b.x, a.y - b.y);
