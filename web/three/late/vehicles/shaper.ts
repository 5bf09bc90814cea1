// Builds a model out of smooth surfaces. Its parts are given in metres, with +x forward and +z up.
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { type Joint, roleOf, SHADOW, SHADOW_POINTS, SHADOW_TRIANGLES, type Tone } from './model.ts';

export type Triple = readonly [x: number, y: number, z: number];
/** A part moves by its joint about the pivot. On paint that is fixed, a pivot is an axle, and gets a wheel arch. */
export type Look = { tone: Tone; joint?: Joint; pivot?: Triple };
/** This gives the look of the face after a point of a ring, or nothing for a hole. */
export type LookOf = (ring: number, point: number) => Look | undefined;

/** This pivot is so far from the model that it cuts no arch. */
const NO_AXLE: Triple = [0, 0, 0.001];
const MIN_AREA = 1e-9;
/** For each level of detail, a limb has this many sides, and a wheel this many. */
const LIMB_SIDES = [10, 5, 3, 3];
const WHEEL_SIDES = [20, 10, 7, 4];

const around = (sides: number): [cos: number, sin: number][] =>
  Array.from({ length: sides }, (_, i) => [Math.cos((2 * Math.PI * i) / sides), Math.sin((2 * Math.PI * i) / sides)]);

/** Puts a point between each two of a line, on a smooth curve through them. A long stretch stays nearly straight. */
export function doubled(line: readonly Vector3[]): Vector3[] {
  const tangents = line.map((point, i) =>
    (line[i + 1] ?? point)
      .clone()
      .sub(line[i - 1] ?? point)
      .normalize(),
  );
  return line.flatMap((point, i) => {
    const next = line[i + 1];
    if (!next) return [point];
    const bulge = tangents[i].clone().sub(tangents[i + 1]);
    return [
      point,
      point
        .clone()
        .lerp(next, 0.5)
        .addScaledVector(bulge, Math.min(point.distanceTo(next), 0.6) / 8),
    ];
  });
}

export class Shaper {
  /** Parts are being added to this level of detail. */
  level: number = 0;
  readonly #size: Vector3;
  readonly #positions: number[] = [...SHADOW_POINTS];
  readonly #normals: number[] = SHADOW_POINTS.map(() => 1);
  readonly #roles: number[] = Array.from({ length: SHADOW_POINTS.length / 3 }, () => SHADOW);
  readonly #pivots: number[] = this.#roles.flatMap(() => [0, 0, 0, 1]);
  readonly #indices: number[] = [];

  /** `size` is the length, width and height that become the unit box. */
  constructor(size: Triple) {
    this.#size = new Vector3(...size);
  }

  /** Adds what `shape` builds, and gives its stretch of the indices. */
  addLevel(level: number, shape: (shaper: Shaper) => void): { start: number; count: number } {
    const start = this.#indices.length;
    this.level = level;
    // The shadow comes first, so that the body is drawn over it.
    this.#indices.push(...SHADOW_TRIANGLES);
    shape(this);
    return { start, count: this.#indices.length - start };
  }

  #addVertex(point: Vector3, normal: Vector3, { tone, joint = 'fixed', pivot = NO_AXLE }: Look): number {
    const size = this.#size;
    this.#positions.push(...point.clone().divide(size));
    this.#normals.push(...normal.clone().multiply(size).normalize());
    this.#pivots.push(...new Vector3(...pivot).divide(size), size.x / size.z);
    return this.#roles.push(roleOf(tone, joint)) - 1;
  }

  /** Joins closed rings, which run anticlockwise seen from the last one. It is smooth, except where a ring is repeated. */
  skin(rings: readonly (readonly Vector3[])[], lookOf: LookOf): void {
    const count = rings[0].length;
    const points = rings.flat();
    const normals = points.map(() => new Vector3());
    const faces: [corners: number[], look: Look][] = [];
    for (let at = 0; at < points.length - count; at++) {
      const next = at - (at % count) + ((at + 1) % count);
      const look = lookOf(Math.floor(at / count), at % count);
      const quad = [at, next, next + count, at + count];
      const [a, b, c, d] = quad.map((index) => points[index]);
      const facing = c.clone().sub(a).cross(d.clone().sub(b));
      if (!look || facing.length() < MIN_AREA) continue;
      // A large face counts for more, so that panels stay flat and their edges are round.
      facing.divideScalar(Math.sqrt(facing.length()));
      for (const index of quad) normals[index].add(facing);
      if (a.distanceToSquared(b) > MIN_AREA) faces.push([[at, next, next + count], look]);
      if (c.distanceToSquared(d) > MIN_AREA) faces.push([[at, next + count, at + count], look]);
    }
    const made = new Map<string, number>();
    for (const [corners, look] of faces) {
      for (const corner of corners) {
        const name = `${corner} ${look.tone} ${look.pivot?.[0]}`;
        const index = made.get(name) ?? this.#addVertex(points[corner], normals[corner], look);
        made.set(name, index);
        this.#indices.push(index);
      }
    }
  }

  /** Adds a box with sharp edges between two corners. It has no underside, since that is never seen. */
  box([x0, y0, z0]: Triple, [x1, y1, z1]: Triple, look: Look): void {
    const [right, left] = [Math.min(y0, y1), Math.max(y0, y1)];
    const corners = [
      [x0, right],
      [x1, right],
      [x1, left],
      [x0, left],
    ];
    const ringAt = (z: number): Vector3[] => corners.map(([x, y]) => new Vector3(x, y, z));
    const [low, high] = [ringAt(z0), ringAt(z1)];
    for (const quad of [high, ...low.map((point, i) => [point, low[(i + 1) % 4], high[(i + 1) % 4], high[i]])]) {
      const normal = quad[1].clone().sub(quad[0]).cross(quad[2].clone().sub(quad[0]));
      const indices = quad.map((point) => this.#addVertex(point, normal, look));
      this.#indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => indices[corner]));
    }
  }

  /** Adds a tube with round ends through joints, each with its radius. `flatness` scales it sideways. */
  limb(joints: readonly (readonly [...Triple, radius: number])[], look: Look, flatness: number = 1): void {
    const centres = joints.map(([x, y, z]) => new Vector3(x, y, z));
    const last = joints.length - 1;
    // Each stage of an end lies this share of the radius further out, and has that share of it.
    const cap = this.level
      ? [[0.9, 0]]
      : [
          [0.45, 0.88],
          [0.82, 0.55],
          [1, 0],
        ];
    if (this.level === 1) cap.unshift([0.6, 0.72]);
    const rings = centres.flatMap((centre, i) => {
      const axis = centres[Math.min(i + 1, last)]
        .clone()
        .sub(centres[Math.max(i - 1, 0)])
        .normalize();
      const across = new Vector3(0, 1, 0).projectOnPlane(axis).normalize();
      if (Math.abs(axis.y) > 0.99) across.set(1, 0, 0);
      const third = axis.clone().cross(across);
      // The fewer its sides, the further out its corners must be for it to look as thick.
      const radius = joints[i][3] / Math.sqrt(Math.cos(Math.PI / LIMB_SIDES[this.level]));
      const ring = ([out, share]: number[]): Vector3[] =>
        around(LIMB_SIDES[this.level]).map(([cos, sin]) =>
          centre
            .clone()
            .addScaledVector(axis, out * radius)
            .addScaledVector(across, cos * share * radius * flatness)
            .addScaledVector(third, sin * share * radius),
        );
      const before = i ? [] : cap.map(([out, share]) => ring([-out, share])).reverse();
      return [...before, ring([0, 1]), ...(i === last ? cap.map(ring) : [])];
    });
    this.skin(rings, () => look);
  }

  /** Adds a wheel that stands on the road. An open one is a bicycle's, with nothing but spokes inside its tyre. */
  wheel(x: number, y: number, radius: number, width: number, joint: Joint, isOpen: boolean = false): void {
    const pivot: Triple = [x, y, radius];
    const half = width / 2;
    const inner = isOpen ? 0.85 : 0;
    // These are the cuts from left to right, each as its offset and its share of the radius.
    const side =
      this.level || isOpen
        ? [
            [half, inner],
            [half, 1],
          ]
        : [
            [half, 0],
            [half, 0.88],
            [0.7 * half, 1],
          ];
    const cuts = [...side, ...side.map(([offset, share]) => [-offset, share]).reverse(), ...(isOpen ? [side[0]] : [])];
    const rings = cuts.map(([offset, share]) =>
      around(WHEEL_SIDES[this.level]).map(
        ([cos, sin]) => new Vector3(x + cos * share * radius, y + offset, radius + sin * share * radius),
      ),
    );
    this.skin(rings, (ring) => {
      const isFace = !isOpen && (ring === 0 || ring === cuts.length - 2);
      // The side that faces the vehicle's middle is hidden by its body.
      if (isFace && y && y > 0 === ring > 0) return undefined;
      // A coarse wheel has no tread, unless it is all that a motorcycle shows from behind.
      if (this.level > 1 && ring % 2 && (y || isOpen)) return undefined;
      return { tone: isFace ? 'rim' : 'tyre', joint, pivot };
    });
    if (!isOpen || this.level) return;
    for (const [cos, sin] of around(3)) {
      const tip = [x + 0.87 * radius * cos, y, radius + 0.87 * radius * sin, 0.008] as const;
      this.limb([[...pivot, 0.014], tip], { tone: 'trim', joint, pivot });
    }
  }

  finish(): BufferGeometry {
    const floats = (values: number[], size: number): BufferAttribute =>
      new BufferAttribute(new Float32Array(values), size);
    return new BufferGeometry()
      .setAttribute('position', floats(this.#positions, 3))
      .setAttribute('normal', floats(this.#normals, 3))
      .setAttribute('role', floats(this.#roles, 1))
      .setAttribute('pivot', floats(this.#pivots, 4))
      .setIndex(this.#indices);
  }
}
