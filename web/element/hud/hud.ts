// The driver's display over the map. It shows the speed and the limit itself, and lays out the other parts.
import type { RoadMap } from '../../core/index.ts';
import { createPart, setText, withAttributes } from '../dom.ts';
import type { EgoStatus } from '../types.ts';
import { Ahead, showOnSign, type SignalStates } from './ahead.ts';
import { Instructions } from './instructions.ts';
import { LaneStrip } from './lane-strip.ts';
import { type HudStyle, shownSpeed } from './parts.ts';

export class Hud {
  readonly #instructions: Instructions = new Instructions();
  readonly #lanes: LaneStrip = new LaneStrip();
  readonly #ahead: Ahead = new Ahead();
  readonly #speed: HTMLElement = document.createElement('b');
  readonly #unit: HTMLElement = document.createElement('span');
  readonly #limit: HTMLElement = withAttributes(createPart('div', 'limit'), { role: 'img' });
  readonly element: HTMLElement = createPart(
    'div',
    'hud',
    createPart('div', 'guidance', this.#instructions.next, this.#instructions.following, this.#lanes.element),
    this.#ahead.element,
    createPart('div', 'speed', this.#speed, this.#unit),
    this.#limit,
  );
  /** The limit that was shown last, in m/s. */
  #held: number | null = null;

  constructor() {
    this.element.hidden = true;
    this.#limit.classList.add('sign');
  }

  /** Many maps give no limit within junctions. The one before then stays up, as it does for the driver. */
  #limitToShow(status: EgoStatus | null, map: RoadMap | null): number | null {
    const isInJunction = status?.lane && map?.road(status.lane.road).junction;
    this.#held = !status || status.isStale ? null : (status.speedLimit ?? (isInJunction ? this.#held : null));
    return this.#held;
  }

  show(status: EgoStatus | null, map: RoadMap | null, signals: SignalStates, style: HudStyle): void {
    const held = this.#limitToShow(status, map);
    this.element.hidden = !status;
    if (!status) return;
    const { isStale } = status;
    const speed = shownSpeed(status.speed, style);
    const limit = shownSpeed(held ?? Infinity, style);
    this.element.classList.toggle('stale', isStale);
    setText(this.#speed, isStale ? '–' : String(speed));
    setText(this.#unit, style.isImperial ? 'mph' : 'km/h');
    showOnSign(this.#limit, limit);
    this.#limit.hidden = limit === Infinity;
    if (limit < Infinity) this.#limit.setAttribute('aria-label', `${style.words.limit} ${limit}`);
    this.#speed.classList.toggle('over', speed > limit);
    this.#instructions.show(status, style);
    this.#lanes.show(status, style);
    this.#ahead.show((!isStale && status.horizon?.events) || [], signals, held === null ? null : limit, style);
  }
}
