// Reads what the hands do: the keys W, A, S, D and R, the arrows, buttons for fingers, and a gamepad.
import { create, withAttributes } from '../../shell/dom.ts';
import { type Phrase, t } from './chinese.ts';
import { FULL, type Input } from './tape.ts';

const ACTIONS: [name: Phrase, symbol: string, codes: string[]][] = [
  ['Left', '◀', ['KeyA', 'ArrowLeft']],
  ['Right', '▶', ['KeyD', 'ArrowRight']],
  ['Reverse', 'R', ['KeyR']],
  ['Brake', '▼', ['KeyS', 'ArrowDown']],
  ['Throttle', '▲', ['KeyW', 'ArrowUp']],
];
/** A stick that is pushed by less than this counts as centred. */
const DEAD_ZONE = 0.1;
/** The indices of a standard gamepad's buttons. */
const PAD = { reverse: 1, brake: 6, throttle: 7 };
/** Keys that go to these are text. A menu, a tick box and a number field keep the focus after use, and must not hold the keys. */
const TEXT_FIELDS =
  'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=number])';

export class Pedals {
  readonly element: HTMLElement;
  readonly #held: Set<Phrase> = new Set();

  /** The arrows drive only while `isPlaying`, since at other times they work the menus and move the map. */
  constructor(isPlaying: () => boolean, signal: AbortSignal) {
    const buttons = ACTIONS.map(([name, symbol]) => {
      const button = withAttributes(create('button', symbol), { class: 'plain', 'aria-label': t(name) });
      button.addEventListener('pointerdown', (): void => void this.#held.add(name));
      for (const end of ['pointerup', 'pointerleave', 'pointercancel'])
        button.addEventListener(end, (): void => void this.#held.delete(name));
      return button;
    });
    const keys = create(
      'p',
      t('Press Run, and drive with the arrows or W (throttle), S (brake), A and D. R reverses.'),
    );
    const row = Object.assign(create('div', ...buttons), { className: 'row' });
    this.element = Object.assign(create('div', row, keys), { className: 'pedals' });
    const actionOf = ({ code }: KeyboardEvent): Phrase | undefined =>
      ACTIONS.find(([, , codes]) => codes.includes(code))?.[0];
    const onKeyDown = (event: KeyboardEvent): void => {
      const name = actionOf(event);
      const isText = event.target instanceof Element && event.target.closest(TEXT_FIELDS);
      if (!name || this.element.hidden || isText || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code.startsWith('Arrow') && !isPlaying()) return;
      this.#held.add(name);
      // The key would also choose from the focused menu, or pan the map.
      event.preventDefault();
      event.stopPropagation();
    };
    const onKeyUp = (event: KeyboardEvent): void => {
      const name = actionOf(event);
      if (name) this.#held.delete(name);
    };
    addEventListener('keydown', onKeyDown, { signal, capture: true });
    addEventListener('keyup', onKeyUp, { signal, capture: true });
    addEventListener('blur', (): void => this.#held.clear(), { signal });
  }

  /** A gamepad's left stick steers, its triggers are the pedals, and its second button reverses. */
  read(): Input {
    const pad = navigator.getGamepads?.().find(Boolean);
    const key = (name: Phrase): number => Number(this.#held.has(name));
    const pedal = (name: Phrase, index: number): number =>
      Math.round(FULL * Math.max(key(name), pad?.buttons[index]?.value ?? 0));
    const stick = Math.abs(pad?.axes[0] ?? 0) > DEAD_ZONE ? -(pad?.axes[0] ?? 0) : 0;
    return [
      Math.round(FULL * (stick || key('Left') - key('Right'))),
      pedal('Throttle', PAD.throttle),
      pedal('Brake', PAD.brake),
      pedal('Reverse', PAD.reverse),
    ];
  }
}
