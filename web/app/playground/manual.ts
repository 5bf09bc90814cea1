// Driving by hand: the keys W, A, S, D and R, buttons for fingers, or a gamepad.
import type { Control } from 'laneway/sim';
import { create } from '../dom.ts';
import { type Phrase, t } from '../language.ts';

const ACTIONS: [name: Phrase, symbol: string, codes: string[]][] = [
  ['Left', '◀', ['KeyA', 'ArrowLeft']],
  ['Right', '▶', ['KeyD', 'ArrowRight']],
  ['Reverse', 'R', ['KeyR']],
  ['Brake', '▼', ['KeyS', 'ArrowDown']],
  ['Throttle', '▲', ['KeyW', 'ArrowUp']],
];
/** Of the way to a key's full lock, in each step. */
const STEERING_RATE = 0.3;
const DEAD_ZONE = 0.1;

export class ManualDriver {
  readonly element: HTMLElement;
  readonly #held: Set<Phrase> = new Set();
  #steering: number = 0;

  constructor(signal: AbortSignal) {
    const buttons = ACTIONS.map(([name, symbol]) => {
      const button = Object.assign(create('button', symbol), { className: 'plain', ariaLabel: t(name) });
      button.addEventListener('pointerdown', (): void => void this.#held.add(name));
      for (const end of ['pointerup', 'pointerleave', 'pointercancel'])
        button.addEventListener(end, (): void => void this.#held.delete(name));
      return button;
    });
    this.element = Object.assign(create('div', ...buttons), { className: 'row pedals' });
    const onKey = ({ type, code, target }: KeyboardEvent): void => {
      const [name] = ACTIONS.find(([, , codes]) => codes.includes(code)) ?? [];
      const isTyping = target instanceof HTMLElement && !!target.closest('input, select, [contenteditable]');
      if (name && type === 'keyup') this.#held.delete(name);
      else if (name && !isTyping) this.#held.add(name);
    };
    addEventListener('keydown', onKey, { signal });
    addEventListener('keyup', onKey, { signal });
    addEventListener('blur', (): void => this.#held.clear(), { signal });
  }

  /** A gamepad's left stick steers, its triggers are the pedals, and its second button reverses. */
  control(speed: number): Control {
    const pad = navigator.getGamepads?.().find(Boolean);
    const key = (name: Phrase): number => Number(this.#held.has(name));
    const pressed = (index: number): number => pad?.buttons[index]?.value ?? 0;
    const stick = Math.abs(pad?.axes[0] ?? 0) > DEAD_ZONE ? -(pad?.axes[0] ?? 0) : 0;
    // Less lock at speed, or a key would throw the car off the road.
    this.#steering += STEERING_RATE * ((stick || key('Left') - key('Right')) / (1 + (speed / 8) ** 2) - this.#steering);
    const backwards = Math.max(key('Reverse'), pressed(1));
    return {
      steering: this.#steering,
      throttle: Math.max(key('Throttle'), pressed(7), backwards / 2),
      brake: Math.max(key('Brake'), pressed(6)),
      reverse: backwards > 0,
    };
  }
}
