// The Chinese signs that differ from Europe's in more than their colours and bars.
import { draw, mirrored } from './art.ts';
import { ban, bans, EUROPE, order, restriction, warning, warnsOf } from './europe.ts';
import { write } from './font.ts';
import { barred, lifted, octagon, overlaid, RED_BORDER, round, triangle } from './frames.ts';
import { figure, onZebra } from './pictograms.ts';
import { type Designs, measure } from './sign.ts';

const PASSING = 'A 9 14 44 14 -4; a 9 -8 46 -8 26 -30 14 -30 -14 -4 -24 -4 -30';

export const CHINA: Designs = {
  byMeaning: {
    stop: () => octagon(figure('ting', 0, 0, 0.68)),
    allWayStop: () => octagon(figure('ting', 0, 0, 0.68)),
    giveWay: () => triangle(figure('rang', 0, -4, 0.72), RED_BORDER, true),
    pedestrians: (sign) => warning(sign, onZebra()),
    noOvertaking: (sign) => barred(restriction(sign, draw(PASSING))),
    noOvertakingEnd: () => lifted(round(draw(PASSING), ['white', 'black', 'black'], 4)),
    minimumSpeed: (sign) => overlaid(EUROPE.minimumSpeed(sign), draw('white R -26 27 52 5')),
    footpath: () => order(figure('walker')),
  },
  byCode: {
    '10101001*': (sign) => warning(sign, draw('S 14 0 -34 0 46; S 14 -38 10 38 10')),
    '10101005*': (sign) => warning(sign, mirrored(figure('slope'))),
    '10101009*': warnsOf('twoWay'),
    '10101012*': warnsOf('cow'),
    '10101015*': warnsOf('rocks'),
    '10101016*': warnsOf('windsock'),
    '10101020*': warnsOf('town'),
    '10101021*': warnsOf('tunnel'),
    '10102009*': bans('bus'),
    '10102010*': bans('car'),
    '10102011*': bans('trailer'),
    '10102012*': bans('tractor'),
    '10102033*': (sign) => ban(sign, figure('horn')),
    '10102037*': (sign) =>
      restriction(sign, [...write(measure(sign, 't') || 't', -16, 38, 90), ...figure('axle', 0, 26, 0.9)]),
    '10103014*': () => order(figure('horn')),
  },
};
