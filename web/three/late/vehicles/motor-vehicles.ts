// The stock models with four wheels or more, at their usual sizes in metres.
import { addHull, type Cut } from './hull.ts';
import type { Tone } from './model.ts';
import type { Shaper, Triple } from './shaper.ts';

const SIDES = [-1, 1];

/** Adds the wheels of each axle, of which the first steers. They end `half` metres from the middle. */
function addWheels(shaper: Shaper, axles: readonly Triple[], half: number, width: number): void {
  if (shaper.level > 2) return;
  for (const [index, [x, , radius]] of axles.entries())
    for (const side of SIDES) shaper.wheel(x, side * (half - width / 2), radius, width, index ? 'wheel' : 'steered');
}

/** Adds a box on the left, and its like on the right. */
function addPair(shaper: Shaper, [x0, y0, z0]: Triple, [x1, y1, z1]: Triple, tone: Tone): void {
  for (const side of SIDES) shaper.box([x0, side * y0, z0], [x1, side * y1, z1], { tone });
}

function addMirrors(shaper: Shaper, x: number, y: number, z: number): void {
  if (shaper.level) return;
  for (const side of SIDES)
    shaper.limb(
      [
        [x + 0.04, side * (y - 0.1), z - 0.01, 0.04],
        [x, side * y, z, 0.055],
      ],
      { tone: 'paint' },
    );
}

const CAR: readonly Cut[] = [
  [-2.25, 0, 0, 0.3, 0.94, 0.96, 'k.kT....', 1],
  [-2.24, 0.36, 0.3, 0.3, 0.94, 0.97, 'k.RT....', 1],
  [-2.22, 0.52, 0.45, 0.29, 0.95, 0.99, 'k.IT....', 1],
  [-2.17, 0.72, 0.62, 0.28, 0.96, 1.02, 'k.IT....', 3],
  [-2.03, 0.86, 0.74, 0.25, 0.98, 1.06, 'k..T....', 1],
  [-1.8, 0.905, 0.77, 0.21, 1, 1.1, 'k.....gg', 2],
  [-1.42, 0.915, 0.69, 0.19, 0.99, 1.3, 'k...g.gg', 1],
  [-1, 0.915, 0.63, 0.18, 0.98, 1.43, 'k...g...', 3],
  [-0.33, 0.91, 0.63, 0.18, 0.96, 1.48, 'k...k...', 1],
  [-0.24, 0.91, 0.63, 0.18, 0.96, 1.48, 'k...g...', 1],
  [0.26, 0.91, 0.63, 0.18, 0.95, 1.43, 'k...g.gg', 3],
  [0.68, 0.91, 0.7, 0.18, 0.94, 1.24, 'k...g.gg', 1],
  [1.05, 0.915, 0.8, 0.18, 0.93, 1.02, 'k.......', 2],
  [1.5, 0.915, 0.78, 0.18, 0.88, 0.96, 'k.......', 1],
  [1.86, 0.885, 0.73, 0.19, 0.8, 0.88, 'k.IH....', 1],
  [2.08, 0.76, 0.62, 0.2, 0.73, 0.8, 'k.IH....', 1],
  [2.19, 0.52, 0.42, 0.21, 0.69, 0.73, 'kk......', 3],
  [2.25, 0, 0, 0.22, 0.66, 0.67, 'kk......', 1],
];

export function shapeCar(shaper: Shaper): void {
  const axles: Triple[] = [
    [1.4, 0, 0.345],
    [-1.35, 0, 0.345],
  ];
  addHull(shaper, { cuts: CAR, axles });
  addWheels(shaper, axles, 0.925, 0.24);
  addMirrors(shaper, 0.72, 0.97, 1.01);
  if (shaper.level < 2) shaper.box([-1.16, -0.28, 1.39], [-1.09, 0.28, 1.432], { tone: 'brakeLamp' });
}

const VAN: readonly Cut[] = [
  [-2.65, 0, 0, 0.34, 1.3, 2.12, 'k...k...', 1],
  [-2.65, 0.02, 0.02, 0.34, 1.3, 2.12, 'k...g...', 1],
  [-2.64, 0.72, 0.62, 0.34, 1.3, 2.13, 'k.IT....', 1],
  [-2.61, 0.92, 0.8, 0.33, 1.3, 2.16, 'k.IT....', 3],
  [-2.48, 0.985, 0.86, 0.3, 1.3, 2.19, 'k.......', 1],
  [-1, 0.99, 0.87, 0.24, 1.3, 2.2, 'k.......', 1],
  [0.2, 0.99, 0.86, 0.24, 1.28, 2.19, 'k...g...', 2],
  [0.95, 0.99, 0.82, 0.24, 1.26, 2.08, 'k...g.gg', 3],
  [1.42, 0.99, 0.84, 0.24, 1.23, 1.7, 'k...g.gg', 1],
  [1.85, 0.985, 0.87, 0.24, 1.19, 1.3, 'k.......', 2],
  [2.26, 0.96, 0.82, 0.25, 1.06, 1.16, 'k.IH....', 1],
  [2.5, 0.82, 0.68, 0.26, 0.98, 1.05, 'k.IH....', 1],
  [2.6, 0.54, 0.44, 0.27, 0.93, 0.97, 'kkk.....', 3],
  [2.65, 0, 0, 0.28, 0.9, 0.91, 'kkk.....', 1],
];

export function shapeVan(shaper: Shaper): void {
  const axles: Triple[] = [
    [1.72, 0, 0.37],
    [-1.55, 0, 0.37],
  ];
  addHull(shaper, { cuts: VAN, axles, lamps: [0.42, 0.28] });
  addWheels(shaper, axles, 1, 0.25);
  addMirrors(shaper, 1.45, 1.06, 1.36);
  if (shaper.level < 2) shaper.box([-2.655, -0.25, 2.07], [-2.6, 0.25, 2.12], { tone: 'brakeLamp' });
}

const CAB: readonly Cut[] = [
  [2.45, 0, 0, 0.45, 1.85, 3.1, 'k.......', 1],
  [2.45, 1.15, 1.05, 0.45, 1.85, 3.1, 'k.......', 3],
  [2.55, 1.22, 1.1, 0.45, 1.85, 3.12, 'k.......', 1],
  [3.25, 1.22, 1.1, 0.42, 1.85, 3.02, 'k...g...', 1],
  [4.08, 1.22, 1.08, 0.4, 1.8, 2.86, 'k...k...', 1],
  [4.2, 1.21, 1.06, 0.4, 1.8, 2.82, 'k.I.g...', 1],
  [4.41, 1.1, 0.96, 0.4, 1.78, 2.72, 'k.H.g...', 3],
  [4.46, 0.7, 0.62, 0.4, 1.76, 2.66, 'kk..g...', 1],
  [4.48, 0, 0, 0.4, 1.75, 2.64, 'kk..g...', 1],
];

export function shapeTruck(shaper: Shaper): void {
  const axles: Triple[] = [
    [3.3, 0, 0.5],
    [-1.6, 0, 0.5],
    [-2.8, 0, 0.5],
  ];
  addHull(shaper, { cuts: CAB, axles, lamps: [1.05, 0.8] });
  shaper.box([-4.5, -1.25, 1.2], [2.32, 1.25, 3.4], { tone: 'panel' });
  addWheels(shaper, axles.slice(0, shaper.level > 1 ? 2 : 3), 1.24, 0.36);
  if (shaper.level > 2) return;
  shaper.box([-4.4, -0.85, 0.45], [2.5, 0.85, 1.2], { tone: 'trim' });
  addPair(shaper, [-4.49, 0.55, 0.7], [-4.38, 0.95, 0.92], 'tailLamp');
  if (shaper.level > 1) return;
  shaper.box([-4.5, -1.25, 1.04], [2.32, 1.25, 1.2], { tone: 'plain' });
  shaper.box([-4.52, -0.012, 1.2], [-4.4, 0.012, 3.39], { tone: 'cloth' });
  addPair(shaper, [-0.85, 1.16, 0.4], [2.3, 1.21, 1.04], 'plain');
  addPair(shaper, [-4.49, 0.97, 0.7], [-4.38, 1.22, 0.92], 'indicator');
  addPair(shaper, [-4.49, 0.38, 0.7], [-4.38, 0.53, 0.92], 'reversingLamp');
  shaper.box([4.4, -0.62, 0.98], [4.5, 0.62, 1.5], { tone: 'trim' });
  addPair(shaper, [4, 1.22, 2], [4.1, 1.38, 2.5], 'trim');
}

/** A bus has a window between each two of these pillars. */
const BUS_PILLARS = [-4.3, -2.75, -1.2, 0.35, 1.9, 3.45, 4.7];
const BUS: readonly Cut[] = [
  [-6, 0, 0, 0.4, 1.65, 2.8, 'k...g...', 1],
  [-5.99, 0.82, 0.78, 0.4, 1.65, 2.82, 'k.IT....', 1],
  [-5.93, 1.18, 1.1, 0.38, 1.55, 2.87, 'k.IT....', 3],
  [-5.72, 1.265, 1.17, 0.35, 1.4, 2.9, 'k...g...', 1],
  ...BUS_PILLARS.flatMap((x): Cut[] => [
    [x, 1.265, 1.17, 0.3, 1.35, 2.9, 'k...k...', 0],
    [x + 0.14, 1.265, 1.17, 0.3, 1.35, 2.9, 'k...g...', x === 0.35 ? 2 : 0],
  ]),
  [5.65, 1.265, 1.16, 0.3, 1.25, 2.9, 'k.I.g...', 1],
  [5.9, 1.15, 1.04, 0.3, 1.15, 2.86, 'k..Hg...', 3],
  [5.98, 0.7, 0.64, 0.3, 1.1, 2.82, 'k..kg...', 1],
  [6, 0, 0, 0.3, 1.1, 2.8, 'k..kg...', 1],
];

export function shapeBus(shaper: Shaper): void {
  const axles: Triple[] = [
    [3.4, 0, 0.5],
    [-2.7, 0, 0.5],
  ];
  addHull(shaper, { cuts: BUS, axles, lamps: [0.5, 0.3] });
  addWheels(shaper, axles, 1.275, 0.32);
  if (shaper.level > 2) return;
  for (const x of [-4.4, 1]) shaper.box([x, -0.75, 2.8], [x + 2.4, 0.75, 3.1], { tone: 'panel' });
}
