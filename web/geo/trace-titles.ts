// Takes a column's title apart into its words and its unit.
import { lastOf } from '../core/portable.ts';

/** `name` has the title's words in lower case, with spaces between, and without the unit. */
export type Column = { index: number; title: string; name: string; unit: string };
export type Quantity = keyof typeof UNITS;

const MAX_TITLE_CHARACTERS = 200;

/** Each unit has its spellings, and its size in metres, degrees or seconds. */
const UNITS = {
  length: [
    ['m|meters?|metres?|米', 1],
    ['dm', 0.1],
    ['cm|centimet(er|re)s?|厘米', 0.01],
    ['mm|millimet(er|re)s?|毫米', 0.001],
    ['km|kilomet(er|re)s?|千米|公里', 1000],
    ['ft|feet|foot', 0.3048],
    ['ftus|usft', 1200 / 3937],
    ['in|inch|inches', 0.0254],
    ['yd|yards?', 0.9144],
    ['mi|miles?', 1609.344],
  ],
  angle: [
    ['(deg)?1?e-?7(deg)?', 1e-7],
    ['(deg)?1?e-?6(deg)?|microdeg(rees)?|udeg', 1e-6],
    ['(deg)?1?e-?5(deg)?', 1e-5],
    ['degs?|degrees?|°|度', 1],
    ['rads?|radians?|弧度', 180 / Math.PI],
    ['mrad', 0.18 / Math.PI],
    ['cdeg|centideg(rees)?', 0.01],
    ['gon', 0.9],
    ['arcmin|min|minutes', 1 / 60],
    ['arcsec', 1 / 3600],
    ['mas', 1 / 3_600_000],
    ['semicircles?', 180 / 2 ** 31],
  ],
  time: [
    ['s|secs?|seconds?|秒', 1],
    ['ms|msecs?|millis|milliseconds?|毫秒', 1e-3],
    ['[uμ]s|[uμ]secs?|micros|microseconds?|微秒', 1e-6],
    ['ns|nsecs?|nanos|nanosecs?|nanoseconds?|纳秒', 1e-9],
    ['min|minutes?', 60],
    ['h|hrs?|hours?', 3600],
    ['d|days?', 86_400],
  ],
} satisfies Record<string, [string, number][]>;
const PIXELS = /^(px|pixels?)$/;
/** After a name without brackets, these are more often a minimum, a height and so on. */
const DOUBTFUL_SUFFIX = /^(min|in|h|d)$/;

const PATTERNS = Object.entries(UNITS).flatMap(([quantity, units]) =>
  units.map(([spellings, size]) => ({ quantity, size, pattern: new RegExp(`^(${spellings})$`) })),
);

/** A bracket may hold more than the unit, as "m above sea level" and "in degrees" do. */
const wordsOfUnit = (unit: string): string[] =>
  unit
    .replace(/^in /, '')
    .replace('10^', '1e')
    .replace('°', '° ')
    .split(/[\s,;_*×]+/);

export function isUnit(unit: string): boolean {
  return wordsOfUnit(unit).some((word) => PIXELS.test(word) || PATTERNS.some(({ pattern }) => pattern.test(word)));
}

/** Gives the size of the unit in metres, degrees or seconds, or undefined if it is no unit of that quantity. */
export function sizeOf(unit: string, wanted: Quantity): number | undefined {
  const words = wordsOfUnit(unit);
  return PATTERNS.find(({ quantity, pattern }) => quantity === wanted && words.some((word) => pattern.test(word)))
    ?.size;
}

/** A speed, an acceleration or a magnetic field is no position or direction, whatever its name. */
export function isOtherQuantity({ unit }: Column): boolean {
  return /(?<!\bn)\/\s*(s|h)|^(g|[uμ]t|mps|dps)$/.test(unit);
}

/** Reads titles such as "Heading（°）", "x [m]", "time_ms", "LatitudeDegrees" and "/gps/fix/latitude". */
export function readTitle(cell: string, index: number): Column {
  const title = cell.trim().slice(0, MAX_TITLE_CHARACTERS);
  // The compatibility form has plain brackets and letters for full-width ones. After a name, RaceChrono puts a
  // star and a source, and Columbus the hemispheres.
  const plain = title
    .replaceAll(/[º˚]/g, '°')
    .normalize('NFKC')
    .replace(/ (\*\w+|N\/S|E\/W)$/, '');
  const brackets = /[([{【]([^)\]}】]*)[)\]}】]/g;
  const bracketed = Array.from(plain.matchAll(brackets), ([, inside]) => inside.trim().toLowerCase());
  const words: string[] =
    plain
      .replaceAll(brackets, ' ')
      .replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .replace(/\b(pos|position|location|gps)(x|y|z|lat|lon|lng|latitude|longitude)\b/, '$1 $2')
      .match(/[\p{L}\p{N}]+|°/gu) ?? [];
  const last = lastOf(words) ?? '';
  const hasSuffix =
    words.length > 1 &&
    !/^n\W?s$/i.test(plain) &&
    isUnit(last) &&
    (!DOUBTFUL_SUFFIX.test(last) || /^time.*(min|h)$/i.test(plain));
  const suffix = hasSuffix ? words.splice(words[words.length - 2] === 'in' ? -2 : -1).slice(-1) : [];
  return { index, title, name: words.join(' '), unit: [...bracketed, ...suffix].join(' ') };
}
