// The plates that figures and words stand on.
import {
  type Art,
  clipped,
  type Color,
  disc,
  draw,
  filled,
  grown,
  inked,
  placed,
  type Point,
  rectangle,
  times,
  turned,
  type Polygon,
} from './art.ts';
import { writeLines } from './font.ts';

/** A picture is centred on the origin. One that stretches may be drawn at any aspect, to cover its whole plate. */
export type Picture = { width: number; height: number; art: Art; stretches?: boolean };
/** A scheme is the colours of a plate and of what is drawn on it. Its border has the ink's unless a third is given. */
export type Scheme = readonly [paper: Color, ink: Color, border?: Color];

export const WHITE: Scheme = ['white', 'black'];
export const BLUE: Scheme = ['blue', 'white'];
export const GREEN: Scheme = ['green', 'white'];
export const YELLOW: Scheme = ['yellow', 'black'];
export const RED_BORDER: Scheme = ['white', 'black', 'red'];

/** Adds something on top, in the picture's own units. */
export const overlaid = (picture: Picture, art: Art): Picture => ({ ...picture, art: [...picture.art, ...art] });

function regular(corners: number, radius: number, y: number = 0, turn: number = 0): Point[] {
  return times(corners, (i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return [radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
}

/** In this and the next three, the content fills a square from -50 to 50, and is scaled to fit. */
export function round(content: Art, [paper, ink, border]: Scheme, rim: number = border ? 11 : 0): Picture {
  const art = [
    ...filled(paper === 'yellow' ? (border ?? paper) : 'white', disc(0, 0, 50)),
    ...filled(border ?? paper, disc(0, 0, 48.5)),
    ...filled(paper, disc(0, 0, 48.5 - rim)),
    ...inked(placed(content, 0, 0, border ? 0.62 : 0.76), ink, paper),
  ];
  return { width: 100, height: 100, art };
}

export function triangle(content: Art, [paper, ink, border = ink]: Scheme, pointsDown: boolean = false): Picture {
  const middle = pointsDown ? -13 : 13;
  const outline = (radius: number, rounding: number): Polygon =>
    grown(regular(3, radius, middle, pointsDown ? 0.5 : 0), rounding);
  const art = [
    ...filled(paper === 'white' ? paper : border, outline(52, 5)),
    ...filled(border, outline(52, 3.8)),
    ...filled(paper, outline(border === 'black' ? 46 : 41, 1)),
    ...inked(placed(content, 0, middle * 0.85, border === 'black' ? 0.48 : 0.43), ink, paper),
  ];
  return { width: 100, height: 88, art };
}

export function diamond(content: Art, [paper, ink]: Scheme): Picture {
  const outline = (rounding: number): Polygon => grown(regular(4, 44), rounding);
  const border = [...filled(paper, outline(6)), ...filled(ink, outline(4.6)), ...filled(paper, outline(2.8))];
  return { width: 100, height: 100, art: [...border, ...inked(placed(content, 0, 0, 0.54), ink, paper)] };
}

export function octagon(content: Art): Picture {
  const border = [...filled('white', regular(8, 54, 0, 0.5)), ...filled('red', regular(8, 50.5, 0, 0.5))];
  return { width: 100, height: 100, art: [...border, ...inked(placed(content, 0, 0, 0.84), 'white', 'red')] };
}

/** Its content is in the plate's own units. */
export function plate(
  content: Art,
  [paper, ink, border = ink]: Scheme,
  width: number = 100,
  height: number = 100,
): Picture {
  const unit = Math.min(width, height, 100) / 100;
  const inset = 7 * unit;
  const core = rectangle(inset - width / 2, inset - height / 2, width - 2 * inset, height - 2 * inset);
  const layers = [paper, border, paper].flatMap((color, i) => filled(color, grown(core, inset - 2.6 * unit * i)));
  return { width, height, art: [...layers, ...inked(content, ink, paper)] };
}

/** Fills a box with a text. Where that is not known, faint bars show that there is one. */
export function wording(text: string, y: number, width: number, height: number): Art {
  if (text.trim()) return writeLines(text, y, width, height);
  const rows = width > 3 * height ? [0] : [-1, 1];
  const weight = Math.min(height / 4, width / 10);
  const bar = (row: number): string => {
    const half = width * (row > 0 ? 0.22 : 0.36);
    return `grey L ${weight} ${-half} ${y + row * weight * 1.1} ${half} ${y + row * weight * 1.1}`;
  };
  return draw(rows.map(bar).join(';'));
}

export function notice(text: string, scheme: Scheme, width: number = 100, height: number = 100): Picture {
  return plate(
    wording(text, 0, width - 0.24 * Math.min(width, height), height * (width > 2 * height ? 0.5 : 0.66)),
    scheme,
    width,
    height,
  );
}

/** Gives a notice that covers a whole plate of this aspect. */
export function board(text: string, scheme: Scheme, aspect: number): Picture {
  const shown = notice(text, scheme, 100 * Math.max(aspect, 1), 100 / Math.min(aspect, 1));
  return { ...shown, stretches: true };
}

/** The bar of a prohibition falls to the right. */
export const barred = (picture: Picture): Picture => overlaid(picture, draw('red S 8 -29 -29 29 29'));

/** The red bar that ends something rises to the right, from corner to corner. */
export function ended(picture: Picture): Picture {
  const x = picture.width / 2 - 9;
  const y = picture.height / 2 - 9;
  return overlaid(picture, draw(`red S 8 ${-x} ${y} ${x} ${-y}`));
}

/** The thin black lines that lift a ban rise to the right, and end at this radius. */
export function lifted(picture: Picture, radius: number = 47): Picture {
  const lines = filled('black', ...times(5, (i) => rectangle(-7.9 + 3.5 * i, -radius, 1.8, 2 * radius)));
  return overlaid(picture, turned(lines, 45));
}

export function greyed(picture: Picture): Picture {
  // Blue inside a red ring must stay apart from it.
  const blue = picture.art.some(({ color }) => color === 'red') ? 'pale' : 'grey';
  const greys: Partial<Record<Color, Color>> = { white: 'white', blue };
  const art = picture.art.map((shape) => ({ ...shape, color: greys[shape.color] ?? 'grey' }));
  return { ...picture, art };
}

/** Gives stripes that rise to the right, or that meet in chevrons which point right. */
export function striped(
  width: number,
  height: number,
  [paper, ink]: Scheme,
  pitch: number,
  isChevron: boolean = false,
): Picture {
  const window = rectangle(-width / 2, -height / 2, width, height);
  const reach = width + height;
  const count = Math.ceil(reach / pitch);
  const stripes = times(2 * count + 1, (i) => {
    const x = (i - count) * pitch + (isChevron ? pitch / 4 : 0);
    const corners = (at: number): Point[] => [
      [at + (isChevron ? -reach : reach), -reach],
      [at, 0],
      [at - reach, reach],
    ];
    const [a, b, c] = corners(x + pitch / 4);
    return [...corners(x - pitch / 4), c, b, a];
  });
  return { width, height, art: [...filled(paper, window), ...clipped(filled(ink, ...stripes), window)] };
}
