// Draws lines on the road: those of a controller, and a ring round the place of an event.
import type { Point, RoadMap } from 'laneway';
import type { Line, MapLayer } from 'laneway/three';
import type { Drawing } from './drawings.ts';

const USUAL_COLOR = '#c05fd8';
const LINE = { width: 0.2, minPixels: 2 };
const RING = { radius: 4, corners: 48, color: '#f0433a', width: 0.35, minPixels: 3 };
/** A point takes the height of a lane within this many metres, and otherwise that of the point before it. */
const LANE_REACH = 3;
/** A longer piece of a line is cut, so that it follows a hill. Cutting adds at most this many points to a drawing. */
const MAX_PIECE = 4;
const MAX_ADDED_POINTS = 500;

let brush: CanvasRenderingContext2D | null | undefined;

/** three.js knows fewer colours than CSS does, so the browser paints a pixel. It gives the usual colour for a text that is none. */
function paintOf(color: string = USUAL_COLOR): { color: string; opacity: number } {
  brush ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  if (!brush) return { color: USUAL_COLOR, opacity: 1 };
  brush.clearRect(0, 0, 1, 1);
  brush.fillStyle = USUAL_COLOR;
  brush.fillStyle = color;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  return { color: `rgb(${red}, ${green}, ${blue})`, opacity: alpha / 255 };
}

/** Takes x and y in the frame of a pose, and gives x, y and z on the map. `mostCuts` limits the cuts of each piece. */
function draped(map: RoadMap, pose: Drawing['pose'], xy: ArrayLike<number>, mostCuts: number): number[] {
  const cos = Math.cos(pose.heading);
  const sin = Math.sin(pose.heading);
  const xyz: number[] = [];
  let { z } = pose;
  const add = (ahead: number, left: number): void => {
    const x = pose.x + cos * ahead - sin * left;
    const y = pose.y + sin * ahead + cos * left;
    z = map.locate({ x, y, z }, { maxDistance: LANE_REACH })?.z ?? z;
    xyz.push(x, y, z);
  };
  if (xy.length) add(xy[0], xy[1]);
  for (let i = 2; i < xy.length; i += 2) {
    const dx = xy[i] - xy[i - 2];
    const dy = xy[i + 1] - xy[i - 1];
    const parts = Math.min(Math.ceil(Math.hypot(dx, dy) / MAX_PIECE), 1 + mostCuts);
    for (let part = 1; part <= parts; part++) add(xy[i - 2] + (dx * part) / parts, xy[i - 1] + (dy * part) / parts);
  }
  return xyz;
}

export class RoadLines {
  /** Lines are used again from step to step, since a new one costs a material. */
  #lines: { line: Line; color?: string }[] = [];
  #drawing?: Drawing;
  #ring?: Line;
  #ringed?: Point;

  draw(map: RoadMap, layer: MapLayer, drawing: Drawing | undefined): void {
    if (drawing === this.#drawing) return;
    this.#drawing = drawing;
    const lines = drawing?.lines ?? [];
    const mostCuts = Math.floor(MAX_ADDED_POINTS / lines.reduce((sum, { xy }) => sum + xy.length / 2, 1));
    for (const { line } of this.#lines.slice(lines.length)) line.setPoints([]);
    if (!drawing) return;
    for (const [index, { xy, color }] of lines.entries()) {
      const isUsable = index < this.#lines.length && this.#lines[index].color === color;
      if (!isUsable) {
        const line = layer.addLine([], { ...LINE, ...paintOf(color) });
        if (index < this.#lines.length) this.#lines[index].line.remove();
        this.#lines[index] = { line, color };
      }
      this.#lines[index].line.setPoints(draped(map, drawing.pose, xy, mostCuts));
    }
  }

  ring(map: RoadMap, layer: MapLayer, place: Point | undefined): void {
    if (place === this.#ringed) return;
    this.#ringed = place;
    this.#ring?.remove();
    const angles = Array.from({ length: RING.corners + 1 }, (_, i) => (2 * Math.PI * i) / RING.corners);
    const xy = angles.flatMap((angle) => [RING.radius * Math.cos(angle), RING.radius * Math.sin(angle)]);
    this.#ring = place && layer.addLine(draped(map, { ...place, heading: 0 }, xy, 0), RING);
  }

  clear(): void {
    for (const { line } of this.#lines) line.remove();
    this.#ring?.remove();
    this.#lines = [];
    this.#drawing = this.#ring = this.#ringed = undefined;
  }
}
