// The driver's display over the map: speed, limit and the next manoeuvre.
import { createPart, setText, withAttributes } from './dom.ts';
import type { Words } from './text.ts';
import type { EgoStatus } from './types.ts';

const MILE = 1609.344;
const FOOT = 0.3048;
const ARRIVED_METRES = 8;

/** Drawn for the left; the right is its mirror image. */
const ICONS = {
  turn: 'M17 21v-8a4 4 0 0 0-4-4H5M9 5L5 9l4 4',
  back: 'M17 21V9a5 5 0 0 0-10 0v7M3 12l4 4 4-4',
  change: 'M16 21v-4c0-4-8-4-8-8V3M4 7l4-4 4 4',
  exit: 'M16 21V3M16 17L6 7M6 13V7h6',
  ahead: 'M12 21V3M7 8l5-5 5 5',
  arrived: 'M6 21V4h12l-3 4 3 4H6',
  offRoute: 'M12 3l10 18H2zM12 10v5M12 18v.1',
  stale: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 3',
};

function distanceText(metres: number, isImperial: boolean): string {
  const [small, large, smallName, largeName] = isImperial ? [FOOT, MILE, 'ft', 'mi'] : [1, 1000, 'm', 'km'];
  return metres < 995 * small
    ? `${10 * Math.ceil(metres / small / 10)} ${smallName}`
    : `${(metres / large).toFixed(1)} ${largeName}`;
}

function svg<Tag extends 'svg' | 'path'>(tag: Tag): SVGElementTagNameMap[Tag] {
  return document.createElementNS('http://www.w3.org/2000/svg', tag);
}

export class Hud {
  readonly #icon: SVGSVGElement = svg('svg');
  readonly #path: SVGPathElement = this.#icon.appendChild(svg('path'));
  readonly #distance: HTMLElement = document.createElement('b');
  readonly #instruction: HTMLElement = withAttributes(document.createElement('span'), { role: 'status' });
  readonly #manoeuvre: HTMLElement = createPart('div', 'manoeuvre', this.#icon, this.#distance, this.#instruction);
  readonly #speed: HTMLElement = document.createElement('b');
  readonly #unit: HTMLElement = document.createElement('span');
  readonly #limit: HTMLElement = withAttributes(createPart('div', 'limit'), { role: 'img' });
  readonly element: HTMLElement = createPart(
    'div',
    'hud',
    this.#manoeuvre,
    createPart('div', 'speed', this.#speed, this.#unit),
    this.#limit,
  );

  constructor() {
    this.#icon.setAttribute('viewBox', '0 0 24 24');
    this.#icon.setAttribute('aria-hidden', 'true');
    this.element.hidden = true;
  }

  #showGuidance(status: EgoStatus, words: Words, isImperial: boolean): void {
    const { remaining, isOffRoute, isStale } = status;
    const manoeuvre = isStale ? null : status.manoeuvre;
    this.#manoeuvre.hidden = remaining === null && !isOffRoute && !isStale;
    const state = isStale ? 'stale' : isOffRoute ? 'offRoute' : (remaining ?? 0) < ARRIVED_METRES ? 'arrived' : 'ahead';
    const icon = ICONS[manoeuvre?.direction === 'back' ? 'back' : (manoeuvre?.type ?? state)];
    if (this.#path.getAttribute('d') !== icon) this.#path.setAttribute('d', icon);
    this.#icon.classList.toggle('mirrored', manoeuvre?.direction === 'right');
    const metres = manoeuvre?.distance ?? (state === 'ahead' ? remaining : null);
    setText(this.#distance, metres === null ? '' : distanceText(metres, isImperial));
    setText(this.#instruction, words[manoeuvre ? (`${manoeuvre.type} ${manoeuvre.direction}` as keyof Words) : state]);
  }

  show(status: EgoStatus | null, words: Words, isImperial: boolean): void {
    this.element.hidden = !status;
    if (!status) return;
    const shown = (speed: number): number => Math.round((Math.abs(speed) * 3600) / (isImperial ? MILE : 1000));
    const { isStale } = status;
    const limit = isStale ? Infinity : shown(status.speedLimit ?? Infinity);
    this.element.classList.toggle('stale', isStale);
    setText(this.#speed, isStale ? '–' : String(shown(status.speed)));
    setText(this.#unit, isImperial ? 'mph' : 'km/h');
    setText(this.#limit, limit === Infinity ? '' : String(limit));
    this.#limit.classList.toggle('long', limit > 99);
    this.#limit.hidden = limit === Infinity;
    this.#limit.setAttribute('aria-label', `${words.limit} ${limit}`);
    this.#speed.classList.toggle('over', shown(status.speed) > limit);
    this.#showGuidance(status, words, isImperial);
  }
}
