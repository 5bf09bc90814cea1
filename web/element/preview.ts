// Draws the roads of a large map from above while it is still being parsed. It is fetched only for a slow load.
import { createPart } from './dom.ts';

/** The picture is drawn anew whenever the roads outgrow it, and then leaves this share of room for more. */
const ROOM = 0.15;
/** The parser needs the processor more than the picture does, so it draws this many points at such intervals. */
const POINTS_A_STEP = 100_000;
const STEP_MS = 500;
const LINE_PIXELS = 1.25;
const BEHIND = 'position:absolute;inset:0;width:100%;height:100%;pointer-events:none';
const IN_CARD = 'grid-column:1/-1;width:100%;height:180px;order:-1';

type Box = { minX: number; minY: number; maxX: number; maxY: number };

export class Preview {
  readonly #canvas: HTMLCanvasElement = createPart('canvas', 'preview');
  /** Each array is as `onRoads` gives it. The caller goes on adding to them. */
  readonly #lines: readonly Float64Array[];
  readonly #roads: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  readonly #timer: ReturnType<typeof setInterval> = setInterval((): void => this.#step(), STEP_MS);
  /** This is the middle of the picture on the map, and its pixels for a metre. */
  #view: { x: number; y: number; scale: number } = { x: 0, y: 0, scale: Infinity };
  /** These count the arrays that `#roads` covers, and those in the picture. */
  #measured: number = 0;
  #drawn: number = 0;

  /** A map that is shown stays until it is replaced, so the picture then lies in the card and not behind it. */
  constructor(lines: readonly Float64Array[], card: HTMLElement, isInCard: boolean) {
    this.#lines = lines;
    this.#canvas.style.cssText = `${isInCard ? IN_CARD : BEHIND};color:var(--text);opacity:0.5`;
    this.#canvas.setAttribute('aria-hidden', 'true');
    if (isInCard) card.append(this.#canvas);
    else card.before(this.#canvas);
    this.#step();
  }

  #measure(): void {
    const roads = this.#roads;
    for (const points of this.#lines.slice(this.#measured)) {
      for (let at = 0; at < points.length; at += 3) {
        if (Number.isNaN(points[at])) continue;
        roads.minX = Math.min(roads.minX, points[at]);
        roads.maxX = Math.max(roads.maxX, points[at]);
        roads.minY = Math.min(roads.minY, points[at + 1]);
        roads.maxY = Math.max(roads.maxY, points[at + 1]);
      }
    }
    this.#measured = this.#lines.length;
  }

  /** Starts the picture again if the roads or the element no longer fit it. */
  #fit(): void {
    const canvas = this.#canvas;
    const { minX, minY, maxX, maxY } = this.#roads;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    const { x, y, scale } = this.#view;
    const fits =
      2 * scale * Math.max(maxX - x, x - minX) <= width && 2 * scale * Math.max(maxY - y, y - minY) <= height;
    if (fits && width === canvas.width && height === canvas.height) return;
    // Setting the size also clears it.
    Object.assign(canvas, { width, height });
    const fitted = Math.min(width / (maxX - minX + 1), height / (maxY - minY + 1));
    this.#view = { x: (minX + maxX) / 2, y: (minY + maxY) / 2, scale: fitted / (1 + 2 * ROOM) };
    this.#drawn = 0;
  }

  #step(): void {
    this.#measure();
    this.#fit();
    const { width, height } = this.#canvas;
    const { x, y, scale } = this.#view;
    const context = this.#canvas.getContext('2d');
    if (!context || this.#drawn === this.#lines.length) return;
    context.strokeStyle = getComputedStyle(this.#canvas).color;
    context.lineWidth = LINE_PIXELS * devicePixelRatio;
    for (let count = 0; this.#drawn < this.#lines.length && count < POINTS_A_STEP;) {
      const points = this.#lines[this.#drawn++];
      context.beginPath();
      for (let at = 0; at < points.length; at += 3, count++) {
        // A canvas ignores a point that is NaN.
        const isFirst = !at || Number.isNaN(points[at - 3]);
        context[isFirst ? 'moveTo' : 'lineTo'](
          width / 2 + (points[at] - x) * scale,
          height / 2 - (points[at + 1] - y) * scale,
        );
      }
      context.stroke();
    }
  }

  remove(): void {
    clearInterval(this.#timer);
    this.#canvas.remove();
  }
}
