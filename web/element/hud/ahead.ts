// The notices of the next light and the next speed limit, each with its distance.
import type { HorizonEvent } from '../../core/index.ts';
import type { SignalState } from '../../three/index.ts';
import { createPart, setText, withAttributes } from '../dom.ts';
import { filled } from '../text.ts';
import { distanceText, type HudStyle, shownSpeed } from './parts.ts';

export type SignalStates = Readonly<Record<string, SignalState>>;

/** A light is announced from this many metres. A limit is announced as soon as it is on the horizon. */
const LIGHT_METRES = 400;
/** Stop lines within this many metres of each other are one. */
const SAME_LINE = 3;
/** Where the lights of one line disagree, the one that comes first here is shown. */
const STRICTEST_FIRST: readonly SignalState[] = ['red', 'redYellow', 'yellow', 'green', 'off'];

/** Writes a speed into a sign's ring. Infinity is the sign for the end of all limits. */
export function showOnSign(sign: HTMLElement, limit: number): void {
  setText(sign, limit === Infinity ? '' : String(limit));
  sign.classList.toggle('long', limit > 99);
  sign.classList.toggle('lifted', limit === Infinity);
}

function createNotice(name: string, picture: HTMLElement): HTMLElement {
  return withAttributes(createPart('div', name, picture, document.createElement('span')), { role: 'img' });
}

function showNotice(notice: HTMLElement, distance: string, label: string): void {
  notice.hidden = !distance;
  setText(notice.children[1], distance);
  notice.setAttribute('aria-label', label);
}

export class Ahead {
  readonly #lamps: HTMLElement = withAttributes(document.createElement('i'), { class: 'lamps' });
  readonly #sign: HTMLElement = withAttributes(document.createElement('i'), { class: 'sign' });
  readonly #light: HTMLElement = createNotice('next-light', this.#lamps);
  readonly #limit: HTMLElement = createNotice('next-limit', this.#sign);
  readonly element: HTMLElement = createPart('div', 'ahead', this.#light, this.#limit);

  constructor() {
    this.#lamps.append(...Array.from({ length: 3 }, () => document.createElement('i')));
  }

  #showLight(events: readonly HorizonEvent[], states: SignalStates, style: HudStyle): void {
    const lines = events.flatMap((event) => (event.type === 'stopLine' && event.kind === 'trafficLight' ? event : []));
    const metres = lines[0]?.distance ?? Infinity;
    const own = lines.filter(({ distance }) => distance < metres + SAME_LINE);
    const [turn] = events.flatMap((event) =>
      event.type === 'junction' && event.distance + event.length >= metres ? event.turn : [],
    );
    // An arrow that is lit holds for its own direction alone, and there it outranks the full lights.
    const forTurn = own.filter(({ id, arrows }) => arrows.includes(turn) && states[id] && states[id] !== 'off');
    const shown = forTurn.length ? forTurn : own.filter(({ arrows }) => !arrows.length || !turn);
    const state = STRICTEST_FIRST.find((candidate) => shown.some(({ id }) => states[id] === candidate));
    const distance = metres < LIGHT_METRES ? distanceText(metres, style) : '';
    this.#lamps.dataset.state = state ?? '';
    showNotice(this.#light, distance, filled(style.words.light, distance) + (state ? `: ${style.words[state]}` : ''));
  }

  #showLimit(events: readonly HorizonEvent[], current: number | null, style: HudStyle): void {
    const [next] = events.flatMap((event) => {
      const limit = event.type === 'speedLimit' && event.value !== null ? shownSpeed(event.value, style) : current;
      return limit === null || limit === current || event.distance <= 0 ? [] : { limit, metres: event.distance };
    });
    const distance = next ? distanceText(next.metres, style) : '';
    const { limitEnds, nextLimit } = style.words;
    showOnSign(this.#sign, next?.limit ?? Infinity);
    const label = next?.limit < Infinity ? filled(nextLimit, next.limit, distance) : filled(limitEnds, distance);
    showNotice(this.#limit, distance, label);
  }

  /** `limit` is the one that the HUD shows now, in its units. */
  show(events: readonly HorizonEvent[], states: SignalStates, limit: number | null, style: HudStyle): void {
    this.#showLight(events, states, style);
    this.#showLimit(events, limit, style);
  }
}
