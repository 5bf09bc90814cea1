// Draws signs and stencils, each in a square from -50 to 50 that is then stretched over its plate.
import { arrowOutlines } from '../../../core/arrows.ts';
import type { Face } from '../../../core/engine.ts';

type Pen = OffscreenCanvasRenderingContext2D;

const RED = '#d3262b';
const BLUE = '#1a5fb4';
const WHITE = '#ffffff';
const INK = '#1b1d21';

function ellipse(pen: Pen, color: string, radiusX: number, radiusY: number = radiusX, y: number = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(0, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
  pen.fill();
}

function polygon(pen: Pen, color: string, points: number[][]): void {
  pen.fillStyle = color;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.fill();
}

/** `turn` is the first corner's angle, in corners. */
function regular(corners: number, radius: number, turn: number, y: number = 0): number[][] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return [radius * Math.sin(angle), y + radius * Math.cos(angle)];
  });
}

function write(pen: Pen, color: string, text: string, size: number, width: number, y: number = 0): void {
  pen.fillStyle = color;
  pen.font = `700 ${size}px system-ui, Helvetica, Arial, sans-serif`;
  pen.textAlign = 'center';
  pen.fillText(text, 0, y + 0.36 * size, width);
}

function light(pen: Pen, lamps: string[], aspect: number): void {
  pen.fillStyle = INK;
  pen.fillRect(-50, -50, 100, 100);
  for (const [index, color] of lamps.entries())
    ellipse(pen, color, 35, 35 / aspect, ((index + 0.5) / lamps.length - 0.5) * 94);
}

function roundedSquare(pen: Pen, color: string, half: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.moveTo(0, -half);
  pen.arcTo(half, -half, half, 0, radius);
  pen.arcTo(half, half, 0, half, radius);
  pen.arcTo(-half, half, -half, 0, radius);
  pen.arcTo(-half, -half, 0, -half, radius);
  pen.fill();
}

function neutralPlate(pen: Pen, label: string): void {
  roundedSquare(pen, '#4f5d70', 50, 10);
  roundedSquare(pen, '#f1f3f5', 45, 6);
  const lines =
    label.length > 7
      ? [label.slice(0, Math.ceil(label.length / 2)), label.slice(Math.ceil(label.length / 2))]
      : [label];
  for (const [index, line] of lines.entries())
    write(pen, '#2b3440', line, lines.length > 1 ? 26 : 34, 80, (index - (lines.length - 1) / 2) * 30);
}

const DRAWINGS: Partial<Record<Face['kind'], (pen: Pen, label: string) => void>> = {
  trafficLight: (pen): void => light(pen, ['#f0433a', '#f7b32b', '#2fc472'], 2.75),
  pedestrianLight: (pen): void => light(pen, ['#f0433a', '#2fc472'], 1.9),
  stop(pen): void {
    polygon(pen, WHITE, regular(8, 54, 0.5));
    polygon(pen, RED, regular(8, 50, 0.5));
    write(pen, WHITE, 'STOP', 33, 80);
  },
  giveWay(pen): void {
    polygon(pen, RED, regular(3, 57, 0, -12));
    polygon(pen, WHITE, regular(3, 35, 0, -12));
  },
  speedLimit(pen, label): void {
    ellipse(pen, RED, 50);
    ellipse(pen, WHITE, 38);
    write(pen, INK, label, 44, 62);
  },
  speedLimitEnd(pen, label): void {
    ellipse(pen, INK, 50);
    ellipse(pen, WHITE, 47);
    write(pen, '#8b9098', label, 44, 62);
    pen.rotate(Math.PI / 4);
    pen.fillStyle = INK;
    for (const x of [-7, -1, 5]) pen.fillRect(x, -47, 2.5, 94);
  },
  priority(pen): void {
    polygon(pen, '#6b7078', regular(4, 50, 0));
    polygon(pen, WHITE, regular(4, 47, 0));
    polygon(pen, '#f5c211', regular(4, 30, 0));
  },
  noEntry(pen): void {
    ellipse(pen, RED, 50);
    pen.fillStyle = WHITE;
    pen.fillRect(-36, -9, 72, 18);
  },
  minimumSpeed(pen, label): void {
    ellipse(pen, BLUE, 50);
    write(pen, WHITE, label, 48, 72);
  },
  advisorySpeed(pen, label): void {
    pen.fillStyle = BLUE;
    pen.fillRect(-48, -48, 96, 96);
    write(pen, WHITE, label, 48, 80);
  },
  direction(pen, directions): void {
    ellipse(pen, BLUE, 50);
    pen.scale(0.72, 0.72);
    for (const outline of arrowOutlines(directions)) polygon(pen, WHITE, outline);
  },
  display(pen): void {
    pen.fillStyle = '#6b7078';
    pen.fillRect(-50, -50, 100, 100);
    pen.fillStyle = INK;
    pen.fillRect(-46, -46, 92, 92);
  },
  arrow(pen, directions): void {
    for (const outline of arrowOutlines(directions)) polygon(pen, WHITE, outline);
  },
  word: (pen, label): void => write(pen, WHITE, label, 130, 98),
};

export function drawFace(pen: Pen, { kind, label, isCrossedOut }: Face): void {
  pen.save();
  (DRAWINGS[kind] ?? neutralPlate)(pen, label);
  pen.restore();
  if (!isCrossedOut) return;
  pen.rotate(Math.PI / 4);
  pen.fillStyle = '#f07c1b';
  pen.fillRect(-56, -6, 112, 12);
  pen.fillRect(-6, -56, 12, 112);
}
