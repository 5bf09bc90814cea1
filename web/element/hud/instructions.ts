// The card that says what to do next, and what after that when it follows closely.
import { createPart, setText, withAttributes } from '../dom.ts';
import { filled, type Words } from '../text.ts';
import type { EgoStatus, Instruction } from '../types.ts';
import { createIcon, distanceText, drawIcon, type HudStyle } from './parts.ts';

const ARRIVED_METRES = 8;
/** A manoeuvre follows closely if it begins within this many metres or seconds of where the one before ends. */
const CLOSE_METRES = 100;
const CLOSE_SECONDS = 8;
/** A change that has room to spare is taken to need this many metres for each lane. */
const CHANGE_METRES = 50;

/** These are drawn for the left, and the right is their mirror image. */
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
const RING = 'M12 16.5a4.5 4.5 0 0 1 0-9 4.5 4.5 0 0 1 0 9';
/** A roundabout's exit is drawn at most this many radians round from straight on, which keeps it clear of the entry. */
const MAX_EXIT_ANGLE = 2.3;

/** Draws the way round a ring as it is where traffic keeps left. `turn` is in radians to the left. */
function roundaboutIcon(turn: number): string {
  const angle = Math.min(Math.max(turn, -MAX_EXIT_ANGLE), MAX_EXIT_ANGLE);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const at = (out: number, across: number = 0): string =>
    `${(12 - out * sin + across * cos).toFixed(1)} ${(12 - out * cos - across * sin).toFixed(1)}`;
  return `M12 22.5V16.5A4.5 4.5 0 ${Number(angle < 0)} 1 ${at(4.5)}L${at(11)}M${at(8.3, 2.7)}L${at(11)}L${at(8.3, -2.7)}`;
}

function drawManoeuvre(
  icon: SVGSVGElement,
  { type, direction, roundaboutExit, roundaboutTurn = 0 }: Instruction,
): void {
  const isMirrored = direction === 'right';
  if (roundaboutExit) drawIcon(icon, RING, roundaboutIcon(isMirrored ? -roundaboutTurn : roundaboutTurn));
  else drawIcon(icon, '', ICONS[direction === 'back' ? 'back' : type]);
  icon.classList.toggle('mirrored', isMirrored);
}

function wordsOf({ type, direction, lanes, roundaboutExit }: Instruction, words: Words): string {
  if (!roundaboutExit) return filled(words[`${type}${lanes > 1 ? 's' : ''} ${direction}` as keyof Words], lanes);
  return filled(words.roundabout, roundaboutExit + (words.ordinals.split(' ')[Math.min(roundaboutExit, 4) - 1] ?? ''));
}

/** Once a change may begin, the driver needs to know how long there is for it; and on a ring, how far the exit is. */
function whenOf({ type, distance, within, roundaboutExit }: Instruction, style: HudStyle): string {
  if (distance > 0) return distanceText(distance, style);
  if (type === 'change') return filled(style.words.within, distanceText(within, style));
  return roundaboutExit ? distanceText(within, style) : style.words.now;
}

export class Instructions {
  readonly #icon: SVGSVGElement = createIcon(2);
  readonly #when: HTMLElement = document.createElement('b');
  readonly #text: HTMLElement = withAttributes(document.createElement('span'), { role: 'status' });
  readonly #thenIcon: SVGSVGElement = createIcon(2);
  readonly #thenText: HTMLElement = document.createElement('span');
  readonly next: HTMLElement = createPart('div', 'manoeuvre', this.#icon, this.#when, this.#text);
  readonly following: HTMLElement = createPart('div', 'then', this.#thenIcon, this.#thenText);

  #showFollowing({ manoeuvre, nextManoeuvre, speed, isStale }: EgoStatus, { words }: HudStyle): void {
    const { distance = 0, within = 0, lanes = 0 } = manoeuvre ?? {};
    const gap =
      (nextManoeuvre?.distance ?? Infinity) - Math.min(within, lanes ? distance + lanes * CHANGE_METRES : within);
    this.following.hidden = isStale || gap > Math.max(CLOSE_METRES, CLOSE_SECONDS * speed);
    const text = nextManoeuvre && !this.following.hidden ? wordsOf(nextManoeuvre, words) : '';
    setText(this.#thenText, text && filled(words.following, text[0].toLowerCase() + text.slice(1)));
    if (nextManoeuvre) drawManoeuvre(this.#thenIcon, nextManoeuvre);
  }

  show(status: EgoStatus, style: HudStyle): void {
    const { manoeuvre, remaining, isOffRoute, isStale } = status;
    this.next.hidden = remaining === null && !isOffRoute && !isStale;
    this.#showFollowing(status, style);
    if (manoeuvre && !isStale) {
      drawManoeuvre(this.#icon, manoeuvre);
      setText(this.#when, whenOf(manoeuvre, style));
      return setText(this.#text, wordsOf(manoeuvre, style.words));
    }
    const state = isStale ? 'stale' : isOffRoute ? 'offRoute' : (remaining ?? 0) < ARRIVED_METRES ? 'arrived' : 'ahead';
    drawIcon(this.#icon, '', ICONS[state]);
    this.#icon.classList.remove('mirrored');
    setText(this.#when, state === 'ahead' ? distanceText(remaining ?? 0, style) : '');
    setText(this.#text, style.words[state]);
  }
}
