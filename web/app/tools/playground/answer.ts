// Checks what a controller returns. It runs in the sandbox, since not every value can be sent from there.
import type { Control } from 'laneway/sim';

/**
 * `wrong` shows an answer that cannot be used, or with `name`, that member of it. `ignored` lists the members that mean
 * nothing to the car. They stop no run, since the first release's demos may have them.
 */
export type Verdict = { control?: Control; ignored?: string[]; wrong?: { name?: string; shown: string } };

const NUMBERS = ['throttle', 'brake', 'steering'] as const;
const KNOWN = new Set<string>([...NUMBERS, 'reverse']);
const MAX_SHOWN_ITEMS = 4;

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

export function judge(answer: unknown): Verdict {
  if (!isPlain(answer)) return { wrong: { shown: show(answer) } };
  const control: Control = { reverse: !!answer.reverse };
  for (const name of NUMBERS) {
    const value = answer[name] ?? 0;
    if (typeof value !== 'number' || !Number.isFinite(value)) return { wrong: { name, shown: show(value) } };
    control[name] = value;
  }
  return { control, ignored: Object.keys(answer).filter((name) => !KNOWN.has(name)) };
}
