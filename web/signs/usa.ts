// The signs of the United States, which use words and diamonds where Europe has rings and triangles.
import { type Art, draw, filled, grown, inked, mirrored, placed, pointsOf, turned, type Polygon } from './art.ts';
import { write, writeLines } from './font.ts';
import {
  board,
  BLUE,
  diamond,
  GREEN,
  notice,
  overlaid,
  type Picture,
  plate,
  round,
  type Scheme,
  striped,
  triangle,
  WHITE,
  wording,
  YELLOW,
} from './frames.ts';
import { arrows, type Figure, figure, pointer, roundabout, skidding } from './pictograms.ts';
import { type Design, type Designs, measure, type Sign } from './sign.ts';

const ORANGE: Scheme = ['orange', 'black'];
const RED_WORDS: Scheme = ['white', 'red'];

const upright = (content: Art, scheme: Scheme = WHITE): Picture => plate(content, scheme, 80, 100);
const rule =
  (text: string, scheme: Scheme = WHITE): Design =>
  () =>
    notice(text, scheme, 80, 100);
const isToRight = ({ code }: Sign): boolean => code.endsWith('r');
const warns =
  (content: () => Art): Design =>
  (sign) =>
    diamond(mirrored(content(), isToRight(sign)), YELLOW);
const warnsOf = (name: Figure): Design => warns(() => figure(name));
const warnsIn =
  (text: string, scheme: Scheme = YELLOW): Design =>
  () =>
    diamond(writeLines(text, 0, 100, 66), scheme);
const plaque = (text: string): Picture => notice(text, YELLOW, 100, 60);

function speed(heading: string): Design {
  return ({ number }) => upright([...writeLines(heading, -23, 62, 33), ...wording(number, 20, 62, 38)]);
}

const forbidden = (content: Art): Picture =>
  plate([...placed(content, 0, 0, 0.56), ...draw('red O 8 0 0 37; S 8 -26 -26 26 26')], WHITE);
const forbids =
  (name: Figure): Design =>
  () =>
    forbidden(figure(name));
const keep =
  (isLeft: boolean): Design =>
  () =>
    upright(mirrored(figure('keepRight', 0, 0, 0.8), isLeft));
const ahead = (sign: Picture): Art => [...draw('A 12 0 -24 0 -40'), ...placed(sign.art, 0, 18, 0.7)];
const yieldSign = (word: string): Picture =>
  overlaid(triangle([], ['white', 'red', 'red'], true), [
    ...draw('red P -38 -35 38 -35 0 31; white P -24 -27 24 -27 0 14'),
    ...inked(write(word, -19, 9, 32), 'red'),
  ]);

/** A sign whose code names no side shows no arrow. */
function oneWay({ code, directions }: Sign): Picture {
  const isRight = directions === 'r';
  if (!directions) return notice('ONE\nWAY', WHITE, 80, 100);
  if (code.startsWith('r6-2'))
    return upright([...writeLines('ONE\nWAY', -16, 60, 48), ...placed(pointer(isRight ? 90 : -90), 0, 28, 0.62)]);
  const arrow = mirrored(draw('P -138 0 -92 -38 -92 -23 134 -23 134 23 -92 23 -92 38'), isRight);
  return plate([...arrow, ...inked(write('ONE WAY', 0, 32, 180), 'black')], ['black', 'white'], 300, 100);
}

function school(): Picture {
  const outline = (rounding: number): Polygon => grown(pointsOf([0, -44, 44, -4, 44, 44, -44, 44, -44, -4]), rounding);
  const frame = [...filled('lime', outline(6)), ...filled('black', outline(4.5)), ...filled('lime', outline(2.5))];
  return { width: 100, height: 100, art: [...frame, ...inked(figure('children', 0, 10, 0.62), 'black')] };
}

function crossbuck(): Picture {
  const arm = (word: string, angle: number): Art =>
    turned([...draw('white R -61 -9 122 18'), ...inked(write(word, 0, 12, 112), 'black')], angle);
  return { width: 100, height: 100, art: [...arm('RAIL     ROAD', 45), ...arm('CROSSING', -45)] };
}

function chevron(sign: Sign): Picture {
  return upright(mirrored(draw('P 4 -40 30 -40 -2 0 30 40 4 40 -28 0'), isToRight(sign)), YELLOW);
}

export const USA: Designs = {
  byMeaning: {
    giveWay: () => yieldSign('YIELD'),
    roundabout: () => plate(placed(roundabout(), 0, 0, 0.8), WHITE),
    levelCrossing: crossbuck,
    speedLimit: speed('SPEED\nLIMIT'),
    speedZone: speed('SPEED\nZONE'),
    truckSpeedLimit: speed('TRUCKS'),
    timedSpeedLimit: speed('SPEED\nLIMIT'),
    minimumSpeed: speed('MINIMUM\nSPEED'),
    speedLimitEnd: rule('END\nSPEED\nLIMIT'),
    advisorySpeed: ({ number }) => plate([...wording(number, -12, 76, 44), ...write('MPH', 28, 17, 70)], YELLOW),
    mandatory: ({ text }) => notice(text, WHITE, 80, 100),
    prohibition: ({ text }) => notice(text, WHITE, 80, 100),
    mandatoryDirection: ({ directions }) =>
      directions.length > 1
        ? upright(placed(arrows(directions), 0, 0, 0.7))
        : upright([...placed(arrows(directions), 0, -12, 0.6), ...write('ONLY', 32, 16, 60)]),
    keepLeft: keep(true),
    keepRight: keep(false),
    oneWay,
    cyclePath: () => plate([...figure('bicycle', 0, -14, 0.7), ...write('BIKE LANE', 24, 15, 84)], WHITE, 100, 80),
    noEntry: () =>
      plate(
        placed(
          round(
            [...draw('R -50 -8 100 16'), ...write('DO NOT', -28, 20, 80), ...write('ENTER', 28, 20, 76)],
            ['red', 'white'],
          ).art,
          0,
          0,
          0.94,
        ),
        ['white', 'white'],
      ),
    noVehicles: () => notice('ROAD\nCLOSED', WHITE, 160, 100),
    noMotorVehicles: rule('NO\nMOTOR\nVEHICLES'),
    noTrucks: forbids('truck'),
    noMotorcycles: forbids('motorcycle'),
    noCycles: forbids('bicycle'),
    noPedestrians: forbids('walker'),
    noTurn: ({ directions }) => forbidden(arrows(directions)),
    noOvertaking: rule('DO\nNOT\nPASS'),
    noOvertakingEnd: rule('PASS\nWITH\nCARE'),
    weightLimit: (sign) => rule(`WEIGHT\nLIMIT\n${measure(sign, 'TONS')}`)(sign),
    noStopping: rule('NO\nSTOPPING', RED_WORDS),
    noParking: () => forbidden(write('P', 0, 84, 90)),
    warning: ({ text }) => diamond(text ? writeLines(text, 0, 100, 66) : figure('exclamation'), YELLOW),
    bend: warnsOf('doubleBend'),
    roadNarrows: warnsOf('narrows'),
    roadWorks: () => diamond(figure('worker'), ORANGE),
    lightsAhead: warns(() => [...draw('R -20 -50 40 104'), ...figure('lights')]),
    pedestrians: warnsOf('walker'),
    children: school,
    cyclists: warnsOf('bicycle'),
    animals: warnsOf('deer'),
    slippery: warns(skidding),
    uneven: warnsIn('ROUGH\nROAD'),
    deadEnd: warnsIn('DEAD\nEND'),
    information: ({ text, aspect }) => board(text, BLUE, aspect),
    destination: ({ text, aspect }) => board(text, GREEN, aspect),
    streetName: ({ text, aspect }) => notice(text, GREEN, 100 * Math.max(aspect, 4), 100),
    parking: () => plate(write('P', 0, 66, 70), ['white', 'green']),
    marker: (sign) => {
      const picture = striped(34, 100, YELLOW, 40);
      return { ...picture, art: mirrored(picture.art, !isToRight(sign)) };
    },
    supplementary: ({ text }) => plaque(text),
    inDistance: (sign) => plaque(sign.text || measure(sign, 'ft').toUpperCase()),
    forDistance: (sign) => plaque(sign.text || `NEXT\n${measure(sign, 'ft').toUpperCase()}`),
  },
  byCode: {
    'r1-3': (sign) => notice(sign.code === 'r1-3' ? '4-WAY' : 'ALL WAY', ['red', 'white'], 100, 40),
    'r2-3': ({ number }) => plate([...write('NIGHT', -26, 18, 76), ...wording(number, 14, 76, 42)], ['black', 'white']),
    'r3-3': () => notice('NO\nTURNS', WHITE),
    'r3-7l': () => notice('LEFT LANE\nMUST\nTURN LEFT', WHITE),
    'r3-7r': () => notice('RIGHT LANE\nMUST\nTURN RIGHT', WHITE),
    'r5-1a': () => notice('WRONG\nWAY', ['red', 'white'], 150, 100),
    'r6-4': () => striped(100, 50, WHITE, 40, true),
    r7: rule('NO\nPARKING', RED_WORDS),
    'r7-4': rule('NO\nSTANDING', RED_WORDS),
    's5-1': speed('SCHOOL\nSPEED LIMIT'),
    's5-3': rule('END\nSCHOOL\nSPEED\nLIMIT'),
    's4-4': () => notice('WHEN\nFLASHING', WHITE, 100, 50),
    's4-2': () => notice('WHEN CHILDREN\nARE PRESENT', WHITE, 100, 50),
    'w1-1l': warns(() => draw('A 15 20 44 20 -14 -16 -14')),
    'w1-1r': warns(() => draw('A 15 20 44 20 -14 -16 -14')),
    'w1-2l': warns(() => draw('a 15 14 48 14 2 -8 -22')),
    'w1-2r': warns(() => draw('a 15 14 48 14 2 -8 -22')),
    'w1-6l': () => plate(placed(pointer(-90), 0, 0, 1.5, 1.2), YELLOW, 200, 100),
    'w1-6r': () => plate(placed(pointer(90), 0, 0, 1.5, 1.2), YELLOW, 200, 100),
    'w1-8l': chevron,
    'w1-8r': chevron,
    'w2-1': warns(() => draw('S 18 0 -48 0 48; S 18 -48 0 48 0')),
    'w2-4': warns(() => draw('S 18 0 -20 0 48; S 18 -42 -20 42 -20')),
    'w2-6': warns(roundabout),
    'w3-1': warns(() =>
      ahead({ width: 100, height: 100, art: draw('red P -20 -48 20 -48 48 -20 48 20 20 48 -20 48 -48 20 -48 -20') }),
    ),
    'w3-2': warns(() => ahead(yieldSign(''))),
    'w4-2': warnsOf('narrowsLeft'),
    'w5-1': warnsIn('ROAD\nNARROWS'),
    'w6-3': warnsOf('twoWay'),
    'w8-1': warnsIn('BUMP'),
    'w8-2': warnsIn('DIP'),
    'w10-1': () =>
      round(
        [
          ...draw('S 9 -54 -54 54 54; S 9 54 -54 -54 54'),
          ...[-44, 44].flatMap((x) => placed(write('R', 0, 36, 40), x, 0)),
        ],
        ['yellow', 'black', 'black'],
        2,
      ),
    'w11-4': warnsOf('cow'),
    'w11-5': warnsOf('tractor'),
    'w11-7': warnsOf('rider'),
    'w11-10': warnsOf('truck'),
    'w14-2': warnsIn('NO\nOUTLET'),
    'w16-9': () => plaque('AHEAD'),
    'w17-1': warnsIn('SPEED\nHUMP'),
    'w20-1': warnsIn('ROAD\nWORK\nAHEAD', ORANGE),
    'g20-2': () => notice('END\nROAD WORK', ORANGE, 200, 100),
  },
};
