// Tells the vehicles of a file apart.
import { turnTakingAt } from './trace-turns.ts';
import { cellOf, type Row, type Table } from './trace-table.ts';
import type { Column } from './trace-titles.ts';
import type { Trace } from './trace-types.ts';
import { ambiguousTrace, readNumber } from './trace-values.ts';
import { RADIANS } from './wgs84.ts';

/** This is a step from one fix to the next, in metres east and north. */
type Step = { x: number; y: number };

/** A column of such a name lists vehicles. */
export const VEHICLE =
  /^((vehicle|veh|car|track|object|obj|actor|agent|entity|device|unit|trip|trajectory|taxi|bus|robot|ped|pedestrian|person|participant|obstacle|tracking) ?(id|idx|index|uuid|name|no|nr|number)|vehicle|car|agent|actor|vin|imei|(licen[cs]e )?plate|(field )?child frame id|车辆 ?(id|编号)?|车牌号?)$/;
/** These may also number the rows, or name a street. */
export const DOUBTFUL = /^((field )?id|idx|uid|uuid|name|label|track|device|object|entity|user|user id|driver)$/;
const MAX_NAMING_COLUMNS = 8;
const METRES_PER_DEGREE = 111_200;
/** Fixes this many metres apart may differ by noise alone. */
const NOISE = 2;
/** No vehicle on a road goes this many metres a second. */
const MAX_SPEED = 150;

/**
 * Gives the rows of each vehicle that has any of the `fixes`, by its name. That is empty if the table has none. `isMixed`
 * tells whether the fixes are out of order in time, as those of several vehicles are.
 */
export function rowsByVehicle({ columns, rows }: Table, fixes: Row[], isMixed: () => boolean): Map<string, Row[]> {
  const listsVehicles = (column: Column): boolean => {
    const names = fixes.map((row) => cellOf(row, column));
    if (names.some((name) => !name || readNumber(name) % 1)) return false;
    const { size } = new Set(names);
    return size === 1 || (size < names.length && (column.name.endsWith('id') || isMixed()));
  };
  const candidates = [
    ...columns.filter(({ name }) => VEHICLE.test(name)).slice(0, MAX_NAMING_COLUMNS),
    ...columns
      .filter(({ name }) => DOUBTFUL.test(name))
      .slice(0, MAX_NAMING_COLUMNS)
      .filter(listsVehicles),
  ];
  const namer =
    (naming: Column[]): ((row: Row) => string) =>
    (row: Row): string =>
      naming.map((column) => cellOf(row, column)).join('/');
  const countBy = (naming: Column[]): number => new Set(fixes.map(namer(naming))).size;
  // A column counts only if it tells more vehicles apart, as a trip's number does beside a car's.
  const naming: Column[] = [];
  for (const column of candidates) if (countBy([...naming, column]) > countBy(naming)) naming.push(column);
  if (!naming.length)
    return new Map(rows.length ? [[fixes.length ? namer(candidates.slice(0, 1))(fixes[0]) : '', rows]] : []);
  const nameOf = namer(naming);
  const groups = new Map(fixes.map((row): [string, Row[]] => [nameOf(row), []]));
  for (const row of rows) groups.get(nameOf(row))?.push(row);
  return groups;
}

export function stepBetween(from: Trace['points'][number], to: Trace['points'][number]): Step {
  if ('x' in from && 'x' in to) return { x: to.x - from.x, y: to.y - from.y };
  if ('x' in from || 'x' in to) return { x: NaN, y: NaN };
  return {
    x: (to.lon - from.lon) * METRES_PER_DEGREE * Math.cos(from.lat * RADIANS),
    y: (to.lat - from.lat) * METRES_PER_DEGREE,
  };
}

/**
 * Refuses fixes that no column tells apart, but that one vehicle cannot have made: they take turns between places, or
 * their clock starts again somewhere else. `lines` has the line of each.
 */
export function checkOneVehicle({ points }: Trace, lines: number[]): void {
  const refuse = (index: number, cause: string): never => {
    throw ambiguousTrace(
      `${cause}, as if the file had several vehicles. Name them in a column "vehicle".`,
      lines[index],
    );
  };
  const times = points.map(({ time }) => time ?? NaN);
  const leaps: number[] = [];
  let ticks = 0;
  let runStart = 0;
  for (let i = 2; i < points.length; i++) {
    const before = stepBetween(points[i - 2], points[i - 1]);
    const step = stepBetween(points[i - 1], points[i]);
    const length = Math.hypot(before.x, before.y);
    // A coarse clock repeats its times too, but then each step is much like the one before.
    const isBreak = Math.hypot(step.x - before.x, step.y - before.y) > Math.max(NOISE, 0.75 * length);
    if (times[i] < times[i - 1]) {
      const isRestart = times[i] <= (times[runStart] + times[i - 1]) / 2 && times[i + 1] <= times[i - 1];
      if (isBreak && isRestart && times[i + 1] > times[i] && times[i - 1] > times[i - 2])
        refuse(i, 'The time starts again at another place');
      runStart = i;
    }
    if (times[i] === times[i - 1]) continue;
    ticks++;
    if (isBreak && length > NOISE + MAX_SPEED * Math.abs(times[i - 1] - times[i - 2])) leaps.push(i - 1);
  }
  if (leaps.length > ticks / 3) refuse(leaps[0], 'The trace is in two places at once');
  if (times.some((time, i) => time > times[i - 1])) return;
  // Without a clock that runs, only the pattern of the places can tell.
  const turn = turnTakingAt(points.length, (from, to) => stepBetween(points[from], points[to]));
  if (turn >= 0) refuse(turn, 'The trace takes turns between places');
}
