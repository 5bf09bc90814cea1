// The figures on signs, in the notation of art.ts. Each fills a square from -50 to 50, and faces left.
import { type Art, draw, inked, placed, times, turned } from './art.ts';

const wheels = (y: number, ...xs: number[]): string =>
  xs.map((x) => `paper C ${x} ${y} 12; ink C ${x} ${y} 9`).join(';');
const WALKER =
  'C -3 -41 8; L 14 -1 -23 1 2; L 7 -3 -26 -12 -10 -24 -3; L 7 2 -27 15 -15 18 0; L 10 -1 3 -12 22 -17 45; L 10 2 3 9 24 23 43';

const FIGURES = {
  walker: WALKER,
  standing: 'C 0 -41 8; L 16 0 -21 0 2; L 6 -10 -26 -15 4; L 6 10 -26 15 4; L 8 -5 4 -5 45; L 8 5 4 5 45',
  parent:
    'C -14 -41 8; P -22 -30 -6 -30 2 16 -30 16; L 6 -22 -27 -32 0; L 6 -6 -27 8 0; L 7 -20 14 -20 45; L 7 -9 14 -9 45; C 23 -9 7; L 13 23 7 23 20; L 5 19 4 8 0; L 5 28 4 34 20; L 6 19 22 18 46; L 6 27 22 28 46',
  children:
    'C 16 -36 8; L 14 18 -18 22 6; L 6 15 -20 2 -6 -10 -4; L 6 22 -21 36 -14 40 -2; L 8 20 8 8 22 10 44; L 8 24 8 32 26 47 32; C -28 -18 7; P -32 -9 -21 -9 -10 22 -36 22; L 5 -30 -5 -40 4 -47 -2; L 5 -23 -5 -10 -4; L 6 -29 20 -37 30 -35 45; L 6 -19 20 -14 34 -3 40',
  worker:
    'C -14 -32 8; L 14 -3 -21 14 -2; L 6 -6 -20 -12 6; L 6 2 -26 18 -24 20 -12; L 9 13 0 2 18 4 40; L 9 16 0 22 20 34 40; L 3 26 -14 -28 20; p -50 44 -36 6 -10 44',
  rider:
    'L 20 -14 8 26 8; L 11 -18 4 -30 -16; L 8 -31 -18 -43 -8; L 6 -18 14 -26 28 -22 44; L 6 -12 14 -10 44; L 6 26 14 20 44; L 6 30 12 38 28 38 44; l 4 34 2 46 4 46 22; C 4 -41 7; L 11 4 -27 6 -4; L 5 2 -26 -14 -14',
  bicycle:
    'O 5 -29 12 18; O 5 29 12 18; L 5 -29 12 -17 -26 -8 -26; L 5 -20 -13 15 -13 29 12 4 12 -20 -13; L 5 4 12 17 -21; L 6 11 -22 24 -22',
  motorcycle:
    'O 7 -33 24 13; O 7 33 24 13; L 6 -33 24 -19 -12; P -22 0 -6 -5 8 2 42 0 40 8 20 12 12 29 -10 29; C 0 -35 8; L 13 5 -19 15 -3; L 6 2 -20 -18 -11',
  car: `P -50 14 -49 0 -26 -6 -14 -22 24 -22 36 -6 49 -3 50 14; paper P -18 -6 -11 -17 3 -17 3 -6; P 7 -6 7 -17 21 -17 29 -6; ${wheels(14, -29, 29)}`,
  carFront:
    'P -45 -4 -35 -11 -26 -36 26 -36 35 -11 45 -4 45 24 -45 24; R -41 22 17 15; R 24 22 17 15; paper P -26 -11 -20 -29 20 -29 26 -11; C -30 7 7; C 30 7 7',
  truck: `R -18 -30 68 38; P -50 20 -50 -4 -43 -21 -22 -21 -22 11 50 11 50 20; paper P -45 -4 -40 -16 -28 -16 -28 -4; ${wheels(21, -34, 29)}`,
  truckBack: 'R -44 -62 88 76; R -44 18 88 8; R -41 24 22 13; R 19 24 22 13',
  trailer: `R -34 -26 84 36; R -50 12 100 6; ${wheels(19, -16, 32)}`,
  bus: `P -50 18 -50 -8 -46 -22 50 -22 50 18; paper ${times(5, (i) => `R ${-43 + 18 * i} -16 15 14`).join(';')}; ${wheels(18, -29, 27)}`,
  tram: `P -50 22 -50 2 -44 -12 44 -12 50 2 50 22; L 3 0 -12 -11 -22 0 -32 11 -22 0 -12; C -28 24 7; C 28 24 7; paper ${times(5, (i) => `R ${-41 + 17 * i} -6 14 13`).join(';')}`,
  tractor:
    'P -44 18 -44 -6 0 -8 4 -36 38 -36 40 18; R -32 -24 5 18; paper P 7 -9 10 -30 32 -30 33 -9; C 26 16 25; C -32 26 15; ink O 10 26 16 17; O 7 -32 26 9',
  train:
    'P -30 24 -30 -26 -20 -38 20 -38 30 -26 30 24; L 5 -18 26 -32 46; L 5 18 26 32 46; L 4 -26 38 26 38; L 4 -12 -47 12 -47; L 4 0 -47 0 -38; paper R -22 -26 44 20; C -17 11 5; C 17 11 5',
  deer: 'L 20 -12 2 22 10; L 10 -16 -2 -28 -20; L 8 -29 -22 -41 -18; L 3 -27 -26 -20 -38 -8 -44; L 3 -22 -35 -26 -47; L 3 -15 -40 -15 -49; L 5 -18 8 -36 6 -40 20; L 5 -14 10 -28 16 -26 28; L 7 24 14 32 28 48 36; L 5 18 16 22 32 36 43; L 4 30 4 37 -2',
  cow: 'P -26 -20 42 -20 45 14 -26 14; P -24 -20 -40 -22 -50 -4 -42 0 -24 6; L 3 -38 -22 -42 -30; L 8 -20 10 -20 34; L 6 -9 10 -8 34; L 8 40 10 41 34; L 6 29 10 28 34; L 3 43 -18 49 10; C 17 15 6',
  bend: 's 15 14 48 14 -8 -10 -30; P -28 -46 -3 -38 -17 -22',
  doubleBend: 'S 14 18 48 18 10 -16 10 -16 -22; P -23 -21 -16 -48 -9 -21',
  narrows: 'S 11 -28 48 -28 16 -13 -8 -13 -44; S 11 28 48 28 16 13 -8 13 -44',
  narrowsLeft: 'S 11 -28 48 -28 16 -10 -8 -10 -44; S 11 16 48 16 -44',
  uneven: 'p -50 32 -40 32 -24 0 0 36 24 0 40 32 50 32; R -50 31 100 13',
  bump: 'p -50 32 -30 32 0 -2 30 32 50 32; R -50 31 100 13',
  skids: 'l 5 -12 12 -40 22 -4 34 -34 47; l 5 22 10 -2 22 36 34 8 47',
  slope: 'P -56 46 56 46 -56 4',
  crossroads: 'S 14 -32 -26 32 38; S 14 32 -26 -32 38',
  junction: 'P -13 48 -13 -24 0 -46 13 -24 13 48; R -36 4 72 11',
  exclamation: 'P -8 -40 8 -40 5 20 -5 20; C 0 36 8',
  twoWay: 'A 11 -17 -30 -17 24; A 11 17 46 17 -10',
  rocks:
    'P 50 46 4 46 18 10 14 -8 28 -40; P -14 -16 -2 -20 2 -8 -10 -2; P -26 8 -12 6 -8 20 -22 24; P -44 34 -30 30 -24 46 -42 46',
  windsock:
    'L 5 -28 -30 -28 46; P -24 -26 40 -4 40 8 -24 2; paper P -10 -24 0 -20 0 8 -10 8; P 14 -16 24 -12 24 10 14 10',
  gate: `R -50 6 100 7; R -50 28 100 7; ${times(5, (i) => `R ${-42 + 19 * i} -6 8 52`).join(';')}`,
  lights: 'C 0 -30 17; C 0 2 17; C 0 34 17; red C 0 -30 14; yellow C 0 2 14; green C 0 34 14',
  house: 'P -40 44 -40 -4 0 -40 40 -4 40 44; paper P -33 44 -33 -1 0 -31 33 -1 33 44',
  motorway:
    'P -6 -46 -13 -46 -20 -12 -6 -12; P 6 -46 13 -46 20 -12 6 -12; R -44 -7 88 8; R -36 0 6 10; R 30 0 6 10; P -7 6 -23 6 -36 48 -9 48; P 7 6 23 6 36 48 9 48',
  tunnel: 'P -46 38 -46 -18 -24 -38 24 -38 46 -18 46 38; paper C 0 4 27; R -27 4 54 35',
  town: 'P -50 30 -50 6 -38 -6 -26 6 -26 -8 -14 -8 -14 -18 -7 -42 0 -18 0 2 12 2 12 -12 30 -12 30 8 40 -2 50 8 50 30',
  horn: 'P -46 -22 -46 22 -14 4 46 4 46 -4 -14 -4; O 6 10 14 14',
  keepRight: 'p -34 -6 -34 -44 -8 -44 -8 -6 -21 4 -34 -6; a 11 -12 48 -12 30 20 14 20 -22',
  axle: 'R -36 -3 72 6; R -44 -14 12 28; R 32 -14 12 28; C 0 0 7',
  /** Dots stand for a symbol that is not known, and bars for such a text. */
  dots: 'C -26 0 7; C 0 0 7; C 26 0 7',
  /** These are the Chinese characters for stop and for give way. */
  ting: 'S 8 -24 -46 -46 -4; S 8 -33 -22 -33 47; S 7 14 -48 14 -38; S 7 -18 -35 47 -35; S 6 -6 -24 35 -24 35 -11 -6 -11 -6 -24; S 7 -17 13 -17 1 45 1 45 13; S 7 -8 16 37 16; S 8 15 16 15 43 -1 43',
  rang: 'S 9 -36 -44 -23 -29; S 9 -48 -10 -29 -10 -29 36 -12 21; S 9 16 -46 16 39; S 9 16 -10 44 -10; S 9 -12 39 48 39',
};

export function figure(name: keyof typeof FIGURES, x: number = 0, y: number = 0, scale: number = 1): Art {
  return placed(draw(FIGURES[name]), x, y, scale);
}

export type Figure = Parameters<typeof figure>[0];

export const skidding = (): Art => [...placed(turned(figure('carFront'), -12), 2, -18, 0.62), ...figure('skids')];
export const snowflake = (): Art =>
  times(6, (i) => turned(draw('L 6 0 0 0 -42; L 5 -12 -36 0 -24 12 -36'), 60 * i)).flat();
export const queue = (): Art =>
  times(3, (i) => [
    ...inked(figure('carFront', 18 - 18 * i, -14 + 20 * i, 0.46 + 0.1 * i), 'paper'),
    ...figure('carFront', 18 - 18 * i, -14 + 20 * i, 0.4 + 0.1 * i),
  ]).flat();
export const onZebra = (): Art => [
  ...times(5, (i) => draw(`P ${-44 + 19 * i} 34 ${-33 + 19 * i} 34 ${-40 + 23 * i} 48 ${-53 + 23 * i} 48`)).flat(),
  ...figure('walker', 0, -2, 0.85),
];
/** Its arrows run anticlockwise. */
export const roundabout = (): Art => times(3, (i) => turned(draw('a 11 16 33 42 20 37 -10'), 120 * i + 20)).flat();

/** Shows an overtaking vehicle on the left, in its own colour, beside a car. */
export function overtaking(isTruck: boolean, color: 'red' | 'ink'): Art {
  return [...inked(figure(isTruck ? 'truckBack' : 'carFront', -26, 4, 0.5), color), ...figure('carFront', 26, 4, 0.5)];
}

/** Gives a branching arrow. `directions` holds any of l, s, r and u, for left, straight on, right and back. */
export function arrows(directions: string): Art {
  const has = (letter: string): boolean => directions.includes(letter);
  const lean = Number(has('l') || has('u')) - Number(has('r'));
  const x = lean * (has('s') ? 14 : 22);
  const y = has('s') ? 10 : -16;
  const reach = lean ? 20 : 25;
  const parts = [
    has('s') && `A 13 ${x} 46 ${x} -22`,
    has('l') && `a 13 ${x} 46 ${x} ${y + 26} ${x} ${y} ${x - 22} ${y} ${-reach} ${y}`,
    has('r') && `a 13 ${x} 46 ${x} ${y + 26} ${x} ${y} ${x + 22} ${y} ${reach} ${y}`,
    has('u') && `S 13 ${x} 46 ${x} -10; a 13 ${x} -9 ${x} -40 -20 -40 -20 -10 -20 12`,
  ].filter(Boolean);
  return parts.length ? draw(parts.join(';')) : figure('dots');
}

/** Gives a straight arrow, turned clockwise from straight on. */
export const pointer = (degrees: number): Art => turned(draw('A 16 0 46 0 -16'), degrees);
