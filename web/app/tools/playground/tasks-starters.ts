// The code that each graded task starts from. It runs, but lacks what the task is about.
import laneKeeping from '../../../../examples/controllers/lane-keeping.js?raw';

/** Every example ends with these functions for steering and pedals. */
const BASICS = laneKeeping.slice(laneKeeping.indexOf('// Basics.'));

/** Gives a controller that drives along the road, with the hint where the missing rule belongs. */
function starter(hint: string): string {
  return `function control(observation) {
  const { speed, horizon } = observation;
  let line = horizon.points;
  let wanted = roadSpeed(horizon);

${hint.trim().replaceAll(/^ */gm, '  // ')}

  return {
    steering: steerAlong(line, speed),
    ...pedals(wanted, speed),
    plot: { wanted },
    draw: [line],
  };
}

${BASICS}`;
}

export const STARTERS = {
  lane: `function control({ speed, lane }) {
  // Steer against lane.lateral, in metres, and
  // lane.headingError, in radians. All three are
  // positive to the left. Off the road, lane is null.
  const steering = 0;

  return {
    steering,
    throttle: 0.5 * (10 - speed),
    plot: { headingError: lane?.headingError },
  };
}
`,
  stop: starter(`
    observation.neighbours.own.ahead has the gap to
    the car ahead. Lower wanted as that shrinks:
    approach(), below, gives a speed to stop from.`),
  follow: starter(`
    observation.neighbours.own.ahead has the bus's
    gap and speed. Match that speed at a gap that
    grows with your own; see approach(), below.`),
  signs: starter(`
    horizon.stopLines has each line's distance, kind
    and state. Your bumper is 2.25 m ahead of you.
    Remember that you have stood at the sign, in a
    variable outside this function.`),
  pedestrian: starter(`
    observation.objects has each one's kind, and its
    path for the next 4 s. Lower wanted if a path
    comes near your line.`),
  overtake: starter(`
    observation.neighbours.left is the oncoming lane.
    Follow the lorry until nobody is ahead there.
    Then take that lane's centre as your line, and
    come back when the lorry is behind you.`),
  leftTurn: starter(`
    horizon.conflicts says where you must give way,
    and who is approaching. Wait before the junction
    until their gap lasts longer than your turn.`),
};
