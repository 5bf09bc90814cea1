// A design for every meaning, after the Vienna Convention as Germany applies it. Other countries override these.
import { type Art, draw, filled, grown, inked, mirrored, placed, rectangle, turned } from './art.ts';
import { write } from './font.ts';
import {
  barred,
  BLUE,
  board,
  ended,
  greyed,
  lifted,
  notice,
  octagon,
  overlaid,
  type Picture,
  plate,
  RED_BORDER,
  round,
  type Scheme,
  striped,
  triangle,
  WHITE,
  wording,
  YELLOW,
} from './frames.ts';
import { LIGHTS } from './lights.ts';
import { arrows, type Figure, figure, onZebra, overtaking, pointer, roundabout, skidding } from './pictograms.ts';
import { type Design, type Meaning, measure, type Sign } from './sign.ts';

const YELLOW_AND_RED: Scheme = ['yellow', 'black', 'red'];
const NEUTRAL: Scheme = ['pale', 'black', 'grey'];

const bordered = ({ country }: Sign): Scheme => (country === 'se' ? YELLOW_AND_RED : RED_BORDER);
/** Germany numbers a sign's left form -10, and its right form -20. */
export const isToRight = ({ code, directions }: Sign): boolean => directions === 'r' || /^\d+-2\d$/.test(code);
const unknown = (): Art => inked(figure('dots'), 'grey');
const digits = ({ number }: Sign): Art => (number ? write(number, 0, 62, 104) : unknown());

export function warning(sign: Sign, content: Art): Picture {
  return triangle(content, sign.country === 'cn' ? YELLOW : bordered(sign));
}

export const warnsOf =
  (name: Figure): Design =>
  (sign) =>
    warning(sign, mirrored(figure(name), isToRight(sign)));
export const restriction = (sign: Sign, content: Art): Picture => round(content, bordered(sign));

/** Sweden and China strike out what is banned. */
export function ban(sign: Sign, content: Art): Picture {
  const picture = restriction(sign, content);
  return sign.country === 'se' || sign.country === 'cn' ? barred(picture) : picture;
}

export const bans =
  (name: Figure): Design =>
  (sign) =>
    ban(sign, figure(name));
export const order = (content: Art): Picture => round(content, BLUE);
export const information = (content: Art, scheme: Scheme = BLUE): Picture => plate(placed(content, 0, 0, 0.76), scheme);

export function banEnd(sign: Sign, content: Art): Picture {
  return lifted(round(inked(content, 'grey'), [bordered(sign)[0], 'grey', 'black'], 2));
}

export function zone(inner: Picture, word: string = 'ZONE'): Picture {
  return plate([...placed(inner.art, 0, -11, 0.62), ...write(word, 33, 16, 80)], WHITE);
}

export const zoneEnd = (inner: Picture, word?: string): Picture => lifted(zone(greyed(inner), word), 60);

/** A supplementary plate is 100 by 60. */
export function supplement(sign: Sign, content: Art): Picture {
  return plate(content, sign.country === 'se' ? YELLOW_AND_RED : WHITE, 100, 60);
}

export const says =
  (text: string): Design =>
  (sign) =>
    supplement(sign, wording(sign.text || text, 0, 82, 36));
export const only =
  (name: Figure): Design =>
  (sign) =>
    supplement(sign, figure(name, 0, 0, 0.58));

/** The word for an exception is the German one in Germany, and English elsewhere. */
export function except(content: Art): Design {
  return (sign) => {
    const side = sign.country === 'de' ? 1 : -1;
    return supplement(sign, [
      ...placed(content, 0, -9 * side, 0.42),
      ...write(side > 0 ? 'frei' : 'except', 16 * side, 14, 80),
    ]);
  };
}

function limit(sign: Sign, unit: string, marks: Art, y: number = 0): Picture {
  const text = measure(sign, unit).replace(' ', '') || unit;
  return restriction(sign, [...marks, ...write(text, y, marks.length ? 36 : 46, marks.length ? 76 : 104)]);
}

const WEDGES = 'P -60 -14 -42 0 -60 14; P 60 -14 42 0 60 14';
const priority = (): Picture => ({
  width: 100,
  height: 100,
  art: turned(
    (['black', 'white', 'black', 'yellow'] as const).flatMap((color, i) => {
      const half = [33, 31.8, 20, 19.2][i];
      return filled(color, grown(rectangle(-half, -half, 2 * half, 2 * half), i < 2 ? 3.2 : 1));
    }),
    45,
  ),
});
const parkingBan = (bars: string): Picture => overlaid(round([], ['blue', 'white', 'red']), draw(`red ${bars}`));
export const noParking = (): Picture => parkingBan('S 9 -29 -29 29 29');
export const noStopping = (): Picture => parkingBan('S 9 -29 -29 29 29; S 9 29 -29 -29 29');
const oncoming = (down: string, up: string): Art => draw(`${down} A 13 -20 -42 -20 18; ${up} A 13 20 42 20 -18`);
const minimum = (sign: Sign): Picture => order(placed(digits(sign), 0, 0, 0.9));
const advice = (sign: Sign): Picture =>
  plate([...placed(digits(sign), 0, -10, 0.7), ...write('km/h', 28, 17, 70)], BLUE);
const livingStreet = (): Picture =>
  plate(
    [
      ...figure('house', 42, -16, 0.48),
      ...figure('carFront', -4, -22, 0.3),
      ...figure('walker', -44, 6, 0.66),
      ...figure('walker', 26, 22, -0.4),
      ...draw('C 2 36 5'),
    ],
    BLUE,
    150,
    100,
  );
export const tall = (content: Art, scheme: Scheme = BLUE): Picture =>
  plate(placed(content, 0, 0, 0.72), scheme, 84, 100);
const town = ({ text }: Sign): Picture =>
  text ? notice(text, YELLOW, 150, 100) : plate(figure('town'), YELLOW, 150, 100);
export const crossbuck = (bars: string): Picture => ({
  width: 100,
  height: 100,
  art: [45, -45].flatMap((angle) => turned(draw(bars), angle)),
});

function oneWay(sign: Sign): Picture {
  if (!/[lr]/.test(sign.directions)) return tall(pointer(0));
  const arrow = mirrored(draw('P -138 0 -92 -38 -92 -21 134 -21 134 21 -92 21 -92 38'), sign.directions === 'r');
  const word = inked(write(sign.country === 'de' ? 'Einbahnstraße' : '', 0, 28, 190), 'black');
  return plate([...arrow, ...word], BLUE, 300, 100);
}

/** A sign of unknown meaning shows only its text, if it has one. */
const blank: Design = ({ text, aspect }) =>
  text ? board(text, NEUTRAL, aspect) : { ...plate([], NEUTRAL, 100 * aspect, 100), stretches: true };

export const EUROPE: Record<Meaning, Design> = {
  ...LIGHTS,
  other: blank,
  stopLine: blank,
  crosswalk: blank,
  arrow: blank,
  word: blank,
  waitingLine: blank,
  cycleCrossing: blank,
  marking: blank,
  board: (sign) => blank({ ...sign, text: '' }),
  variableSign: ({ aspect }) => ({ ...plate([], ['housing', 'grey'], 100 * aspect, 100), stretches: true }),

  stop: () => octagon(write('STOP', 0, 38, 96)),
  allWayStop: (sign) => EUROPE.stop(sign),
  giveWay: (sign) => triangle([], bordered(sign), true),
  priority,
  priorityEnd: () => lifted(priority(), 35),
  priorityAtJunction: (sign) => warning(sign, figure('junction')),
  priorityToTheRight: (sign) => warning(sign, figure('crossroads', 0, 4)),
  giveWayToOncoming: (sign) => restriction(sign, oncoming('ink', 'red')),
  priorityOverOncoming: () => information(oncoming('red', 'ink')),
  roundabout: () => order(roundabout()),
  levelCrossing: () => crossbuck('red R -61 -9 122 18; white R -38 -9 76 18'),
  turnOnRed: () => plate(inked(placed(pointer(90), 0, 0, 0.8), 'green'), ['black', 'white']),
  noTurnOnRed: () => notice('NO\nTURN\nON RED', WHITE, 80, 100),

  speedLimit: (sign) => restriction(sign, digits(sign)),
  truckSpeedLimit: (sign) =>
    restriction(sign, [...placed(digits(sign), 0, -18, 0.75), ...figure('truck', 0, 32, 0.56)]),
  timedSpeedLimit: (sign) => EUROPE.speedLimit(sign),
  speedZone: (sign) => zone(EUROPE.speedLimit(sign)),
  speedLimitEnd: (sign) => banEnd(sign, sign.number ? digits(sign) : []),
  speedZoneEnd: (sign) => zoneEnd(EUROPE.speedLimit(sign)),
  allLimitsEnd: (sign) => banEnd(sign, []),
  minimumSpeed: minimum,
  minimumSpeedEnd: (sign) => overlaid(minimum(sign), draw('red S 8 -34 34 34 -34')),
  advisorySpeed: advice,
  advisorySpeedEnd: (sign) => ended(advice(sign)),

  mandatory: () => order(figure('dots')),
  mandatoryDirection: ({ directions }) => order(arrows(directions)),
  keepLeft: () => order(pointer(-135)),
  keepRight: () => order(pointer(135)),
  oneWay,
  cyclePath: () => order(figure('bicycle')),
  footpath: () => order(figure('parent')),
  sharedPath: () =>
    order([...figure('parent', 0, -30, 0.5), ...draw('R -63 -2 126 4'), ...figure('bicycle', 0, 28, 0.62)]),
  busLane: () => order(figure('bus')),
  pedestrianZone: () => zone(order(figure('parent'))),
  pedestrianZoneEnd: () => zoneEnd(order(figure('parent'))),
  cycleStreet: ({ country }) => zone(order(figure('bicycle')), country === 'de' ? 'Fahrradstraße' : 'ZONE'),
  cycleStreetEnd: ({ country }) => zoneEnd(order(figure('bicycle')), country === 'de' ? 'Fahrradstraße' : 'ZONE'),

  noEntry: (sign) => round(draw('R -50 -11 100 22'), ['red', bordered(sign)[0]]),
  prohibition: (sign) => restriction(sign, unknown()),
  noVehicles: (sign) => (sign.country === 'se' ? ban : restriction)(sign, []),
  noMotorVehicles: (sign) => ban(sign, figure('carFront', 0, 0, 0.9)),
  noTrucks: bans('truck'),
  noMotorcycles: bans('motorcycle'),
  noCycles: bans('bicycle'),
  noPedestrians: bans('walker'),
  noTurn: (sign) => barred(restriction(sign, arrows(sign.directions))),
  noOvertaking: (sign) => restriction(sign, overtaking(false, 'red')),
  noOvertakingEnd: (sign) => banEnd(sign, overtaking(false, 'ink')),
  noTruckOvertaking: (sign) => restriction(sign, overtaking(true, 'red')),
  noTruckOvertakingEnd: (sign) => banEnd(sign, overtaking(true, 'ink')),
  weightLimit: (sign) => limit(sign, 't', []),
  widthLimit: (sign) => limit(sign, 'm', draw(WEDGES)),
  heightLimit: (sign) => limit(sign, 'm', turned(draw(WEDGES), 90)),
  lengthLimit: (sign) =>
    limit(sign, 'm', [...figure('truck', 0, -22, 0.7), ...draw('P -54 22 -42 14 -42 30; P 54 22 42 14 42 30')], 22),
  noStopping,
  noParking,

  warning: (sign) => warning(sign, figure('exclamation')),
  // A bend whose side is not known is shown as a winding road.
  bend: (sign) => warnsOf(sign.directions ? 'bend' : 'doubleBend')(sign),
  roadNarrows: warnsOf('narrows'),
  roadWorks: (sign) => warning(sign, figure('worker')),
  lightsAhead: warnsOf('lights'),
  pedestrians: warnsOf('walker'),
  children: warnsOf('children'),
  cyclists: (sign) => warning(sign, mirrored(figure('bicycle', 0, 12), isToRight(sign))),
  animals: warnsOf('deer'),
  slippery: (sign) => warning(sign, skidding()),
  uneven: warnsOf('uneven'),

  information: ({ text, aspect }) => board(text, BLUE, aspect),
  destination: ({ text, aspect, country }) => board(text, country === 'de' ? YELLOW : BLUE, aspect),
  streetName: ({ text, aspect }) => notice(text, WHITE, 100 * Math.max(aspect, 4), 100),
  parking: () => information(write('P', 0, 86, 90)),
  busStop: () => information(figure('bus')),
  pedestrianCrossing: () =>
    information([...draw('P 0 -54 56 48 -56 48'), ...inked(placed(onZebra(), 0, 13, 0.66), 'black')]),
  tunnel: () => information([...draw('R -48 -48 96 96'), ...inked(figure('tunnel', 0, 0, 0.9), 'black', 'white')]),
  deadEnd: () => information(draw('R -11 -22 22 72; R -36 -46 72 28; red R -33 -43 66 22')),
  town,
  townEnd: (sign) => ended(town(sign)),
  livingStreet,
  livingStreetEnd: () => ended(livingStreet()),
  motorway: () => tall(figure('motorway')),
  motorwayEnd: () => ended(tall(figure('motorway'))),
  expressway: () => information(figure('carFront')),
  expresswayEnd: () => ended(information(figure('carFront'))),
  marker: () => striped(34, 100, ['white', 'red'], 40),

  supplementary: says(''),
  allWay: () => notice('ALL WAY', ['red', 'white'], 100, 40),
  inDistance: (sign) => says(measure(sign, 'm'))(sign),
  forDistance: (sign) =>
    supplement(sign, [
      ...draw('A 4 -38 16 -38 -8; A 4 38 16 38 -8'),
      ...wording(sign.text || measure(sign, 'm'), 0, 60, 24),
    ]),
  atTimes: (sign) => (sign.text ? says('')(sign) : supplement(sign, draw('O 4 0 0 19; L 4 0 -12 0 0 9 5'))),
  inWeather: (sign) =>
    supplement(sign, draw('L 16 -14 -4 16 -4; C -2 -11 11; L 3 -12 10 -15 19; L 3 0 10 -3 19; L 3 12 10 9 19')),
  forSpecialVehicles: says(''),
  onlyCars: only('car'),
  onlyTrucks: only('truck'),
  onlyBuses: only('bus'),
  onlyHeavyVehicles: (sign) => supplement(sign, [...figure('truck', -22, 0, 0.4), ...figure('bus', 22, 1, 0.4)]),
  onlyMotorcycles: only('motorcycle'),
  onlyCycles: only('bicycle'),
  onlyTrams: only('tram'),
  exceptCars: except(figure('car')),
  exceptTrucks: except(figure('truck')),
  exceptBuses: except(figure('bus')),
  exceptTaxis: except(write('TAXI', 0, 44, 160)),
  exceptDelivery: (sign) => except(write(sign.country === 'de' ? 'Lieferverkehr' : 'deliveries', 0, 36, 196))(sign),
  exceptMotorcycles: except(figure('motorcycle', 0, 0, 0.85)),
  exceptCycles: except(figure('bicycle')),
};
