// Traffic lights. Their pictures show every lamp lit, and whoever draws them dims the lamps that are not.
import { type Art, type Color, disc, draw, filled, grown, inked, placed, rectangle } from './art.ts';
import type { Picture } from './frames.ts';
import { arrows, figure, pointer } from './pictograms.ts';
import type { Design } from './sign.ts';

/** A lamp that is off gives this share of its light, as in shaders/late/sign.frag.glsl. */
export const UNLIT = 0.03;
/** A lamp's radius is this share of the housing's width. */
export const LAMP_RADIUS = 0.38;

/** The lamps share the housing's height evenly. One with a mask shows only that. */
function light(colors: Color[], maskOf?: (index: number) => Art): Picture {
  const pitch = colors.length > 2 ? 275 / 3 : 95;
  const height = pitch * colors.length;
  const lamps = colors.flatMap((color, i) => {
    const lens = maskOf ? placed(maskOf(i), 0, 0, 0.68) : filled('ink', disc(0, 0, 100 * LAMP_RADIUS));
    return placed(inked(lens, color, 'housing'), 0, pitch * (i + 0.5) - height / 2);
  });
  const housing = filled('housing', grown(rectangle(-48, 2 - height / 2, 96, height - 4), 2));
  return { width: 100, height, art: [...housing, ...lamps], stretches: true };
}

const twoLamps = (maskOf: (index: number) => Art): Picture => light(['redLamp', 'greenLamp'], maskOf);
const person = (index: number): Art => figure(index ? 'walker' : 'standing');
const POINTERS: Record<string, number> = { l: -90, s: 0, r: 90 };

export const LIGHTS = {
  trafficLight({ directions }): Picture {
    const arrow = directions in POINTERS ? pointer(POINTERS[directions]) : arrows(directions);
    // Red and yellow show a dark arrow on the whole lens, and green a bright one.
    const maskOf = (i: number): Art =>
      i < 2 ? [...draw('C 0 0 56'), ...inked(placed(arrow, 0, 0, 0.85), 'paper')] : placed(arrow, 0, 0, 1.2);
    return light(['redLamp', 'yellowLamp', 'greenLamp'], directions ? maskOf : undefined);
  },
  tramLight: (): Picture =>
    light(['whiteLamp', 'whiteLamp', 'whiteLamp'], (i) => draw(['R -48 -11 96 22', 'C 0 0 18', 'R -11 -48 22 96'][i])),
  pedestrianLight: (): Picture => twoLamps((i) => placed(person(i), 0, 0, 1.2)),
  cycleLight: (): Picture => twoLamps(() => figure('bicycle', 0, 0, 1.2)),
  pedestrianCycleLight: (): Picture =>
    twoLamps((i) => [...placed(person(i), 0, -26, 0.7), ...figure('bicycle', 0, 34, 0.8)]),
} satisfies Record<string, Design>;
