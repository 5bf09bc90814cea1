// Flat shapes in plain colours, and the short notation in which they are written. x runs to the right, and y down.

/** These are the colours that the law gives signs, so they are the same in both themes. */
export const COLORS = {
  white: '#ffffff',
  black: '#1b1d21',
  grey: '#8b9098',
  pale: '#e4e7ea',
  red: '#d3262b',
  blue: '#1559ad',
  yellow: '#fbc912',
  orange: '#f07c1b',
  green: '#0b7f4f',
  lime: '#c9e222',
  brown: '#70432a',
  housing: '#161616',
  redLamp: '#ff3b30',
  yellowLamp: '#ffb81f',
  greenLamp: '#1fe890',
  whiteLamp: '#f4f6f8',
} as const;

/** A pictogram is drawn in `ink` and cut out in `paper`. The frame around it says which colours those are. */
export type Color = keyof typeof COLORS | 'ink' | 'paper';
export type Point = readonly [x: number, y: number];
export type Polygon = readonly Point[];
/** A shape covers all its polygons. One with a `text` that our font lacks only marks the box for that text. */
export type Shape = { color: Color; polygons: readonly Polygon[]; text?: string };
/** Later shapes cover earlier ones. */
export type Art = readonly Shape[];

const RADIANS = Math.PI / 180;
/** A rounded corner is made of this many straight pieces. */
const CURVE_STEPS = 4;
/** Where a line turns by more than this many radians, it gets a round joint instead of a mitre. */
const MAX_MITRE = 0.9;
/** An arrow's head is this many times as long and as wide as its shaft is thick. */
const HEAD_LENGTH = 2;
const HEAD_WIDTH = 2.7;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Angles are degrees, clockwise from the right. */
function arc(x: number, y: number, radius: number, from: number, to: number): Point[] {
  const steps = Math.ceil((Math.abs(to - from) / 360) * Math.min(64, 8 + 2 * radius));
  return times(steps + 1, (i) => {
    const angle = (from + ((to - from) * i) / steps) * RADIANS;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export const disc = (x: number, y: number, radius: number): Polygon => arc(x, y, radius, 0, 360).slice(1);

/** Gives the polygon that lies within `radius` of a convex, clockwise one, and so has round corners. */
export function grown(corners: Polygon, radius: number): Polygon {
  const outwards = ([ax, ay]: Point, [bx, by]: Point): number => Math.atan2(ax - bx, by - ay) / RADIANS;
  return corners.flatMap((corner, i) => {
    const from = outwards(corners[(i + corners.length - 1) % corners.length], corner);
    const turn = (outwards(corner, corners[(i + 1) % corners.length]) - from + 360) % 360;
    return arc(...corner, radius, from, from + turn);
  });
}

export function rectangle(x: number, y: number, width: number, height: number): Polygon {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

const between = ([ax, ay]: Point, [bx, by]: Point, share: number): Point => [
  ax + (bx - ax) * share,
  ay + (by - ay) * share,
];

/** Rounds each corner of a line from the middle of one edge to that of the next. Its ends stay. */
export function smoothed(points: Polygon): Point[] {
  const last = points.length - 1;
  const curves = points.slice(1, -1).flatMap((corner, i) => {
    const from = between(points[i], corner, i ? 0.5 : 0);
    const to = between(points[i + 2], corner, i + 2 < last ? 0.5 : 0);
    return times(CURVE_STEPS, (step) => {
      const share = (step + 1) / CURVE_STEPS;
      return between(between(from, corner, share), between(corner, to, share), share);
    });
  });
  return last < 2 ? [...points] : [points[0], ...curves];
}

/** Gives convex polygons that cover a line of this width. Its ends are cut off square. */
export function stroked(points: Polygon, width: number): Polygon[] {
  const half = width / 2;
  const headings = points.slice(1).map(([x, y], i) => Math.atan2(y - points[i][1], x - points[i][0]));
  const turns = points.map((_, i) => {
    const turn = i && i < headings.length ? headings[i] - headings[i - 1] : 0;
    return Math.atan2(Math.sin(turn), Math.cos(turn));
  });
  const edge = (point: number, piece: number, side: number): Point => {
    const mitre = Math.abs(turns[point]) > MAX_MITRE ? 0 : turns[point] / 2;
    const heading = headings[piece] + (point === piece ? -mitre : mitre);
    const reach = (side * half) / Math.cos(mitre);
    return [points[point][0] - reach * Math.sin(heading), points[point][1] + reach * Math.cos(heading)];
  };
  return [
    ...headings.map((_, i) => [edge(i, i, -1), edge(i + 1, i, -1), edge(i + 1, i, 1), edge(i, i, 1)]),
    ...points.filter((_, i) => Math.abs(turns[i]) > MAX_MITRE).map((point) => disc(...point, half)),
  ];
}

function roundLine(points: Polygon, width: number): Polygon[] {
  return [...stroked(points, width), ...[points[0], points[points.length - 1]].map((end) => disc(...end, width / 2))];
}

/** The head is added beyond the line's end. */
function arrow(points: Polygon, width: number): Polygon[] {
  const [[ax, ay], [x, y]] = points.slice(-2);
  const scale = width / Math.hypot(x - ax, y - ay);
  const dx = (x - ax) * scale;
  const dy = (y - ay) * scale;
  const corner = (along: number, across: number): Point => [x + along * dx - across * dy, y + along * dy + across * dx];
  return [
    ...stroked(points, width),
    [corner(-0.1, -HEAD_WIDTH / 2), corner(HEAD_LENGTH, 0), corner(-0.1, HEAD_WIDTH / 2)],
  ];
}

export function pointsOf(numbers: readonly number[]): Point[] {
  return times(numbers.length / 2, (i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

const COMMANDS: Record<string, (numbers: number[]) => Polygon[]> = {
  P: (numbers) => [pointsOf(numbers)],
  p: (numbers) => [smoothed(pointsOf(numbers))],
  R: ([x, y, width, height]) => [rectangle(x, y, width, height)],
  C: ([x, y, radius]) => [disc(x, y, radius)],
  O: ([width, x, y, radius]) => [[...arc(x, y, radius + width / 2, 0, 360), ...arc(x, y, radius - width / 2, 360, 0)]],
  S: ([width, ...numbers]) => stroked(pointsOf(numbers), width),
  s: ([width, ...numbers]) => stroked(smoothed(pointsOf(numbers)), width),
  L: ([width, ...numbers]) => roundLine(pointsOf(numbers), width),
  l: ([width, ...numbers]) => roundLine(smoothed(pointsOf(numbers)), width),
  A: ([width, ...numbers]) => arrow(pointsOf(numbers), width),
  a: ([width, ...numbers]) => arrow(smoothed(pointsOf(numbers)), width),
};

/**
 * Reads shapes that are separated by semicolons. Each is a letter and its numbers, and may start with a colour, which
 * holds from there on. `P` is a polygon, `R` a rectangle by its corner and size, and `C` a disc. The others start with
 * their width: `O` is a ring, `S` a line with square ends, `L` one with round ends, and `A` an arrow. A small letter
 * rounds the corners.
 */
export function draw(notation: string): Art {
  let color: Color = 'ink';
  return notation.split(';').map((part): Shape => {
    const words = part.trim().split(/\s+/);
    if (words[0].length > 1) color = words.shift() as Color;
    return { color, polygons: COMMANDS[words[0]](words.slice(1).map(Number)) };
  });
}

export const filled = (color: Color, ...polygons: Polygon[]): Art => [{ color, polygons }];

function mapped(art: Art, move: (point: Point) => Point): Art {
  return art.map((shape) => ({ ...shape, polygons: shape.polygons.map((polygon) => polygon.map(move)) }));
}

/** Scales about the origin, and then moves that to x and y. */
export function placed(art: Art, x: number, y: number, scale: number = 1, scaleY: number = Math.abs(scale)): Art {
  return mapped(art, (point) => [x + scale * point[0], y + scaleY * point[1]]);
}

export const mirrored = (art: Art, isMirrored: boolean = true): Art => (isMirrored ? placed(art, 0, 0, -1) : art);

/** Turns clockwise about the origin. */
export function turned(art: Art, degrees: number): Art {
  const cosine = Math.cos(degrees * RADIANS);
  const sine = Math.sin(degrees * RADIANS);
  return mapped(art, ([x, y]) => [x * cosine - y * sine, x * sine + y * cosine]);
}

export function inked(art: Art, ink: Color, paper: Color = 'paper'): Art {
  const colors: Partial<Record<Color, Color>> = { ink, paper };
  return art.map((shape) => ({ ...shape, color: colors[shape.color] ?? shape.color }));
}

/** Keeps what lies within a convex, clockwise polygon. */
export function clipped(art: Art, window: Polygon): Art {
  const cut = (polygon: Polygon, [ax, ay]: Point, index: number): Polygon => {
    const [bx, by] = window[(index + 1) % window.length];
    const depth = ([x, y]: Point): number => (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    return polygon.flatMap((from, i) => {
      const to = polygon[(i + 1) % polygon.length];
      const crosses = depth(from) < 0 !== depth(to) < 0;
      const crossing = crosses ? [between(from, to, depth(from) / (depth(from) - depth(to)))] : [];
      return depth(from) < 0 ? crossing : [from, ...crossing];
    });
  };
  return art.map((shape) => ({
    ...shape,
    polygons: shape.polygons.map((polygon) => window.reduce(cut, polygon)).filter(({ length }) => length > 2),
  }));
}

/** Gives the polygon with its corners running clockwise, as seen with y down. */
export function clockwise(polygon: Polygon): Polygon {
  const area = polygon.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    return sum + x * nextY - y * nextX;
  }, 0);
  return area < 0 ? polygon.map((_, i) => polygon[polygon.length - 1 - i]) : polygon;
}
