// Turns art into pixels, where there is no canvas.
import { type Art, type Color, COLORS, type Polygon } from './art.ts';

/** Each pixel is the mean of this many samples in each direction. */
const SAMPLES = 3;
/** Art fills a square of this size, around the origin. */
const ART_SIZE = 100;

export type Rgb = readonly number[];

/** Gives the colour's three bytes. Ink and paper that no frame has named are black and white. */
export function rgbOf(color: Color): Rgb {
  const hex = COLORS[color === 'ink' ? 'black' : color === 'paper' ? 'white' : color];
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/** Sets the samples whose centres lie inside the polygon. */
function fill(samples: Uint16Array, side: number, polygon: Polygon, value: number): void {
  const toSample = (coordinate: number): number => (coordinate / ART_SIZE + 0.5) * side - 0.5;
  const within = (sample: number): number => Math.min(Math.max(Math.ceil(sample), 0), side);
  const crossings = new Map<number, number[]>();
  for (const [i, corner] of polygon.entries()) {
    const [ax, ay] = corner.map(toSample);
    const [bx, by] = polygon[(i + 1) % polygon.length].map(toSample);
    for (let row = within(Math.min(ay, by)); row < within(Math.max(ay, by)); row++)
      crossings.set(row, [...(crossings.get(row) ?? []), within(ax + ((bx - ax) * (row - ay)) / (by - ay))]);
  }
  for (const [row, columns] of crossings) {
    columns.sort((a, b) => a - b);
    for (let i = 0; i < columns.length; i += 2)
      samples.fill(value, row * side + columns[i], row * side + columns[i + 1]);
  }
}

/**
 * Gives `size` rows of `size` pixels of RGBA, from the top. Empty pixels have the colour of the first shape, so that no
 * dark fringe appears when the image is filtered. Text that our font lacks is left out.
 */
export function rasterize(art: Art, size: number, colorOf: (color: Color) => Rgb = rgbOf): Uint8Array {
  const side = size * SAMPLES;
  const samples = new Uint16Array(side * side);
  for (const [index, { polygons, text }] of art.entries())
    for (const polygon of text ? [] : polygons) fill(samples, side, polygon, index + 1);
  const colors = [art[0]?.color ?? 'white', ...art.map(({ color }) => color)].map(colorOf);
  const sums = new Uint16Array(4 * size * size);
  for (let row = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++, at++) {
      const pixel = 4 * (Math.floor(row / SAMPLES) * size + Math.floor(column / SAMPLES));
      const color = colors[samples[at]];
      sums[pixel] += color[0];
      sums[pixel + 1] += color[1];
      sums[pixel + 2] += color[2];
      if (samples[at]) sums[pixel + 3] += 255;
    }
  }
  for (let i = 0; i < sums.length; i++) sums[i] = Math.round(sums[i] / SAMPLES ** 2);
  return new Uint8Array(sums);
}
