// Draws labels into the cells of one texture. A label keeps its cell until another needs it.
import { CanvasTexture, LinearFilter, SRGBColorSpace, type Texture } from 'three';

/** These are CSS colours, but for the text. */
export type Caption = { text: string; color: string; background: string; border: string };
/** A label is `width` CSS pixels wide, and covers this part of the texture. */
export type Cell = { width: number; left: number; right: number; top: number; bottom: number };

// These are in CSS pixels. A label is a plate with a tip below it, and has a clear margin of one pixel.
export const LABEL_HEIGHT = 30;
const MAX_WIDTH = 256;
const PLATE_HEIGHT = 22;
const TIP = 5;
const PADDING = 9;
const CORNER = 6;
/** The texture has this many pixels to a CSS pixel. */
const DENSITY = 2;
/** No more of a text than this could fit, so no more is measured. */
const MAX_CHARACTERS = 200;
const MAX_REMEMBERED = 1000;

export class LabelAtlas {
  texture?: Texture;
  readonly #canvas: OffscreenCanvas = new OffscreenCanvas(1, 1);
  readonly #pen: OffscreenCanvasRenderingContext2D | null = this.#canvas.getContext('2d', { willReadFrequently: true });
  /** These are the rows of the captions, with the one that was used last at the end. */
  readonly #rows: Map<string, number> = new Map();
  readonly #fitted: Map<string, { text: string; width: number }> = new Map();
  #capacity: number = 0;
  #font: string = '';

  /** Takes a font as CSS writes it, and forgets all that was measured and drawn. */
  setFont(font: string): void {
    this.#font = font;
    this.#rows.clear();
    this.#fitted.clear();
  }

  /** Makes room for this many labels at once. */
  reserve(count: number): void {
    if (count <= this.#capacity) return;
    this.#capacity = 2 ** Math.ceil(Math.log2(count));
    Object.assign(this.#canvas, { width: DENSITY * MAX_WIDTH, height: DENSITY * LABEL_HEIGHT * this.#capacity });
    this.#rows.clear();
    this.texture?.dispose();
    this.texture = Object.assign(new CanvasTexture(this.#canvas), {
      flipY: false,
      generateMipmaps: false,
      minFilter: LinearFilter,
      colorSpace: SRGBColorSpace,
    });
  }

  /** Gives the text on one line, shortened to fit, and the width of its label, which is even. */
  fit(given: string): { text: string; width: number } {
    const pen = this.#pen;
    const start = given.slice(0, MAX_CHARACTERS);
    const known = this.#fitted.get(start);
    if (known || !pen) return known ?? { text: '', width: 0 };
    pen.font = this.#font;
    const widthOf = (text: string): number => 2 * Math.ceil(pen.measureText(text).width / 2 + PADDING);
    let text = start.replaceAll(/\s+/g, ' ').trim();
    const letters = Array.from(text);
    while (widthOf(text) > MAX_WIDTH && letters.pop()) text = `${letters.join('')}…`;
    const fitted = { text, width: widthOf(text) };
    if (this.#fitted.size > MAX_REMEMBERED) this.#fitted.clear();
    this.#fitted.set(start, fitted);
    return fitted;
  }

  #draw(row: number, { text: given, color, background, border }: Caption): void {
    const pen = this.#pen;
    if (!pen || !this.texture) return;
    const { text, width } = this.fit(given);
    const [left, top, right, bottom, middle] = [1.5, 1.5, width - 1.5, 1.5 + PLATE_HEIGHT, width / 2];
    pen.setTransform(DENSITY, 0, 0, DENSITY, 0, DENSITY * LABEL_HEIGHT * row);
    pen.clearRect(0, 0, MAX_WIDTH, LABEL_HEIGHT);
    pen.beginPath();
    pen.moveTo(middle - TIP, bottom);
    pen.arcTo(left, bottom, left, top, CORNER);
    pen.arcTo(left, top, right, top, CORNER);
    pen.arcTo(right, top, right, bottom, CORNER);
    pen.arcTo(right, bottom, left, bottom, CORNER);
    pen.lineTo(middle + TIP, bottom);
    pen.lineTo(middle, bottom + TIP);
    pen.closePath();
    Object.assign(pen, { fillStyle: background, strokeStyle: border, font: this.#font });
    pen.fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: color, textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(text, middle, (top + bottom) / 2 + 0.5);
    this.texture.needsUpdate = true;
  }

  cellOf(caption: Caption): Cell {
    const { text, width } = this.fit(caption.text);
    const name = `${caption.background} ${caption.color} ${text}`;
    let row = this.#rows.get(name);
    if (row === undefined) {
      const [oldest] = this.#rows;
      row = this.#rows.size < this.#capacity ? this.#rows.size : oldest[1];
      if (this.#rows.size === this.#capacity) this.#rows.delete(oldest[0]);
      this.#draw(row, caption);
    }
    this.#rows.delete(name);
    this.#rows.set(name, row);
    return { width, left: 0, right: width / MAX_WIDTH, top: row / this.#capacity, bottom: (row + 1) / this.#capacity };
  }

  dispose(): void {
    this.texture?.dispose();
  }
}
