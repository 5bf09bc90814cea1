// Puts a score's events, measures and end into plain words.
import type { CollisionCause, Measures, OtherParty, RoadUserKind, Score, ScoreEvent } from 'laneway/sim';
import { distance } from '../../shell/kit/units.ts';
import { type Phrase, t } from './chinese.ts';
import type { Outcome } from './outcome.ts';

const KMH = 3.6;

const PARTIES: Record<RoadUserKind, Phrase> = {
  car: 'a car',
  truck: 'a lorry',
  bus: 'a bus',
  cyclist: 'a cyclist',
  pedestrian: 'a pedestrian',
  other: 'an object',
};
const COLLISIONS: Record<CollisionCause, [atFault: Phrase, notAtFault: Phrase]> = {
  struck: ['Hit {}', 'Was hit by {}'],
  rearEnd: ['Ran into the back of {}', 'Was hit from behind by {}'],
  reversing: ['Backed into {}', 'Was hit by {} that was reversing'],
  cutIn: ['Cut in, and collided with {}', 'Was hit by {} that cut in'],
  wrongSide: ['Hit {} on the wrong side of the road', 'Was hit by {} that was on the wrong side'],
  redLight: ['Ran a light, and collided with {}', 'Was hit by {} that ran a light'],
  stopSign: ['Ran a stop sign, and collided with {}', 'Was hit by {} that ran a stop sign'],
  priority: ['Did not give way, and collided with {}', 'Was hit by {} that did not give way'],
  turn: ['Turned across {}, and collided', 'Was hit by {} that turned across'],
};
const KINDS: Record<ScoreEvent['kind'], Phrase> = {
  collision: 'Collision',
  redLight: 'Red light',
  stopSign: 'Stop sign',
  giveWay: 'Did not give way',
  speeding: 'Speeding',
  offRoad: 'Off the road',
  wrongDirection: 'Wrong direction',
  blocked: 'Stood still',
  offRoute: 'Left the route',
};
const ENDINGS: Record<NonNullable<Score['finish']>, Phrase> = {
  goal: 'Reached the goal',
  blocked: 'Stood still',
  offRoute: 'Left the route',
};

const kmh = (speed: number): string => (KMH * speed).toFixed(0);

/** `nameOf` gives the names of a scenario's entities. */
export function eventText(event: ScoreEvent, nameOf?: (id: number) => string | undefined): string {
  const party = ({ id, kind }: OtherParty): string => nameOf?.(id) ?? t(PARTIES[kind]);
  switch (event.kind) {
    case 'collision': {
      const what = t(COLLISIONS[event.cause][event.isAtFault ? 0 : 1], party(event.other));
      return t('{} ({} km/h impact)', what, kmh(event.relativeSpeed));
    }
    case 'redLight':
      return t(event.state === 'red' ? 'Ran a red light' : 'Ran a yellow light, with room to stop');
    case 'stopSign':
      return t('Did not stop at a stop sign');
    case 'giveWay':
      return t(event.cause === 'turn' ? 'Turned in front of {}' : 'Did not give way to {}', party(event.other));
    case 'speeding':
      return t('Drove {} km/h where {} is the limit', kmh(event.speed), kmh(event.speedLimit));
    case 'offRoad':
      return t('Drove off the road for {}', distance(event.distance));
    case 'wrongDirection':
      return t('Drove against the traffic for {}', distance(event.distance));
    case 'blocked':
      return t('Stood for {} s without a reason', event.duration.toFixed(0));
    default:
      return t('Left the route');
  }
}

export function costText({ penalty, kind }: ScoreEvent): string {
  if (penalty < 1) return `× ${penalty.toFixed(2)}`;
  return kind === 'collision' ? t('not at fault') : '';
}

/** Says why a run is over. */
export function endingText(finish: Score['finish'], time: number): string {
  const seconds = time.toFixed(1);
  if (finish === 'goal') return t('Reached the goal after {} s.', seconds);
  if (finish === 'blocked') return t('Ended after {} s, since the car stood still for too long.', seconds);
  if (finish === 'offRoute') return t('Ended after {} s, since the car had left the route.', seconds);
  return t('The time ran out after {} s.', seconds);
}

/** Says in a few words what cost a run points, or else how it ended. */
export function outcomeText({ error, faults, finish, collision }: Outcome, isScenario: boolean): string {
  if (error !== undefined) return error;
  if (isScenario)
    return [...new Set([...(collision ? ['collision' as const] : []), ...faults])]
      .map((kind) => t(KINDS[kind]))
      .join(' · ');
  const ending = finish === 'goal' && faults.length ? [] : [finish ? ENDINGS[finish] : ('Out of time' as const)];
  return [...new Set([...faults.map((kind) => KINDS[kind]), ...ending])].map((phrase) => t(phrase)).join(' · ');
}

export function measureRows(measures: Measures): [name: Phrase, value: string][] {
  const amount = (value: number | null, unit: string): string => (value === null ? '–' : `${value.toFixed(1)} ${unit}`);
  return [
    ['Time', amount(measures.time, 's')],
    ['Distance', distance(measures.distance)],
    ['Top speed', `${kmh(measures.maxSpeed)} km/h`],
    ['Least headway', amount(measures.minHeadway, 's')],
    ['Least time to collision', amount(measures.minTimeToCollision, 's')],
    ['Hardest braking', amount(measures.maxBraking, 'm/s²')],
    ['Peak acceleration', amount(measures.maxAcceleration, 'm/s²')],
    ['Peak jerk', amount(measures.maxJerk, 'm/s³')],
    ['Peak lateral acceleration', amount(measures.maxLateralAcceleration, 'm/s²')],
    ['Peak lateral jerk', amount(measures.maxLateralJerk, 'm/s³')],
    ['RMS acceleration', amount(measures.rmsAcceleration, 'm/s²')],
    ['RMS jerk', amount(measures.rmsJerk, 'm/s³')],
  ];
}
