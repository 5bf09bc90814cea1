// Holds the speed that it starts with. It brakes to a
// stop if it is about to hit someone whom it can see.
let wanted;

function control({ speed, route, objects }) {
  wanted ??= speed;
  for (const other of objects) {
    if (other.hidden || other.x < 0) continue;
    const reach = 1.4 + other.width / 2;
    const meeting = [other, ...other.path].find((to) =>
      route.some((at) => between(at, to) < reach),
    );
    if (!meeting) continue;
    // Act once 4 m/s² would not keep us 2 m behind it.
    const gap = meeting.x - other.length / 2 - 4.5;
    const its = Math.max(0, other.velocity.x);
    if (speed * speed > its * its + 8 * gap) wanted = 0;
  }
  const aim = route[2 + Math.round(speed / 4)];
  return {
    steering: aim
      ? (10 * aim.y) / (aim.x * aim.x + 9)
      : 0,
    throttle: wanted - speed,
    brake: wanted ? speed - wanted : 1,
    plot: { wanted },
  };
}

const between = (a, b) =>
  Math.hypot(a.x - b.x, a.y - b.y);
