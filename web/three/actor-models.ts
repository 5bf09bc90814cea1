// Low-polygon road users. Each fills a box of one metre that stands on z = 0, and faces +x.
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import type { ActorKind } from './actor-list.ts';

// These are the tones that shaders/actor.frag.glsl tells apart.
const BODY = 0;
const GLASS = 1;
const DARK = 2;
const TAIL_LIGHT = 3;
const SHADOW = 4;

/** A cut across the body: x, the heights of its bottom and top, and its half width at each. */
type Cut = [x: number, bottom: number, top: number, lowHalf: number, highHalf?: number];
/** A body through its cuts, from the rear. `tones` is for its flanks and ends, and for the roof of each stretch. */
type Solid = { cuts: Cut[]; tone?: number; roofs?: number[]; y?: number };

const block = (
  from: number,
  to: number,
  bottom: number,
  top: number,
  half: number,
  tone: number = BODY,
  y: number = 0,
): Solid => ({
  cuts: [
    [from, bottom, top, half],
    [to, bottom, top, half],
  ],
  tone,
  y,
});
const pair = (solid: Solid): Solid[] => [solid, { ...solid, y: -(solid.y ?? 0) }];

/** An octagon on its edge: a pair of wheels, or a head. */
function round(x: number, z: number, radiusX: number, radiusZ: number, half: number, tone: number): Solid {
  const cut = (along: number, up: number): Cut => [x + along * radiusX, z - up * radiusZ, z + up * radiusZ, half];
  return { cuts: [cut(-1, 0.42), cut(-0.42, 1), cut(0.42, 1), cut(1, 0.42)], tone };
}

const MODELS: Record<ActorKind, () => Solid[]> = {
  car: () => [
    {
      cuts: [
        [-0.5, 0.24, 0.6, 0.43, 0.41],
        [-0.44, 0.14, 0.68, 0.49, 0.46],
        [0.24, 0.14, 0.64, 0.49, 0.46],
        [0.44, 0.14, 0.54, 0.48, 0.43],
        [0.5, 0.2, 0.42, 0.38, 0.36],
      ],
    },
    {
      cuts: [
        [-0.41, 0.64, 0.68, 0.43, 0.42],
        [-0.24, 0.64, 0.99, 0.45, 0.35],
        [0.05, 0.62, 1, 0.45, 0.35],
        [0.24, 0.6, 0.64, 0.44, 0.43],
      ],
      tone: GLASS,
      roofs: [GLASS, BODY, GLASS],
    },
    ...[-0.3, 0.31].map((x) => round(x, 0.22, 0.074, 0.22, 0.5, DARK)),
    ...pair(block(-0.503, -0.49, 0.49, 0.57, 0.11, TAIL_LIGHT, 0.29)),
  ],
  truck: () => [
    block(-0.5, 0.26, 0.3, 1, 0.5),
    {
      cuts: [
        [0.28, 0.13, 0.86, 0.48, 0.45],
        [0.47, 0.13, 0.84, 0.48, 0.45],
        [0.5, 0.13, 0.5, 0.46],
      ],
    },
    {
      cuts: [
        [0.38, 0.54, 0.76, 0.48, 0.465],
        [0.481, 0.54, 0.76, 0.48, 0.465],
        [0.502, 0.54, 0.55, 0.45],
      ],
      tone: GLASS,
    },
    block(-0.48, 0.3, 0.16, 0.3, 0.36, DARK),
    ...[-0.3, 0.38].map((x) => round(x, 0.15, 0.057, 0.15, 0.5, DARK)),
  ],
  bus: () => [
    block(-0.5, 0.5, 0.1, 0.46, 0.49),
    {
      cuts: [
        [-0.497, 0.46, 0.86, 0.485, 0.47],
        [0.495, 0.46, 0.86, 0.485, 0.47],
      ],
      tone: GLASS,
    },
    {
      cuts: [
        [-0.5, 0.86, 1, 0.48, 0.43],
        [0.497, 0.86, 1, 0.48, 0.43],
      ],
    },
    ...[-0.26, 0.3].map((x) => round(x, 0.16, 0.042, 0.16, 0.5, DARK)),
  ],
  cyclist: () => [
    ...[-0.31, 0.31].map((x) => round(x, 0.2, 0.19, 0.2, 0.05, DARK)),
    block(-0.16, 0, 0.2, 0.56, 0.3, GLASS),
    {
      cuts: [
        [-0.2, 0.52, 0.66, 0.3],
        [0, 0.6, 0.85, 0.4],
        [0.24, 0.56, 0.61, 0.5],
      ],
    },
    round(0.05, 0.92, 0.065, 0.08, 0.17, BODY),
  ],
  pedestrian: () => [
    ...pair(block(-0.22, 0.22, 0, 0.47, 0.14, GLASS, 0.17)),
    {
      cuts: [
        [-0.32, 0.46, 0.8, 0.36, 0.46],
        [0, 0.46, 0.84, 0.4, 0.5],
        [0.32, 0.46, 0.8, 0.36, 0.46],
      ],
    },
    round(0.03, 0.925, 0.28, 0.075, 0.18, BODY),
  ],
  other: () => [block(-0.5, 0.5, 0, 1, 0.5)],
};

/** Corners run anticlockwise seen from the front. */
function* facesOf({ cuts, tone = BODY, roofs, y = 0 }: Solid): Generator<[corners: Vector3[], tone: number]> {
  const rings = cuts.map(([x, bottom, top, low, high = low]) => [
    new Vector3(x, y + low, bottom),
    new Vector3(x, y + high, top),
    new Vector3(x, y - high, top),
    new Vector3(x, y - low, bottom),
  ]);
  yield [[...rings[0]].reverse(), tone];
  yield [rings[rings.length - 1], tone];
  for (let i = 1; i < rings.length; i++) {
    const rear = rings[i - 1];
    const front = rings[i];
    for (const side of [0, 1, 2])
      yield [[rear[side], rear[side + 1], front[side + 1], front[side]], side === 1 ? (roofs?.[i - 1] ?? tone) : tone];
  }
}

/** The shadow comes first, so that the body is drawn over it. */
export function actorModel(kind: ActorKind): BufferGeometry {
  const shadow = [
    [-0.62, -0.75],
    [0.62, -0.75],
    [0.62, 0.75],
    [-0.62, 0.75],
  ].map(([x, y]) => new Vector3(x, y, 0));
  const faces: [Vector3[], number][] = [[shadow, SHADOW], ...MODELS[kind]().flatMap((solid) => [...facesOf(solid)])];
  const facings = faces.flatMap(([[a, b, c, d], tone]) => {
    const normal = c.clone().sub(a).cross(d.clone().sub(b)).normalize();
    return [a, b, c, d].flatMap(() => [...normal, tone]);
  });
  return new BufferGeometry()
    .setAttribute(
      'position',
      new BufferAttribute(new Float32Array(faces.flatMap(([corners]) => corners.flatMap((corner) => [...corner]))), 3),
    )
    .setAttribute('facing', new BufferAttribute(new Float32Array(facings), 4))
    .setIndex(faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner)));
}
