// Reads the colours that a page sets in CSS custom properties, and notices when they change.
import type { LineOptions } from '../three/index.ts';

const NAMES = ['background', 'accent', 'route', 'ego'] as const;

/** `line` is how a brand has the route drawn. */
export type Colors = Record<(typeof NAMES)[number], string> & { line?: LineOptions };

/** viewer.css gives each probe its property's colour, and a transition, whose end is the only event that CSS offers. */
export class ColorProbes {
  readonly element: HTMLElement = Object.assign(document.createElement('div'), { className: 'probes' });

  constructor(onChange: () => void) {
    this.element.append(...NAMES.map(() => document.createElement('i')));
    this.element.addEventListener('transitionend', onChange);
  }

  /**
   * As rgb(), which three.js reads. A canvas converts from whatever colour space the page used. The background is
   * empty unless the page has set one.
   */
  read(): Colors {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const entries = NAMES.map((name, index): [string, string] => {
      const { color } = getComputedStyle(this.element.children[index]);
      if (color === 'rgba(0, 0, 0, 0)') return [name, ''];
      if (!pen || color.startsWith('rgb(')) return [name, color];
      pen.clearRect(0, 0, 1, 1);
      pen.fillStyle = color;
      pen.fillRect(0, 0, 1, 1);
      return [name, `rgb(${pen.getImageData(0, 0, 1, 1).data.subarray(0, 3).join(', ')})`];
    });
    return Object.fromEntries(entries) as Omit<Colors, 'line'>;
  }
}
