// The stock models with a person in them, at their usual sizes in metres.
import type { Look, Shaper, Triple } from './shaper.ts';

const SIDES = [-1, 1];
const JACKET: Look = { tone: 'plain' };
const TROUSERS: Look = { tone: 'cloth' };
const TRIM: Look = { tone: 'trim' };

/** From afar, a person is a column with a head. */
function shapeFigure(shaper: Shaper, height: number, half: number): void {
  shaper.box([-0.14, -half, 0], [0.14, half, height - 0.28], JACKET);
  shaper.box([-0.1, -0.1, height - 0.28], [0.1, 0.1, height], { tone: 'skin' });
}

export function shapePedestrian(shaper: Shaper): void {
  if (shaper.level > 2) return shapeFigure(shaper, 1.75, 0.22);
  shaper.limb(
    [
      [0, 0, 0.97, 0.125],
      [0, 0, 1.12, 0.11],
      [0, 0, 1.38, 0.125],
    ],
    JACKET,
    1.55,
  );
  shaper.limb(
    [
      [0.025, 0, 1.6, 0.086],
      [0.02, 0, 1.635, 0.094],
    ],
    { tone: 'skin' },
    0.88,
  );
  for (const side of SIDES) {
    const y = 0.09 * side;
    const hip: Triple = [0, y, 0.92];
    const shin: Look = { ...TROUSERS, joint: 'shin', pivot: hip };
    const arm: Look = { ...JACKET, joint: 'arm', pivot: [0, 0.21 * side, 1.4] };
    if (shaper.level > 1) {
      shaper.limb(
        [
          [...hip, 0.11],
          [0, y, 0.06, 0.07],
        ],
        { ...shin, joint: 'thigh' },
      );
      continue;
    }
    shaper.limb(
      [
        [...hip, 0.088],
        [0, y, 0.48, 0.064],
      ],
      { ...shin, joint: 'thigh' },
    );
    shaper.limb(
      [
        [0, y, 0.48, 0.062],
        [0, y, 0.08, 0.045],
      ],
      shin,
    );
    shaper.limb(
      [
        [0, 0.2 * side, 1.39, 0.056],
        [-0.02, 0.23 * side, 1.12, 0.046],
        [0.05, 0.235 * side, 0.9, 0.037],
      ],
      arm,
    );
    if (shaper.level) continue;
    shaper.limb(
      [
        [-0.02, y, 0.045, 0.045],
        [0.13, y, 0.038, 0.038],
      ],
      { ...shin, tone: 'trim' },
    );
    shaper.limb(
      [
        [0.06, 0.235 * side, 0.86, 0.036],
        [0.07, 0.235 * side, 0.82, 0.034],
      ],
      { ...arm, tone: 'skin' },
    );
  }
  if (!shaper.level)
    shaper.limb(
      [
        [-0.012, 0, 1.645, 0.103],
        [-0.005, 0, 1.655, 0.103],
      ],
      TRIM,
      0.97,
    );
}

/** Each is the x and z of a joint of someone who sits astride. */
type Seat = Record<'hip' | 'shoulder' | 'head' | 'hand' | 'knee' | 'foot', readonly [x: number, z: number]>;

function addRider(
  shaper: Shaper,
  { hip, shoulder, head, hand, knee, foot }: Seat,
  helmet: Look,
  pedals: boolean,
): void {
  const at = ([x, z]: Seat['hip'], y: number, radius: number): [...Triple, number] => [x, y, z, radius];
  shaper.limb([at(hip, 0, 0.115), at(shoulder, 0, 0.125)], JACKET, 1.5);
  shaper.limb([at(head, 0, 0.115), at([head[0] + 0.03, head[1]], 0, 0.11)], helmet, 0.92);
  if (!shaper.level)
    shaper.limb([at([head[0] + 0.04, head[1] - 0.07], 0, 0.08), at([head[0] + 0.06, head[1] - 0.02], 0, 0.09)], {
      tone: pedals ? 'skin' : 'glass',
    });
  for (const side of SIDES) {
    const leg: Look = pedals ? { ...TROUSERS, joint: 'pedal', pivot: [hip[0], 0.1 * side, hip[1]] } : TROUSERS;
    const spread = side * (pedals ? 0.13 : 0.24);
    shaper.limb([at(hip, 0.1 * side, 0.085), at(knee, spread, 0.068), at(foot, spread, 0.048)], leg);
    if (shaper.level < 2) shaper.limb([at(shoulder, 0.19 * side, 0.055), at(hand, 0.26 * side, 0.038)], JACKET);
  }
}

export function shapeCyclist(shaper: Shaper): void {
  if (shaper.level > 2) {
    shaper.box([-0.9, -0.05, 0], [0.9, 0.05, 0.7], TRIM);
    return shapeFigure(shaper, 1.75, 0.22);
  }
  shaper.wheel(0.55, 0, 0.35, 0.05, 'steered', true);
  shaper.wheel(-0.55, 0, 0.35, 0.05, 'wheel', true);
  const seat: Seat = {
    hip: [-0.24, 1.02],
    shoulder: [0.04, 1.39],
    head: [0.13, 1.635],
    hand: [0.4, 1.05],
    knee: [0.08, 0.72],
    foot: [-0.08, 0.28],
  };
  addRider(shaper, seat, { tone: 'panel' }, true);
  if (shaper.level > 1) return;
  const tubes = [
    [-0.08, 0.3, -0.25, 0.92],
    [-0.08, 0.3, 0.41, 0.84],
    [0.55, 0.35, 0.37, 1.03],
    [-0.55, 0.35, -0.21, 0.8],
    [-0.21, 0.8, 0.4, 0.9],
    [-0.55, 0.35, -0.08, 0.3],
  ];
  for (const [x0, z0, x1, z1] of tubes.slice(0, shaper.level ? 4 : undefined))
    shaper.limb(
      [
        [x0, 0, z0, 0.022],
        [x1, 0, z1, 0.022],
      ],
      JACKET,
    );
  shaper.box([0.37, -0.28, 1.02], [0.41, 0.28, 1.05], TRIM);
  shaper.box([0.42, -0.035, 0.92], [0.48, 0.035, 0.98], { tone: 'headlamp' });
  shaper.box([-0.37, -0.035, 0.8], [-0.3, 0.035, 0.86], { tone: 'tailLamp' });
}

export function shapeMotorcycle(shaper: Shaper): void {
  if (shaper.level > 2) {
    shaper.box([-1.1, -0.16, 0], [1.1, 0.16, 0.85], TRIM);
    return shapeFigure(shaper, 1.5, 0.25);
  }
  shaper.wheel(0.78, 0, 0.32, 0.14, 'steered');
  shaper.wheel(-0.76, 0, 0.33, 0.2, 'wheel');
  const body = [
    [-0.95, 0, 0.86, 0.06],
    [-0.3, 0, 0.7, 0.13],
    [0.25, 0, 0.76, 0.2],
    [0.68, 0, 0.85, 0.13],
  ] as const;
  shaper.limb(body, { tone: 'paint' }, 1.15);
  const seat: Seat = {
    hip: [-0.33, 0.9],
    shoulder: [0.02, 1.2],
    head: [0.16, 1.385],
    hand: [0.47, 1],
    knee: [0.1, 0.72],
    foot: [-0.18, 0.33],
  };
  addRider(shaper, seat, { tone: 'panel' }, false);
  shaper.box([-1.05, -0.08, 0.8], [-0.96, 0.08, 0.89], { tone: 'tailLamp' });
  if (shaper.level > 1) return;
  shaper.limb(
    [
      [-0.3, 0, 0.4, 0.17],
      [0.2, 0, 0.42, 0.22],
    ],
    TRIM,
    0.9,
  );
  shaper.limb(
    [
      [0.66, 0, 0.95, 0.09],
      [0.55, 0, 1.12, 0.05],
    ],
    { tone: 'glass' },
    1.6,
  );
  shaper.box([0.45, -0.38, 0.98], [0.49, 0.38, 1.02], TRIM);
  shaper.box([0.74, -0.08, 0.8], [0.83, 0.08, 0.9], { tone: 'headlamp' });
  for (const side of SIDES) {
    shaper.limb(
      [
        [0.78, 0.1 * side, 0.32, 0.025],
        [0.56, 0.1 * side, 0.85, 0.03],
      ],
      TRIM,
    );
    for (const x of [-1.03, 0.68])
      shaper.box([x, 0.12 * side, 0.78], [x + 0.07, 0.23 * side, 0.85], { tone: 'indicator' });
  }
}
