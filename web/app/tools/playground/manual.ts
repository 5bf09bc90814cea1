// Drives by hand, with the keys W, A, S, D and R, with buttons for fingers, or with a gamepad.
import type { Control } from 'laneway/sim';
import { create, isTyping, withAttributes } from '../../shell/dom.ts';
import { type Phrase, t } from './chinese.ts';

const ACTIONS: [name: Phrase, symbol: string, codes: string[]][] = [
  ['Left', '◀', ['KeyA', 'ArrowLeft']],
  ['Right', '▶', ['KeyD', 'ArrowRight']],
  ['Reverse', 'R', ['KeyR']],
  ['Brake', '▼', ['KeyS', 'ArrowDown']],
  ['Throttle', '▲', ['KeyW', 'ArrowUp']],
];
/** In each step the wheel turns by this share of the way to where a key or the stick wants it. */
const STEERING_RATE = 0.3;
/** At this speed, in m/s, a key gives half of full lock. Full lock at speed would throw the car off the road. */
const HALF_LOCK_SPEED = 8;
/** A stick that is pushed by less than this counts as centred. */
const DEAD_ZONE = 0.1;
/** The indices of a standard gamepad's buttons. */
const PAD = { reverse: 1, brake: 6, throttle: 7 };
const REVERSE_THROTTLE = 0.5;

export class ManualDriver {
  readonly element: HTMLElement;
  readonly #held: Set<Phrase> = new Set();
  #steering: number = 0;

  constructor(signal: AbortSignal) {
    const buttons = ACTIONS.map(([name, symbol]) => {
      const button = withAttributes(create('button', symbol), { class: 'plain', 'aria-label': t(name) });
      button.addEventListener('pointerdown', (): void => void this.#held.add(name));
      for (const end of ['pointerup', 'pointerleave', 'pointercancel'])
        button.addEventListener(end, (): void => void this.#held.delete(name));
      return button;
    });
    this.element = Object.assign(create('div', ...buttons), { className: 'row pedals' });
    const onKey = (event: KeyboardEvent): void => {
      const { type, code } = event;
      const [name] = ACTIONS.find(([, , codes]) => codes.includes(code)) ?? [];
      if (name && type === 'keyup') this.#held.delete(name);
      else if (name && !isTyping(event)) this.#held.add(name);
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
    const wanted = (stick || key('Left') - key('Right')) / (1 + (speed / HALF_LOCK_SPEED) ** 2);
    this.#steering += STEERING_RATE * (wanted - this.#steering);
    const backwards = Math.max(key('Reverse'), pressed(PAD.reverse));
    return {
      steering: this.#steering,
      throttle: Math.max(key('Throttle'), pressed(PAD.throttle), REVERSE_THROTTLE * backwards),
      brake: Math.max(key('Brake'), pressed(PAD.brake)),
      reverse: backwards > 0,
    };
  }
}
