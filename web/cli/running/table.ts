// Words a report for people.
import type { ScoreEvent } from '../../sim/index.ts';
import { inColumns } from '../columns.ts';
import { type Report, type Run, summaryOf } from './results.ts';

/** Of the links that are longer than this, only the first is printed. */
const SHORT_LINK = 4000;
const MAX_LISTED_EVENTS = 20;
const KMH = 3.6;

const ENDINGS: Record<Run['finish'], string> = {
  goal: 'reached the goal',
  blocked: 'stood still',
  offRoute: 'left the route',
  timeLimit: 'ran out of time',
  inputs: 'came to the end of its inputs',
  error: 'was stopped',
};

/** Writes one decimal, as the playground does. A value that falls short of the mark is never rounded up to it. */
function tenths(value: number, mark: number): string {
  const rounded = value.toFixed(1);
  return value < mark && Number(rounded) >= mark ? (Math.floor(10 * value) / 10).toFixed(1) : rounded;
}

const percent = (share: number): string => `${tenths(100 * share, 100)}%`;

export const nameOf = ({ key }: Pick<Run, 'key'>): string => Object.entries(key).flat().join(' ');

function detailOf(event: ScoreEvent): string {
  if (event.kind === 'collision')
    return `with ${event.other.kind} ${event.other.id}, ${event.cause}, ${event.isAtFault ? '' : 'not '}at fault`;
  if (event.kind === 'redLight') return `at signal ${event.signal}, on ${event.state}`;
  if (event.kind === 'stopSign') return `at signal ${event.signal}`;
  if (event.kind === 'giveWay') return `to ${event.other.kind} ${event.other.id}, ${event.cause}`;
  const lasting = `for ${event.duration.toFixed(1)} s`;
  if (event.kind !== 'speeding') return lasting;
  return `${lasting}, ${(KMH * event.speed).toFixed(0)} km/h where ${(KMH * event.speedLimit).toFixed(0)} is the limit`;
}

function eventLine(event: ScoreEvent): string {
  const { time, kind, x, y, lane, penalty } = event;
  const point = `${x.toFixed(1)},${y.toFixed(1)}`;
  const place = lane ? `road ${lane.road}, lane ${lane.lane}, s ${lane.s.toFixed(1)} (${point})` : point;
  return `${time.toFixed(1)} s: ${kind} ${detailOf(event)}; at ${place}; penalty ${penalty.toFixed(2)}`;
}

export function eventLines({ events, unlistedEvents }: Run): string[] {
  const listed = events.slice(0, MAX_LISTED_EVENTS);
  const more = events.length + unlistedEvents - listed.length;
  return [...listed.map(eventLine), ...(more ? [`and ${more} more`] : [])];
}

/** Says in one line why a run has failed. */
export function verdictOf({ error, score, completion, time, finish }: Run, passMark: number): string {
  if (error) return time ? `At ${time.toFixed(1)} s: ${error}` : error;
  const ending = `${ENDINGS[finish]} at ${time.toFixed(1)} s, with ${percent(completion)} complete`;
  return `The score of ${tenths(score, passMark)} is below ${passMark}. The ego ${ending}.`;
}

function eventCounts({ events, unlistedEvents }: Run): string {
  const counts = new Map<string, number>();
  for (const { kind } of events) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  if (unlistedEvents) counts.set('unlisted', unlistedEvents);
  return [...counts].map(([kind, count]) => (count > 1 ? `${count} ${kind}` : kind)).join(', ') || 'none';
}

function resultOf({ error, passed, finish }: Run): string {
  if (error) return 'ERROR';
  return `${passed ? 'pass' : 'FAIL'}${finish === 'goal' ? '' : ` (${ENDINGS[finish]})`}`;
}

function tableLines({ runs, passMark }: Report): string[] {
  const { key } = runs[0];
  const rows = runs.map((run) => [
    ...Object.values(run.key).map(String),
    tenths(run.score, passMark),
    percent(run.completion),
    `${run.time.toFixed(1)} s`,
    eventCounts(run),
    resultOf(run),
  ]);
  return inColumns(
    [[...Object.keys(key), 'score', 'completion', 'time', 'events', 'result'], ...rows],
    [...Object.values(key).map((value) => typeof value === 'number'), true, true, true, false, false],
  );
}

/** The failed runs come first, so that the table stays in sight below their links. */
export function textLines(report: Report): string[] {
  const { subject, driver, passMark, linkNotes, runs } = report;
  const failed = runs.filter(({ passed }) => !passed);
  const failures = failed.flatMap((run, i) => [
    `${nameOf(run)}: ${verdictOf(run, passMark)}`,
    ...eventLines(run).map((line) => `  ${line}`),
    i && run.link.length > SHORT_LINK
      ? `  Its long link is in the JSON and JUnit reports, and is printed if ${nameOf(run)} is run by itself.`
      : `  ${run.link}`,
    '',
  ]);
  const { passed, meanScore, leastScore } = summaryOf(report);
  return [
    ...(failed.length ? [...failures, ...linkNotes, ''] : []),
    ...tableLines(report),
    '',
    `${driver} on ${subject}: ${passed} of ${runs.length} passed the mark of ${passMark}. Mean score ${tenths(meanScore, passMark)}, least ${tenths(leastScore, passMark)}.`,
  ];
}
