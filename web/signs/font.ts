// A stroke font for the words and numbers on signs, which needs no canvas and no font file.
import { type Art, filled, placed, type Point, pointsOf, type Polygon, rectangle, smoothed, stroked } from './art.ts';

/**
 * A glyph is strokes, separated by spaces. A stroke is points of two digits each, x and y, in base 16. Capitals reach
 * from y = 0 to the baseline at y = 10, and small letters start at y = 3. A tilde rounds a stroke's corners.
 */
const GLYPHS = new Map(
  `A 0a306a 1757|B 30000a3a 0535 ~30505535 ~35656a3a|C ~6260000a6a68|D 20000a2a ~20606a2a|E 50000a5a 0545
  F 50000a 0545|G ~6260000a6a66 4666|H 000a 606a 0565|I 000a|J ~40464a0a09|K 000a 5006 246a|L 000a5a|M 0a0047808a
  N 0a006a60|O ~30606a0a0030|P 0a0030 0636 ~30606636|Q ~30606a0a0030 476b|R 0a0030 0535 ~30606535 356a
  S ~62600005656a0a08|T 0060 303a|U 0006 6066 ~060a6a66|V 003a60|W 002a527aa0|X 006a 600a|Y 003560 353a|Z 00600a6a
  0 ~20505a0a0020|1 02303a|2 ~020050540a 0a5a|3 ~0100505525 ~25555a0a08|4 300767 545a|5 500004 ~0423535a0a09
  6 ~401007 ~0704545a0a07|7 00501a|8 ~250500505525 ~25050a5a5525|9 ~1a4a53 ~535606005053
  a ~135356 565a ~56060a3a59|b 000a ~0423535a2a09|c ~5453030a5a59|d 505a ~5433030a3a59|e 0656 ~5653030a5a|f ~301013 131a 0333
  g ~5433030a3a59 535a ~5a5d1d|h 000a ~04235356 565a|i 030a 00|j 131b ~1b1d0d 10|k 000a 4307 265a|l 0008 ~080a1a
  m 030a ~04234345 454a ~44638385 858a|n 030a ~04235356 565a|o ~23535a0a0323|p 030d ~0423535a2a09|q 535d ~5433030a3a59
  r 030a ~051333|s ~54530306575a0a09|t 1118 ~181a3a 0333|u 0307 ~070a3a59 535a|v 033a63|w 032a446a83|x 035a 530a
  y 033a ~632d0d|z 03530a5a|ß 0a03 ~0300505424 ~24646a2a|. 0a|, 1a0c|: 04 09|- 0636|/ 0a30|! 0006 0a|% 0a60 11 59
  ' 0002|" 0002 2022|( ~20052b|) ~00250b|+ 0666 3339`
    .split(/\||\n */)
    .map((entry): [string, string] => [entry[0], entry.slice(2)]),
);

/** These are moved above a letter's middle. Other accents are left out. */
const ACCENTS = new Map([
  ['\u0308', '11 41'],
  ['\u030a', '2131'],
  ['\u0301', '2140'],
]);

/** All of these are in the glyphs' units. */
const CAP_HEIGHT = 10;
const WEIGHT = 1.7;
const SPACING = 3.1;
const SPACE_WIDTH = 1.5;
const ACCENT_MIDDLE = 2.5;
const SMALL_ACCENT_RISE = 0.4;
const CAPITAL_ACCENT_RISE = 3.2;
/** Text that is too long is narrowed down to this share of its width, and only then made smaller. */
const MIN_NARROWING = 0.72;
const LINE_PITCH = 1.45;
/** A longer text is cut, since nobody could read it. */
const MAX_LETTERS = 80;
const MAX_LINES = 4;

function pointsIn(stroke: string): Point[] {
  const points = pointsOf(Array.from(stroke.replace('~', ''), (digit) => Number.parseInt(digit, 16)));
  return stroke.startsWith('~') ? smoothed(points) : points;
}

/** A stroke's ends reach half its weight beyond their points, so one point alone is a dot. */
function outlinesOf(points: Point[]): Polygon[] {
  if (points.length < 2) return [rectangle(points[0][0] - WEIGHT / 2, points[0][1] - WEIGHT / 2, WEIGHT, WEIGHT)];
  const beyond = ([x, y]: Point, [fromX, fromY]: Point): Point => {
    const scale = WEIGHT / 2 / Math.hypot(x - fromX, y - fromY);
    return [x + (x - fromX) * scale, y + (y - fromY) * scale];
  };
  const last = points.length - 1;
  return stroked(
    [beyond(points[0], points[1]), ...points.slice(1, -1), beyond(points[last], points[last - 1])],
    WEIGHT,
  );
}

type Letter = { polygons: Polygon[]; width: number };

/** This holds only letters that the font has, so it stays small. */
const letters = new Map<string, Letter>();

function letterOf(base: string, accent: string = ''): Letter | undefined {
  const glyph = base === ' ' ? '' : GLYPHS.get(base);
  const marks = ACCENTS.get(accent);
  const name = marks ? base + accent : base;
  if (glyph === undefined || letters.has(name)) return letters.get(name);
  const strokes = glyph ? glyph.split(' ').map(pointsIn) : [];
  const width = glyph ? Math.max(...strokes.flat().map(([right]) => right)) : SPACE_WIDTH;
  const rise = base === base.toLowerCase() ? SMALL_ACCENT_RISE : CAPITAL_ACCENT_RISE;
  for (const mark of marks?.split(' ') ?? [])
    strokes.push(pointsIn(mark).map(([x, y]) => [x + width / 2 - ACCENT_MIDDLE, y - rise]));
  return letters.set(name, { polygons: strokes.flatMap(outlinesOf), width }).get(name);
}

/** Gives no letters for a text with one that the font lacks. That takes a square for each. */
function spelt(text: string): { all?: Letter[]; width: number } {
  const all = Array.from(text.normalize('NFC'), (letter) => {
    const [base, accent] = letter.normalize('NFD');
    return letterOf(base, accent);
  });
  if (!all.every((letter) => letter !== undefined)) return { width: CAP_HEIGHT * text.length };
  return { all, width: all.reduce((sum, { width }) => sum + width + SPACING, WEIGHT - SPACING) };
}

/** Gives a line that is centred on the origin, or only its box if the font cannot write it. */
function typeset(text: string): { art: Art; width: number } {
  const { all, width } = spelt(text);
  const height = CAP_HEIGHT + WEIGHT;
  if (!all)
    return { art: [{ color: 'ink', text, polygons: [rectangle(-width / 2, -height / 2, width, height)] }], width };
  let x = (WEIGHT - width) / 2;
  const polygons = all.flatMap((letter) => {
    const [shape] = placed(filled('ink', ...letter.polygons), x, -CAP_HEIGHT / 2);
    x += letter.width + SPACING;
    return shape.polygons;
  });
  return { art: [{ color: 'ink', polygons }], width };
}

/** Writes one line with its middle at 0 and y. Its capitals are at most `height` high. */
export function write(text: string, y: number, height: number, maxWidth: number): Art {
  const { art, width } = typeset(text.slice(0, MAX_LETTERS));
  const wanted = height / (CAP_HEIGHT + WEIGHT);
  const across = Math.min(wanted, maxWidth / width);
  return text ? placed(art, 0, y, across, Math.min(wanted, across / MIN_NARROWING)) : [];
}

/** Stretches one line over the square from -50 to 50, as words on the road are. */
export function writeStretched(text: string): Art {
  const { art, width } = typeset(text.slice(0, MAX_LETTERS).toUpperCase());
  return text.trim() ? placed(art, 0, 0, 98 / width, 96 / (CAP_HEIGHT + WEIGHT)) : [];
}

/** Breaks at spaces into lines of about the same length. */
function wrapped(text: string, count: number): string[] {
  const lines = [''];
  for (const word of text.split(' ')) {
    const line = lines[lines.length - 1];
    if (line && line.length + word.length / 2 > text.length / count) lines.push(word);
    else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines;
}

/** Fills a box round 0 and y with a text, as large as it fits. It is broken at line breaks, or else at spaces. */
export function writeLines(text: string, y: number, width: number, height: number): Art {
  const cut = text.slice(0, MAX_LETTERS).trim();
  const sizeOf = (lines: string[]): number =>
    Math.min(
      height / (1 + LINE_PITCH * (lines.length - 1)),
      ...lines.map((line) => (width * (CAP_HEIGHT + WEIGHT)) / Math.max(spelt(line).width, 1) / MIN_NARROWING),
    );
  let lines = cut.split(/\s*\n\s*/);
  for (let count = 2; count <= MAX_LINES && !cut.includes('\n'); count++)
    if (sizeOf(wrapped(cut, count)) > sizeOf(lines)) lines = wrapped(cut, count);
  const size = sizeOf(lines);
  return lines.flatMap((line, i) => write(line, y + (i - (lines.length - 1) / 2) * LINE_PITCH * size, size, width));
}
