// What the parts of the HUD share: its units, and its icons.
import { withAttributes } from '../dom.ts';
import type { Words } from '../text.ts';

export type HudStyle = { words: Words; isImperial: boolean };

const MILE = 1609.344;
const FOOT = 0.3048;

/** Something that still lies ahead never reads as 0. */
export function distanceText(metres: number, { isImperial }: HudStyle): string {
  const [small, large, smallName, largeName] = isImperial ? [FOOT, MILE, 'ft', 'mi'] : [1, 1000, 'm', 'km'];
  return metres <= 990 * small
    ? `${10 * Math.max(Math.ceil(metres / small / 10), 1)} ${smallName}`
    : `${(metres / large).toFixed(1)} ${largeName}`;
}

/** Gives a speed in m/s as a speedometer shows it. */
export function shownSpeed(speed: number, { isImperial }: HudStyle): number {
  return Math.round((Math.abs(speed) * 3600) / (isImperial ? MILE : 1000));
}

/** Creates an icon of 24 units square, with this many paths. */
export function createIcon(paths: number): SVGSVGElement {
  const space = 'http://www.w3.org/2000/svg';
  const icon = withAttributes(document.createElementNS(space, 'svg'), { viewBox: '0 0 24 24', 'aria-hidden': 'true' });
  for (let i = 0; i < paths; i++) icon.append(document.createElementNS(space, 'path'));
  return icon;
}

/** Later paths are drawn over earlier ones. */
export function drawIcon(icon: SVGSVGElement, ...shapes: string[]): void {
  for (const [i, shape] of shapes.entries()) {
    if (icon.children[i].getAttribute('d') !== shape) icon.children[i].setAttribute('d', shape);
  }
}
