// Describes every name that a controller sees or returns, for the editor to offer. The types keep it complete.
import type { Answer, DrawnLine, EgoHorizon, LaneUser, Observation, SensedLane, TrackedObject } from 'laneway/sim';
import type { Phrase } from './chinese.ts';

/** A value has named `members`, or is a list of `items`, or is a plain value. */
export type Shape = { about: Phrase; members?: Members; items?: Shape };
export type Members<Name extends string = string> = Record<Name, Shape>;

/** Takes a bare phrase for a member that is a plain value. */
type Described<Value> = Record<keyof NonNullable<Value> & string, Phrase | Shape>;

function membersOf<Value>(described: Described<Value>): Members {
  const entries = Object.entries<Phrase | Shape>(described);
  return Object.fromEntries(entries.map(([name, about]) => [name, typeof about === 'string' ? { about } : about]));
}

function objectOf<Value>(about: Phrase, described: Described<Value>): Shape {
  return { about, members: membersOf<Value>(described) };
}

function listOf<List extends unknown[]>(about: Phrase, described: Described<List[number]>): Shape {
  return { about, items: objectOf<List[number]>(about, described) };
}

const XY = { x: 'm ahead', y: 'm to the left' } as const;
const STRETCH = { distance: 'm along the road', length: 'm' } as const;
const WHO = { id: 'Its id', kind: 'car, truck, bus, cyclist, pedestrian or other' } as const;
const POINTS = listOf<Observation['route']>('List of points', XY);

const laneUser = (about: Phrase): Shape =>
  objectOf<LaneUser>(about, { ...WHO, gap: 'm from the bumper', speed: 'm/s' });

const SENSED_LANE = objectOf<SensedLane>('A lane, or null', {
  oncoming: 'true or false',
  mayChange: 'Whether the marks allow crossing',
  changeLength: 'm for which they do',
  offset: 'm to the left',
  width: 'm',
  centre: POINTS,
  ahead: laneUser('The nearest, or null'),
  behind: laneUser('The nearest, or null'),
});

const OBJECTS = listOf<TrackedObject[]>('List of road users and obstacles', {
  ...WHO,
  ...XY,
  heading: 'rad to the left',
  velocity: objectOf<TrackedObject['velocity']>('m/s over the ground', { x: 'm/s', y: 'm/s' }),
  length: 'm',
  width: 'm',
  height: 'm',
  lane: 'own, left, right or null',
  along: 'm along the road',
  lateral: 'm to the left',
  hidden: 'Whether it is out of sight',
  path: { ...POINTS, about: 'Where it is expected, every 0.5 s' },
});

const HORIZON = objectOf<EgoHorizon>('The road ahead', {
  length: 'm',
  followsRoute: 'true or false',
  points: listOf<EgoHorizon['points']>('List of points', { ...XY, heading: 'rad to the left', curvature: '1/m to the left' }),
  speedLimits: listOf<EgoHorizon['speedLimits']>('List of limits', { distance: 'm along the road', limit: 'm/s, or null' }),
  stopLines: listOf<EgoHorizon['stopLines']>('List of lines at lights and signs', {
    distance: 'm along the road',
    kind: 'trafficLight, stop or giveWay',
    id: 'Its id',
    state: 'red, yellow, green or null',
  }),
  crosswalks: listOf<EgoHorizon['crosswalks']>('List of crosswalks', STRETCH),
  junctions: listOf<EgoHorizon['junctions']>('List of junctions', {
    ...STRETCH,
    turn: 'The way through it',
    rule: 'none, lights, giveWay or priority',
  }),
  conflicts: listOf<EgoHorizon['conflicts']>('List of ways that cross or join', {
    ...XY,
    ...STRETCH,
    kind: 'cross or merge',
    givesWay: 'Whether you must give way',
    approaching: laneUser('Who gets there first, or null'),
  }),
  laneChange: objectOf<EgoHorizon['laneChange']>('The change that the route needs, or null', {
    side: 'left or right',
    lanes: 'How many lanes',
    distance: 'm along the road',
    within: 'm in which to make it',
  }),
});

export const OBSERVATION: Members = membersOf<Observation>({
  time: 's since the start',
  speed: 'm/s',
  yawRate: 'rad/s',
  lane: objectOf<Observation['lane']>('Place in the lane, or null', {
    lateral: 'm to the left',
    headingError: 'rad to the left',
    speedLimit: 'm/s, or null',
  }),
  borders: objectOf<Observation['borders']>('The lane’s borders', { left: POINTS, right: POINTS }),
  radar: listOf<Observation['radar']>('List of echoes', {
    range: 'm from the bumper',
    azimuth: 'rad to the left',
    radialSpeed: 'm/s away',
    intensity: '0 to 1',
  }),
  gap: 'm to what is ahead, or null',
  route: POINTS,
  distanceToGoal: 'm of the route that are left, or null',
  objects: OBJECTS,
  horizon: HORIZON,
  neighbours: objectOf<Observation['neighbours']>('Your lane and those beside it', {
    own: SENSED_LANE,
    left: SENSED_LANE,
    right: SENSED_LANE,
  }),
});

export const ANSWER: Members = membersOf<Answer>({
  throttle: '0 to 1',
  brake: '0 to 1',
  steering: '-1 to 1, positive to the left',
  reverse: 'true or false',
  plot: 'Numbers to plot, by name',
  draw: 'List of lines to draw',
});

export const LINE: Members = membersOf<DrawnLine>({ points: POINTS, color: 'A CSS colour' });
