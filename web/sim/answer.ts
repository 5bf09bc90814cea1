// Checks what a controller returns. Call it where the controller runs, since not every value can be posted from there.
import type { Control } from './types.ts';

/** A line that a controller draws. Its points are in the ego's frame, and its colour is any that CSS knows. */
export type DrawnLine = { points: { x: number; y: number }[]; color?: string };

/** This is what a controller may return. */
export type Answer = Control & {
  /** Up to 8 values are plotted over time, by their names. One that is null or not finite leaves a gap. */
  plot?: Record<string, number | boolean | null | undefined>;
  /** Up to 32 lines, of 2,000 points in all, are drawn on the road. A bare list of points is a line too. */
  draw?: (DrawnLine | DrawnLine['points'])[];
};

/** This is an answer as plain data of a bounded size. */
export type CheckedAnswer = {
  /** It is missing if the answer is `wrong`. */
  control?: Control;
  /** A gap is NaN. */
  plot?: Record<string, number>;
  draw?: DrawnLine[];
  /**
   * These members mean nothing to the car, or are a `plot` or a `draw` of which something had to be left out. They stop
   * no run.
   */
  ignored?: string[];
  /** This shows an answer that cannot be used, or with `name`, that member of it. */
  wrong?: { name?: string; shown: string };
};

const NUMBERS = ['throttle', 'brake', 'steering'] as const;
const KNOWN = new Set<string>([...NUMBERS, 'reverse', 'plot', 'draw']);
const MAX_SHOWN_ITEMS = 4;
const MAX_PLOTS = 8;
const MAX_LINES = 32;
const MAX_POINTS = 2000;
/** The name of a plot or of a colour has at most this many characters. */
const MAX_NAME = 40;

/** `isWhole` is false if something had to be left out. */
type Read<Value> = { value: Value; isWhole: boolean };

/** Writes a value much as it would stand in code. */
function show(value: unknown, isItem: boolean = false): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `function ${value.name}`.trim();
  if (typeof value !== 'object' || !value) return String(value);
  if (!Array.isArray(value)) return isPlain(value) ? '{ … }' : value.constructor.name;
  if (isItem) return '[…]';
  const items = value.slice(0, MAX_SHOWN_ITEMS).map((item) => show(item, true));
  return `[${items.join(', ')}${value.length > MAX_SHOWN_ITEMS ? ', …' : ''}]`;
}

/** An instance of the user's own class counts as plain. An array, a Map and a Promise do not. */
const isPlain = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

function readPlot(plot: unknown): Read<Record<string, number>> {
  const given = isPlain(plot) ? Object.entries(plot) : [];
  const usable = given
    .filter(([name, value]) => name.length <= MAX_NAME && ['number', 'boolean'].includes(typeof (value ?? 0)))
    .slice(0, MAX_PLOTS);
  const numberOf = (value: unknown): number => (Number.isFinite(Number(value ?? NaN)) ? Number(value) : NaN);
  return {
    value: Object.fromEntries(usable.map(([name, value]) => [name, numberOf(value)])),
    isWhole: isPlain(plot) && usable.length === given.length,
  };
}

const isPoint = (point: unknown): point is DrawnLine['points'][number] =>
  isPlain(point) && Number.isFinite(point.x) && Number.isFinite(point.y);

function readLines(lines: unknown): Read<DrawnLine[]> {
  const given: unknown[] = Array.isArray(lines) ? lines : [];
  const value: DrawnLine[] = [];
  let room = MAX_POINTS;
  for (const line of given.slice(0, MAX_LINES)) {
    const { points, color } = isPlain(line) ? line : { points: line, color: undefined };
    if (!Array.isArray(points) || points.length > room) continue;
    // Spreading makes the holes of a sparse array count.
    const all: unknown[] = [...points];
    if (!all.every(isPoint) || (color !== undefined && (typeof color !== 'string' || color.length > MAX_NAME)))
      continue;
    room -= all.length;
    value.push({ points: all.map(({ x, y }) => ({ x, y })), color });
  }
  return { value, isWhole: Array.isArray(lines) && value.length === given.length };
}

/** Takes any value that a controller has returned, as the playground and `laneway run` do. */
export function checkAnswer(answer: unknown): CheckedAnswer {
  if (!isPlain(answer)) return { wrong: { shown: show(answer) } };
  const control: Control = { reverse: !!answer.reverse };
  for (const name of NUMBERS) {
    const value = answer[name] ?? 0;
    if (typeof value !== 'number' || !Number.isFinite(value)) return { wrong: { name, shown: show(value) } };
    control[name] = value;
  }
  const plot = readPlot(answer.plot ?? {});
  const draw = readLines(answer.draw ?? []);
  const ignored = Object.keys(answer).filter((name) => !KNOWN.has(name));
  if (!plot.isWhole) ignored.push('plot');
  if (!draw.isWhole) ignored.push('draw');
  return { control, plot: plot.value, draw: draw.value, ignored };
}
