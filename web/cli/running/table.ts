// Words a report for people.
import { inColumns } from '../columns.ts';
import { hasCollided, hasFailed, type NamedEvent, type Report, type Run, summaryOf } from './results.ts';

type Column = { title: string; isNumeric: boolean; cell: (run: Run) => string };

/** Of the links that are longer than this, only the first is printed. */
const SHORT_LINK = 4000;
const MAX_LISTED_EVENTS = 20;
/** The table shows at most this many of the parameters that differ between its runs. */
const MAX_PARAMETER_COLUMNS = 8;
const KMH = 3.6;

const ENDINGS: Record<Run['finish'], string> = {
  goal: 'reached the goal',
  blocked: 'stood still',
  offRoute: 'left the route',
  timeLimit: 'ran out of time',
  inputs: 'came to the end of its inputs',
  storyboard: 'came to the end of the scenario',
  skipped: 'was not run',
  error: 'was stopped',
};

/** Writes one decimal, as the playground does. A value that falls short of the mark is never rounded up to it. */
function tenths(value: number | null, mark: number | null): string {
  if (value === null) return '-';
  const rounded = value.toFixed(1);
  return mark !== null && value < mark && Number(rounded) >= mark ? (Math.floor(10 * value) / 10).toFixed(1) : rounded;
}

const percent = (share: number | null): string => (share === null ? '-' : `${tenths(100 * share, 100)}%`);

export const nameOf = ({ key }: Pick<Run, 'key'>): string => Object.entries(key).flat().join(' ');

const partyOf = ({ kind, id, name }: { kind: string; id: number; name?: string }): string => name ?? `${kind} ${id}`;

function detailOf(event: NamedEvent): string {
  if (event.kind === 'collision')
    return `with ${partyOf(event.other)}, ${event.cause}, ${event.isAtFault ? '' : 'not '}at fault`;
  if (event.kind === 'redLight') return `at signal ${event.signal}, on ${event.state}`;
  if (event.kind === 'stopSign') return `at signal ${event.signal}`;
  if (event.kind === 'giveWay') return `to ${partyOf(event.other)}, ${event.cause}`;
  const lasting = `for ${event.duration.toFixed(1)} s`;
  if (event.kind !== 'speeding') return lasting;
  return `${lasting}, ${(KMH * event.speed).toFixed(0)} km/h where ${(KMH * event.speedLimit).toFixed(0)} is the limit`;
}

function eventLine(event: NamedEvent): string {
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
export function verdictOf(run: Run, { passMark, isScenario }: Report): string {
  const { error, score, completion, time, finish } = run;
  if (error) return time && finish === 'error' ? `At ${time.toFixed(1)} s: ${error}` : error;
  if (isScenario && hasCollided(run))
    return `The driven entity had a collision. The score is ${tenths(score, passMark)}.`;
  if (isScenario) return `The score of ${tenths(score, passMark)} is below ${passMark}.`;
  const ending = `${ENDINGS[finish]} at ${time.toFixed(1)} s, with ${percent(completion)} complete`;
  return `The score of ${tenths(score, passMark)} is below ${passMark}. The ego ${ending}.`;
}

function eventCounts({ events, unlistedEvents }: Run): string {
  const counts = new Map<string, number>();
  for (const { kind } of events) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  if (unlistedEvents) counts.set('unlisted', unlistedEvents);
  return [...counts].map(([kind, count]) => (count > 1 ? `${count} ${kind}` : kind)).join(', ') || 'none';
}

function resultOf({ error, passed, skipped, finish }: Run, passMark: number | null): string {
  if (error) return 'ERROR';
  if (skipped) return 'skipped';
  const word = passMark === null ? 'played' : 'pass';
  return `${passed ? word : 'FAIL'}${finish === 'goal' || finish === 'storyboard' ? '' : ` (${ENDINGS[finish]})`}`;
}

/** Gives the names of the parameters in which the runs differ. */
function varyingIn(runs: Run[]): string[] {
  const names = new Set(runs.flatMap(({ parameters = {} }) => Object.keys(parameters)));
  return [...names].filter((name) => runs.some(({ parameters }) => parameters?.[name] !== runs[0].parameters?.[name]));
}

function tableLines({ runs, passMark, isScenario }: Report): string[] {
  if (!runs.length) return [];
  const column = (title: string, isNumeric: boolean, cell: (run: Run) => string): Column => ({
    title,
    isNumeric,
    cell,
  });
  const columns = [
    ...Object.keys(runs[0].key).map((name) => column(name, true, ({ key }) => String(key[name]))),
    ...varyingIn(runs)
      .slice(0, MAX_PARAMETER_COLUMNS)
      .map((name) => column(name, true, ({ parameters }) => parameters?.[name] ?? '-')),
    column('score', true, ({ score }) => tenths(score, passMark)),
    ...(isScenario ? [] : [column('completion', true, ({ completion }) => percent(completion))]),
    column('time', true, ({ time, skipped }) => (skipped ? '-' : `${time.toFixed(1)} s`)),
    column('events', false, (run) => (run.score === null ? '-' : eventCounts(run))),
    column('result', false, (run) => resultOf(run, passMark)),
  ];
  const rows = runs.map((run) => columns.map(({ cell }) => cell(run)));
  const lines = inColumns(
    [columns.map(({ title }) => title), ...rows],
    columns.map(({ isNumeric }) => isNumeric),
  );
  return [...lines, ''];
}

function summaryLines(report: Report): string[] {
  const { subject, driver, passMark, isScenario, runs } = report;
  const { passed, skipped, meanScore, leastScore } = summaryOf(report);
  if (!runs.length) return [`This shard has no variation of ${subject}.`];
  const verdict = passMark === null ? 'played without an error' : `passed the mark of ${passMark}`;
  const sentences = [
    `${driver} on ${subject}: ${passed} of ${runs.length - skipped} ${verdict}.`,
    isScenario && meanScore !== null && `${runs.filter(hasCollided).length} had a collision.`,
    meanScore !== null && `Mean score ${tenths(meanScore, passMark)}, least ${tenths(leastScore, passMark)}.`,
  ];
  const example = runs.find((run) => run.skipped);
  return [
    sentences.filter(Boolean).join(' '),
    ...(example
      ? [`${skipped} skipped for breaking a constraint, such as ${nameOf(example)}: ${example.skipped}`]
      : []),
  ];
}

function linkLines(run: Run, isFirst: boolean): string[] {
  if (!run.link) return [];
  if (isFirst || run.link.length <= SHORT_LINK) return [run.link];
  return [`Its long link is in the JSON and JUnit reports, and is printed if ${nameOf(run)} is run by itself.`];
}

/** The failed runs come first, so that the table stays in sight below their links. */
export function textLines(report: Report): string[] {
  const { linkNotes, passMark, runs } = report;
  const failed = runs.filter(hasFailed);
  const failures = failed.flatMap((run, i) => [
    `${nameOf(run)}: ${verdictOf(run, report)}`,
    ...[...eventLines(run), ...linkLines(run, !i)].map((line) => `  ${line}`),
    '',
  ]);
  // Without a mark no collision fails a run, and so only these lines tell of it.
  const shown = passMark === null ? runs.filter(({ passed }) => passed) : [];
  const events = shown.flatMap((run) => eventLines(run).map((line) => `${nameOf(run)}: ${line}`));
  return [
    ...(failed.length ? [...failures, ...linkNotes, ''] : []),
    ...(events.length ? [...events, ''] : []),
    ...tableLines(report),
    ...summaryLines(report),
  ];
}
