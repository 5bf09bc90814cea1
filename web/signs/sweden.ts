// The Swedish signs that differ from Germany's in more than their yellow ground.
import { draw, mirrored } from './art.ts';
import { bans, information, order, restriction, says, tall, warning, warnsOf } from './europe.ts';
import { write } from './font.ts';
import { ended, GREEN, type Picture, plate, BLUE, striped, WHITE } from './frames.ts';
import { arrows, figure, onZebra, pointer, queue, roundabout } from './pictograms.ts';
import { type Design, type Designs, measure } from './sign.ts';

const motorway = (): Picture => tall(figure('motorway'), GREEN);
const town = (): Picture => plate(figure('town'), WHITE, 150, 100);
const advice: Design = ({ number }) => plate([...write('max', -28, 16, 70), ...write(number, 10, 42, 76)], BLUE);
const turn =
  (directions: string): Design =>
  () =>
    order(arrows(directions));

export const SWEDEN: Designs = {
  byMeaning: {
    motorway,
    motorwayEnd: () => ended(motorway()),
    expressway: () => information(figure('carFront'), GREEN),
    expresswayEnd: () => ended(information(figure('carFront'), GREEN)),
    pedestrianZone: () => information(figure('parent')),
    pedestrianZoneEnd: () => ended(information(figure('parent'))),
    advisorySpeed: advice,
    advisorySpeedEnd: (sign) => ended(advice(sign)),
    levelCrossing: () => ({
      width: 100,
      height: 60,
      art: draw('red S 15 -46 -23 46 23; S 15 -46 23 46 -23; yellow S 7 -43 -21.5 43 21.5; S 7 -43 21.5 43 -21.5'),
    }),
    allWay: says('Flervägs-\nstopp'),
    marker: () => striped(30, 100, ['yellow', 'blue'], 40),
  },
  byCode: {
    'a1-1': warnsOf('bend'),
    'a1-2': (sign) => warning(sign, mirrored(figure('bend'))),
    a3: warnsOf('slope'),
    a4: (sign) => warning(sign, mirrored(figure('slope'))),
    a9: warnsOf('bump'),
    a12: warnsOf('rocks'),
    a13: (sign) => warning(sign, onZebra()),
    a18: warnsOf('rider'),
    a24: warnsOf('windsock'),
    a25: warnsOf('twoWay'),
    a26: warnsOf('tunnel'),
    a30: (sign) => warning(sign, roundabout()),
    a31: warnsOf('tractor'),
    a34: (sign) => warning(sign, queue()),
    a35: warnsOf('gate'),
    a36: warnsOf('train'),
    a37: warnsOf('tram'),
    c6: bans('trailer'),
    c8: bans('tractor'),
    c14: bans('rider'),
    c23: (sign) => restriction(sign, [...write(measure(sign, 't') || 't', -16, 38, 90), ...figure('axle', 0, 26, 0.9)]),
    'd1-1': () => order(pointer(-90)),
    'd1-2': () => order(pointer(90)),
    'd1-3': turn('s'),
    'd1-4': turn('l'),
    'd1-5': turn('r'),
    'd1-6': turn('ls'),
    'd1-7': turn('sr'),
    'd1-8': turn('lr'),
    d7: () => order([...figure('bicycle', -31, 0, 0.52), ...draw('R -2 -63 4 126'), ...figure('parent', 29, 0, 0.62)]),
    d8: () => order(figure('rider', 0, 0, 0.9)),
    e5: town,
    e6: () => ended(town()),
  },
};
