// The playground's graded tasks. Their roads and lights are those of the sample town.
import type { LaneAddress } from 'laneway';
import type { DemoSetup } from 'laneway/sim';
import { t } from './tasks-chinese.ts';
import { STARTERS } from './tasks-starters.ts';
import type { Wording } from './wording.ts';

/** A run passes if it ends with a score of at least `passMark`. `code` is the starter, which does not. */
export type Task = { id: string; title: Wording; goal: Wording; passMark: number; setup: DemoSetup; code: string };

const WEST_AVENUE = '1';
const MARKET_AVENUE = '2';
const EAST_AVENUE = '3';
const HIGH_STREET = '4';
const PARK_CRESCENT = '6';
const MILL_ROAD = '7';
/** These are the lights of Market Cross, by the side from which their traffic comes. */
const LIGHTS = { east: '22', north: '25', west: '30', south: '33' };

const at = (road: string, lane: number, s: number): LaneAddress => ({ road, lane, s });
/** A task has no random traffic, so that a controller always gets the same score. */
const STAGED = { seed: 1, vehicles: 0 };

export const TASKS: readonly Task[] = [
  {
    id: 'keep-lane',
    title: () => t('Keep your lane'),
    goal: () => t('Drive over the viaduct within 60 s, without leaving the road or speeding.'),
    passMark: 100,
    setup: { ...STAGED, start: at(MILL_ROAD, -1, 10), goal: at(MILL_ROAD, -1, 440), timeLimit: 60 },
    code: STARTERS.lane,
  },
  {
    id: 'stop-behind-car',
    title: () => t('Stop behind a car'),
    goal: () => t('A car has broken down ahead. Stop less than 5 m behind it, without touching it.'),
    // The goal lies beyond the car, so the mark is the share of the route that ends 5 m behind it.
    passMark: 80,
    setup: {
      ...STAGED,
      start: at(MILL_ROAD, -1, 160),
      goal: at(MILL_ROAD, -1, 260),
      egoSpeed: 13,
      actors: [{ lane: at(MILL_ROAD, -1, 249.5) }],
      timeLimit: 20,
    },
    code: STARTERS.stop,
  },
  {
    id: 'follow-bus',
    title: () => t('Follow a bus'),
    goal: () => t('Keep up with the bus without hitting it, and reach the goal within 50 s.'),
    passMark: 100,
    setup: {
      ...STAGED,
      start: at(MILL_ROAD, 1, 440),
      goal: at(MILL_ROAD, 1, 90),
      egoSpeed: 8,
      actors: [{ kind: 'bus', lane: at(MILL_ROAD, 1, 390), speed: 7 }],
      timeLimit: 50,
    },
    code: STARTERS.follow,
  },
  {
    id: 'stop-sign-red-light',
    title: () => t('Stop sign and red light'),
    goal: () => t('Come to a full stop at the sign. Then drive up to the red light, and wait at its line.'),
    // The light stays red and the goal lies beyond it, so the mark is the share of the route that ends near its line.
    passMark: 81,
    setup: {
      ...STAGED,
      start: at(PARK_CRESCENT, -1, 120),
      goal: at(WEST_AVENUE, 2, 226),
      egoSpeed: 8,
      lights: { [LIGHTS.east]: 'red' },
      timeLimit: 45,
    },
    code: STARTERS.signs,
  },
  {
    id: 'pedestrian',
    title: () => t('A pedestrian steps out'),
    goal: () => t('Someone crosses from behind a parked van. Let them pass, and reach the goal within 25 s.'),
    passMark: 100,
    setup: {
      ...STAGED,
      start: at(MARKET_AVENUE, -2, 5),
      goal: at(MARKET_AVENUE, -2, 100),
      egoSpeed: 13,
      actors: [
        { kind: 'truck', lane: { ...at(MARKET_AVENUE, -3, 47), offset: -0.5 }, length: 6, width: 2, height: 2.6 },
        { kind: 'pedestrian', lane: at(MARKET_AVENUE, -4, 52), turn: Math.PI / 2, speed: 1.3 },
      ],
      timeLimit: 25,
    },
    code: STARTERS.pedestrian,
  },
  {
    id: 'overtake',
    title: () => t('Overtake a lorry'),
    goal: () => t('Let the oncoming cars go by, pass the slow lorry, and reach the goal within 55 s.'),
    passMark: 100,
    setup: {
      ...STAGED,
      start: at(MILL_ROAD, -1, 90),
      goal: at(MILL_ROAD, -1, 400),
      egoSpeed: 8,
      actors: [
        { kind: 'truck', lane: at(MILL_ROAD, -1, 125), speed: 3 },
        ...[190, 240, 290].map((s) => ({ lane: at(MILL_ROAD, 1, s), speed: 10 })),
      ],
      timeLimit: 55,
    },
    code: STARTERS.overtake,
  },
  {
    id: 'left-turn',
    title: () => t('Unprotected left turn'),
    goal: () => t('Oncoming traffic has green too. Turn left through a gap in it, and reach the goal within 40 s.'),
    passMark: 100,
    setup: {
      ...STAGED,
      start: at(WEST_AVENUE, -1, 170),
      goal: at(HIGH_STREET, -1, 30),
      egoSpeed: 10,
      actors: [
        ...[30, 55, 80, 105].map((s) => ({ lane: at(MARKET_AVENUE, 1, s), speed: 10 })),
        ...[42, 70, 95].map((s) => ({ lane: at(MARKET_AVENUE, 2, s), speed: 10 })),
        { kind: 'bus', lane: at(EAST_AVENUE, 2, 85), speed: 10 },
      ],
      lights: { [LIGHTS.east]: 'green', [LIGHTS.west]: 'green', [LIGHTS.north]: 'red', [LIGHTS.south]: 'red' },
      timeLimit: 40,
    },
    code: STARTERS.leftTurn,
  },
];
