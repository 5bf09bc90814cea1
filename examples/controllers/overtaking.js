// Plans its way past slower traffic. All from "Lanes"
// on is the town driver, which drives in between.

// We pass on the left, unless oncoming traffic has
// shown that this country drives on the left.
let passSide = 'left';
const homeSide = () =>
  passSide === 'left' ? 'right' : 'left';
// The id of the one that we are passing, or null.
let passing = null;
// The sideways move that we are making, or null.
let move = null;
// A plan has the road to spare, and a highest speed.
const NO_PLAN = { spare: null, speed: Infinity };

function control(observation) {
  const { speed, horizon } = observation;
  if (move) trackMove(observation);
  let plan = NO_PLAN;
  if (passing !== null) plan = goOnPassing(observation);
  else if (!move) plan = considerPassing(observation);
  const line = move
    ? pathOf(move)
    : chooseLine(observation);
  // A move sideways takes at least 2.2 s.
  const isMoving = move && move.done < move.length;
  const wanted = Math.min(
    plan.speed,
    isMoving ? move.length / 2.2 : Infinity,
    roadSpeed(horizon),
    lineSpeed(move?.lane.centre ?? line),
    ruleSpeed(observation),
    trafficSpeed(observation, line),
  );
  const color = move ? 'orange' : 'lime';
  return {
    steering: steerAlong(line, speed),
    ...pedals(wanted, speed),
    plot: { wanted, spareRoad: plan.spare },
    draw: [{ points: line, color }],
  };
}

// Deciding.

function considerPassing(observation) {
  const { speed, neighbours } = observation;
  const { own, left, right } = neighbours;
  if (own && !own.oncoming) {
    if (left?.oncoming) passSide = 'left';
    if (right?.oncoming) passSide = 'right';
  }
  const lead = own?.ahead;
  const lane = neighbours[passSide];
  if (!lead || !lane || lead.kind === 'pedestrian')
    return NO_PLAN;
  const spare = spareRoad(observation, lead, lane);
  const isClose = lead.gap < 14 + 2.5 * speed;
  const isFree = lane.mayChange && hasRoom(lane, speed);
  if (isClose && isFree && spare > 20 && lead.gap > 5) {
    passing = lead.id;
    startMove(lane, speed);
    return { spare, speed: Infinity };
  }
  return { spare, speed: hangBack(lead, speed) };
}

function goOnPassing(observation) {
  const { speed, neighbours, objects } = observation;
  const { lane } = move;
  const isOut = lane === neighbours.own;
  const home = neighbours[isOut ? homeSide() : 'own'];
  if (!home) {
    passing = move = null;
    return NO_PLAN;
  }
  const other = objects.find(({ id }) => id === passing);
  const isPast = !other || other.x < 0;
  const lead = home.ahead;
  const spare =
    lead && spareRoad(observation, lead, lane);
  // The road has run out for passing the next one.
  const staysBehind = spare < 0 && lead.gap > 0;
  // Giving up in the oncoming lane, any gap must do.
  const isUrgent =
    staysBehind && !isPast && lane.oncoming;
  const fits = isUrgent
    ? !home.behind || home.behind.gap > 2
    : hasRoom(home, speed);
  if ((isPast || staysBehind) && fits) {
    passing = null;
    startMove(home, isUrgent ? speed / 2 : speed);
  }
  if (isUrgent) return { spare, speed: 0 };
  if (!staysBehind) return { spare, speed: Infinity };
  return { spare, speed: hangBack(lead, speed) };
}

// Follows with enough room for a move sideways.
function hangBack(lead, speed) {
  const room = lead.gap - 10 - speed;
  return approach(room, Math.max(0, lead.speed));
}

// The metres that would be left over after passing.
// A negative number says that it cannot be done.
function spareRoad(observation, lead, lane) {
  const { speed, horizon, neighbours } = observation;
  const top = topSpeed(horizon);
  const gain = top - lead.speed;
  if (gain < 1 || lead.speed < -0.5) return -1;
  // Speeding up, at 2 m/s², loses us some ground.
  const lack = Math.max(0, top - speed);
  const lost = (lack * lack) / 4;
  const toGain = queueEnd(observation, lead) + 7;
  // The last second takes us back across the line.
  const time = (toGain + lost) / gain + 1;
  let needed = top * time - lost;
  if (!lane.oncoming) {
    // We may stay in this lane, unless it is as slow.
    const next = lane.ahead;
    const isNear = next && next.gap < lead.gap + 40;
    if (isNear && next.speed < lead.speed + 1) return -1;
    needed = Math.min(needed, 80);
  }
  // Whoever is near a junction may just be waiting.
  const ends = [
    ...horizon.junctions,
    ...horizon.stopLines,
    ...horizon.crosswalks,
  ].map(({ distance }) => distance - 30);
  if (horizon.length < 149) ends.push(horizon.length);
  if (horizon.laneChange)
    ends.push(horizon.laneChange.within);
  if (lane.oncoming) {
    // Expect someone just beyond the sensors' 250 m.
    const next = lane.ahead ?? { gap: 250, speed: -top };
    ends.push(next.gap + next.speed * time);
    // The broken line must last, too.
    const isOut = lane === neighbours.own;
    const across = isOut ? neighbours[homeSide()] : lane;
    ends.push(across.changeLength);
  }
  return Math.min(250, ...ends) - needed;
}

// The speed that we can hold for the next 100 m.
function topSpeed({ points, speedLimits }) {
  const bends = points
    .slice(0, 40)
    .map((at) => Math.sqrt(2 / Math.abs(at.curvature)));
  const limits = speedLimits.map(
    (at) => at.limit ?? 13.9,
  );
  return Math.min(30, ...bends, ...limits);
}

// How far ahead the first gap is that we would fit in.
function queueEnd({ objects }, lead) {
  const first = objects.find(({ id }) => id === lead.id);
  if (!first) return lead.gap + 20;
  let end = first.along + first.length / 2;
  for (const { lane, along, length } of objects) {
    const isNext = along > end && along < end + 30;
    if (lane === first.lane && isNext)
      end = along + length / 2;
  }
  return end;
}

// Moving sideways.

function startMove(lane, speed) {
  const length = Math.max(14, 2.6 * speed);
  move = { lane, shift: -lane.offset, length, done: 0 };
}

// Lanes change their names as we cross the line, so
// look for the one that lies where ours just did.
function trackMove({ speed, neighbours }) {
  const away = (lane) =>
    Math.abs(lane.offset - move.lane.offset);
  const lane = Object.values(neighbours).find(
    (each) => each && away(each) < 1.5,
  );
  move.lane = lane;
  move.done += 0.1 * speed;
  const isOver =
    passing === null && move.done > move.length;
  if (!lane || isOver) passing = move = null;
}

// An S-curve from where we began to the lane's middle.
function pathOf({ lane, shift, length, done }) {
  return lane.centre.map(({ x, y }, i) => {
    const t = Math.min(1, (done + 2.5 * i) / length);
    return {
      x,
      y: y + shift * (1 - t * t * (3 - 2 * t)),
    };
  });
}

// Lanes.

// The middle of our lane, or of the next one if the
// route needs that and there is room.
function chooseLine(observation) {
  const { own } = observation.neighbours;
  if (!own || own.oncoming)
    return observation.horizon.points;
  const next = laneToTake(observation);
  return (next?.isOpen ? next : own).centre;
}

// The lane that the route wants us in now, if any.
function laneToTake({ speed, horizon, neighbours }) {
  const change = horizon.laneChange;
  const next = change && neighbours[change.side];
  if (!next || change.distance > 0) return null;
  // A quarter of the way across, we carry on.
  const { offset } = neighbours.own;
  const share = offset / (offset - next.offset);
  const isOpen = share > 0.25 || hasRoom(next, speed);
  return { centre: next.centre, isOpen };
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

function ruleSpeed(observation) {
  const { speed, horizon } = observation;
  const stop = Math.min(
    ...linesToStopAt(horizon, speed),
    ...placesToGiveWay(horizon, speed),
    lastPlaceToChange(observation),
  );
  // Distances count from our centre, not the bumper.
  return approach(stop - 3.5);
}

// The seconds that we have stood for a lane change.
let waited = 0;

function lastPlaceToChange(observation) {
  const change = observation.horizon.laneChange;
  if (!change) {
    waited = 0;
    return Infinity;
  }
  const { distance, within, lanes } = change;
  const isShut =
    laneToTake(observation)?.isOpen === false;
  if (isShut && observation.speed < 0.1) waited += 0.1;
  // If no gap comes, roll on and hope to be let in.
  const least = isShut && waited < 15 ? 0 : distance + 8;
  return Math.max(least, within - 8 * lanes);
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
    if (state === 'red')
      return canStop(distance, speed, 8);
    return (
      state === 'yellow' &&
      canStop(distance - 2, speed, 4)
    );
  };
  return stopLines.filter(binds).map((at) => at.distance);
}

function placesToGiveWay(
  { conflicts, junctions },
  speed,
) {
  const places = [];
  for (const conflict of conflicts) {
    const { distance, length, approaching } = conflict;
    const isComing = approaching?.speed > 0.5;
    if (!conflict.givesWay || !isComing) continue;
    // Go if we are through 2 s before it comes.
    const time = timeFor(distance + length, speed) + 2;
    // It may be speeding up, by 1 m/s².
    const reach = (approaching.speed + time / 2) * time;
    if (approaching.gap > reach) continue;
    // Wait outside the junction, if we still can.
    const entry = junctions.find(
      (at) => at.distance + at.length > distance,
    );
    for (const place of [entry?.distance ?? 0, distance])
      if (canStop(place - 2, speed, 5))
        places.push(place);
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
    if (!at || (at.along < 2 && !isWalker)) return;
    const ourTime = timeFor(at.along + 4, speed);
    if (time > ourTime + 1 && !isWalker) return;
    const gap = at.along - 2.25 - (time ? clearance : 0);
    if (first && first.gap <= gap) return;
    const forward =
      velocity.x * at.dx + velocity.y * at.dy;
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

// The horizon goes along the route, which our lane may
// not. So mind our own line's bends, and its end.
function lineSpeed(line) {
  const ends = line.length < 20;
  let lowest = ends
    ? approach(2.5 * line.length - 7)
    : 30;
  for (let i = 2; i < line.length; i++) {
    const [a, b, c] = line.slice(i - 2, i + 1);
    const kink = Math.hypot(
      a.x - 2 * b.x + c.x,
      a.y - 2 * b.y + c.y,
    );
    // The points are 2.5 m apart. Allow 3 m/s².
    const inBend = 2.5 * Math.sqrt(3 / kink);
    const allowed = approach(2.5 * (i - 2), inBend);
    lowest = Math.min(lowest, allowed);
  }
  return lowest;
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
  const push = Math.min(2.5 * (wanted - speed), 3);
  if (speed < -0.2) return { brake: 1 };
  if (wanted < 0.3) return { brake: 0.2 - push / 8 };
  return { throttle: push / 3.5, brake: -push / 8 };
}
