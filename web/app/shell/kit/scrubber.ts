// A bar for moving through time, with marks for events. It knows nothing of what is played, and takes translated texts.
import { create, withAttributes } from '../dom.ts';
import './scrubber.css';

/** All times are in seconds. A mark with a `duration` is a stretch, and a minor one is drawn quietly. */
export type TimeMark = { time: number; duration?: number; isMinor?: boolean };
/** The bar runs from 0 to `length`. A screen reader says `text` for the time. */
export type ScrubberState = { time: number; length: number; text: string; marks: readonly TimeMark[] };
export type ScrubberOptions = {
  label: string;
  /** An arrow key moves by this many seconds, and every time is a multiple of it. */
  step: number;
  /** Is called for every time that the user moves to. */
  onScrub: (time: number) => void;
};

/** With Shift, an arrow key moves by this many steps. */
const LONG_STEPS = 10;
const DIRECTIONS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export class Scrubber {
  readonly element: HTMLElement;
  /** It counts whole steps, so that no rounding keeps it from its end. */
  readonly #slider: HTMLInputElement;
  readonly #marks: HTMLElement = Object.assign(create('div'), { className: 'marks' });
  readonly #step: number;
  #shownMarks?: readonly TimeMark[];

  constructor({ label, step, onScrub }: ScrubberOptions) {
    const slider = withAttributes(create('input'), { type: 'range', min: '0', max: '0', 'aria-label': label });
    this.#slider = slider;
    this.#step = step;
    this.element = Object.assign(create('div', this.#marks, slider), { className: 'scrubber' });
    const report = (): void => onScrub(slider.valueAsNumber * step);
    slider.addEventListener('input', report);
    // Taking hold of the thumb counts too, so that a player can stop before the thumb runs away.
    slider.addEventListener('pointerdown', (): void => void (slider.disabled || report()));
    slider.addEventListener('keydown', (event): void => {
      const direction = DIRECTIONS[event.key];
      if (!direction || !event.shiftKey) return;
      event.preventDefault();
      slider.valueAsNumber += direction * LONG_STEPS;
      report();
    });
  }

  /** The marks are drawn again only when they are another array. */
  update({ time, length, text, marks }: ScrubberState): void {
    const slider = this.#slider;
    slider.max = String(Math.round(length / this.#step));
    slider.valueAsNumber = Math.round(time / this.#step);
    slider.disabled = !length;
    slider.setAttribute('aria-valuetext', text);
    this.element.style.setProperty('--time', String(time));
    this.element.style.setProperty('--length', String(length || 1));
    if (marks === this.#shownMarks) return;
    this.#shownMarks = marks;
    this.#marks.replaceChildren(
      ...marks.map((mark) => {
        const tick = Object.assign(create('i'), { className: mark.isMinor ? 'minor' : '' });
        tick.style.setProperty('--from', String(mark.time));
        tick.style.setProperty('--duration', String(mark.duration ?? 0));
        return tick;
      }),
    );
  }
}
