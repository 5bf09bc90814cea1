// The German signs whose codes say more than their meanings.
import { type Art, draw, inked, mirrored, placed, times, turned } from './art.ts';
import {
  ban,
  banEnd,
  bans,
  except,
  information,
  isToRight,
  noParking,
  noStopping,
  only,
  order,
  restriction,
  says,
  supplement,
  tall,
  warning,
  warnsOf,
  zone,
  zoneEnd,
} from './europe.ts';
import { write } from './font.ts';
import {
  BLUE,
  board,
  ended,
  GREEN,
  notice,
  overlaid,
  type Picture,
  plate,
  round,
  type Scheme,
  striped,
  WHITE,
  wording,
  YELLOW,
} from './frames.ts';
import { figure, onZebra, pointer, queue, snowflake } from './pictograms.ts';
import { type Design, type Designs, measure, type Sign } from './sign.ts';

const RED_STRIPES: Scheme = ['white', 'red'];

const flipped = (picture: Picture, isFlipped: boolean): Picture => ({
  ...picture,
  art: mirrored(picture.art, isFlipped),
});
const warns =
  (content: () => Art): Design =>
  (sign) =>
    warning(sign, mirrored(content(), isToRight(sign)));
const slope =
  (rises: boolean): Design =>
  (sign) =>
    warning(sign, [
      ...mirrored(figure('slope', 0, 0, 0.95), rises),
      ...placed(turned(write(sign.number && `${sign.number}%`, 0, 28, 62), rises ? -20 : 20), 0, 2),
    ]);

/** An arrow at the top says that the ban starts here, and one at the bottom that it ends. */
function withExtent(picture: Picture, { code }: Sign): Picture {
  const [, part, side] = /-([123])([01])$/.exec(code) ?? [];
  const start = part === '3' || part === (side === '0' ? '1' : '2') ? draw('white A 4 13 -26 -6 -26') : [];
  const end = part === '3' || part === (side === '0' ? '2' : '1') ? draw('white A 4 -13 26 6 26') : [];
  return overlaid(picture, mirrored([...start, ...end], side === '1'));
}

function dividedPath({ code }: Sign): Picture {
  const side = code === '241-31' ? -1 : 1;
  return order([
    ...figure('bicycle', -31 * side, 0, 0.52),
    ...draw('R -2 -63 4 126'),
    ...figure('parent', 29 * side, 0, 0.62),
  ]);
}

/** A signpost ends in a point, unless its code does not say on which side. */
function signpost(scheme: Scheme, text: string = ''): Design {
  return (sign) => {
    const [paper, ink] = scheme;
    if (!/-[12]\d$/.test(sign.code)) return notice(sign.text || text, scheme, 300, 80);
    const outline = draw(
      `${ink} P -150 0 -112 -40 150 -40 150 40 -112 40; ${paper} P -143 0 -110 -35 145 -35 145 35 -110 35`,
    );
    const words = placed(inked(wording(sign.text || text, 0, 230, 42), ink), isToRight(sign) ? -14 : 14, 0);
    return { width: 300, height: 80, art: [...mirrored(outline, isToRight(sign)), ...words] };
  };
}

function countdown(count: number, scheme: Scheme): Design {
  const bars = times(count, (i) => `P -13 ${34 - 20 * i} 13 ${22 - 20 * i} 13 ${31 - 20 * i} -13 ${43 - 20 * i}`);
  return (sign) => plate(mirrored(draw(bars.join(';')), !isToRight(sign) && scheme !== BLUE), scheme, 32, 100);
}

function passingCycles(color: 'red' | 'ink'): Art {
  const car = inked(figure('carFront', -26, 0, 0.5), color);
  return [...car, ...figure('bicycle', 24, -20, 0.46), ...figure('motorcycle', 24, 20, 0.44)];
}

/** The subtypes 50 to 52 have one to three stripes. Without a subtype it is the old sign, which had three. */
const exitCountdown: Design = (sign) => countdown(['450-50', '450-51'].indexOf(sign.code) + 1 || 3, BLUE)(sign);
const routeNumber =
  (scheme: Scheme): Design =>
  ({ text, number }) =>
    notice(text || number, scheme, 100, 60);
const onBoard =
  (scheme: Scheme): Design =>
  ({ text, aspect }) =>
    board(text, scheme, aspect);
const plateArrow =
  (notation: string): Design =>
  (sign) =>
    supplement(sign, mirrored(draw(notation), isToRight(sign)));
const beacon: Design = (sign) => flipped(striped(25, 100, RED_STRIPES, 36), isToRight(sign));
const BOTH_WAYS = 'A 5 0 -9 -26 -9; A 5 0 9 26 9; S 5 26 -9 0 -9; S 5 -26 9 0 9';

export const GERMANY: Designs = {
  byMeaning: {
    busStop: () => round(write('H', 0, 76, 80), ['yellow', 'green', 'green'], 8),
    noStopping: (sign) => withExtent(noStopping(), sign),
    noParking: (sign) => withExtent(noParking(), sign),
    inWeather: says('bei Nässe'),
  },
  byCode: {
    '101-11': warns(onZebra),
    '101-21': warns(onZebra),
    '101-12': warnsOf('cow'),
    '101-22': warnsOf('cow'),
    '101-13': warnsOf('rider'),
    '101-23': warnsOf('rider'),
    '101-15': warnsOf('rocks'),
    '101-25': warnsOf('rocks'),
    '101-51': warns(snowflake),
    103: warnsOf('bend'),
    105: warnsOf('doubleBend'),
    108: slope(false),
    110: slope(true),
    113: warns(snowflake),
    115: warnsOf('rocks'),
    117: warnsOf('windsock'),
    121: (sign) => warning(sign, mirrored(figure('narrowsLeft'), !isToRight(sign))),
    124: warns(queue),
    125: warnsOf('twoWay'),
    134: warns(onZebra),
    140: warnsOf('cow'),
    150: warnsOf('gate'),
    151: warnsOf('train'),
    157: countdown(3, RED_STRIPES),
    159: countdown(2, RED_STRIPES),
    162: countdown(1, RED_STRIPES),
    211: ({ directions }) => order(pointer(directions === 'l' ? -90 : 90)),
    229: () => tall([...placed(noStopping().art, 0, -20, 0.7), ...write('TAXI', 38, 26, 90)]),
    238: () => order(figure('rider', 0, 0, 0.9)),
    241: dividedPath,
    '244.3': () => zone(order(figure('bicycle'))),
    '244.4': () => zoneEnd(order(figure('bicycle'))),
    '257-51': bans('rider'),
    '257-54': bans('bus'),
    '257-58': bans('tractor'),
    258: bans('rider'),
    260: (sign) =>
      ban(sign, [...figure('motorcycle', 0, -29, 0.56), ...draw('R -61 -2 122 4'), ...figure('carFront', 0, 29, 0.56)]),
    263: (sign) => restriction(sign, [...write(measure(sign, 't') || 't', -16, 38, 90), ...figure('axle', 0, 26, 0.9)]),
    270: (sign) => zone(restriction(sign, write('Umwelt', 0, 28, 104))),
    '270.2': (sign) => zoneEnd(restriction(sign, write('Umwelt', 0, 28, 104))),
    273: (sign) =>
      restriction(sign, [
        ...write(measure(sign, 'm'), -22, 28, 80),
        ...figure('truck', -30, 16, 0.42),
        ...figure('truck', 30, 16, 0.42),
      ]),
    '277.1': (sign) => restriction(sign, passingCycles('red')),
    '281.1': (sign) => banEnd(sign, passingCycles('ink')),
    290: () => zone(noParking()),
    '290.2': () => zoneEnd(noParking()),
    292: () => zoneEnd(noParking()),
    315: () =>
      information([
        ...write('P', -24, 48, 60),
        ...placed(turned(figure('carFront'), -10), 0, 23, 0.48),
        ...draw('P -48 46 2 46 2 37 48 37 48 52 -48 52'),
      ]),
    332: onBoard(BLUE),
    '332.1': onBoard(YELLOW),
    333: (sign) => signpost(sign.code.startsWith('333.1') ? YELLOW : BLUE, 'Ausfahrt')({ ...sign, code: '333-20' }),
    354: () => notice('Wasser-\nschutzgebiet', BLUE),
    363: () => notice('Polizei', BLUE, 100, 50),
    385: ({ text }) => notice(text, ['green', 'yellow'], 300, 100),
    386: onBoard(['brown', 'white']),
    401: routeNumber(YELLOW),
    405: routeNumber(BLUE),
    406: routeNumber(BLUE),
    410: routeNumber(GREEN),
    415: signpost(YELLOW),
    418: signpost(YELLOW),
    419: signpost(YELLOW),
    430: signpost(BLUE),
    432: signpost(WHITE),
    440: onBoard(BLUE),
    448: onBoard(BLUE),
    449: onBoard(BLUE),
    450: exitCountdown,
    451: countdown(2, BLUE),
    452: countdown(1, BLUE),
    453: onBoard(BLUE),
    454: signpost(YELLOW, 'Umleitung'),
    455: () => notice('U', YELLOW, 70, 100),
    457: () => notice('Umleitung', YELLOW, 300, 80),
    '457.2': () => ended(notice('Umleitung', YELLOW, 300, 80)),
    458: () =>
      plate(draw('A 7 -14 38 -14 -26; S 5 -14 22 24 22 24 -12 -8 -12; red C -14 5 9; white R -20 3 12 4'), WHITE),
    460: ({ number }) => notice(`U${number}`, BLUE, 70, 100),
    '5*': onBoard(WHITE),
    600: () => striped(100, 14, RED_STRIPES, 28),
    605: beacon,
    610: () => ({
      width: 70,
      height: 100,
      art: draw(
        'red P -6 -50 6 -50 26 42 -26 42; R -35 42 70 8; white P -10 -32 10 -32 14 -14 -14 -14; P -18 4 18 4 22 22 -22 22',
      ),
    }),
    620: () => ({
      width: 14,
      height: 100,
      art: draw('white R -7 -50 14 100; black P -7 -28 7 -36 7 -12 -7 -4; white R -2 -28 4 16'),
    }),
    625: (sign) => flipped(striped(100, 100, RED_STRIPES, 100, true), !isToRight(sign)),
    626: (sign) => flipped(striped(66, 100, RED_STRIPES, 44), isToRight(sign)),
    628: beacon,
    630: (sign) => flipped(striped(100, 100, RED_STRIPES, 66), isToRight(sign)),
    '1000-10': plateArrow('A 8 34 0 -20 0'),
    '1000-20': plateArrow('A 8 34 0 -20 0'),
    '1000-11': plateArrow('a 7 18 20 18 -8 -12 -8'),
    '1000-21': plateArrow('a 7 18 20 18 -8 -12 -8'),
    '1000-30': (sign) => supplement(sign, draw(BOTH_WAYS)),
    '1000-31': (sign) => supplement(sign, figure('twoWay', 0, -2, 0.5)),
    '1000-32': (sign) =>
      supplement(sign, [...figure('bicycle', 0, -10, 0.42), ...placed(draw(BOTH_WAYS), 0, 15, 0.55)]),
    '1010-59': only('trailer'),
    '1010-61': only('tractor'),
    '1012-31': says('Ende'),
    '1012-32': says('Radfahrer\nabsteigen'),
    '1020-30': says('Anlieger\nfrei'),
    '1024-17': except(figure('tractor', 0, 0, 0.8)),
    '1026-32': says('Linienverkehr\nfrei'),
    '1049-10': only('tractor'),
    '1052-35': (sign) => says(measure(sign, 't'))(sign),
    '1053-33': (sign) => says(measure(sign, 't'))(sign),
  },
};
