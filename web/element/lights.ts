// The states of the traffic lights, and the map that they are meant for.
import { optionsOf } from '../core/arguments.ts';
import type { SignalOptions, SignalState } from '../three/index.ts';
import { checkedSignalStates, unknownSignals } from '../three/tints.ts';
import type { Shown } from './stage.ts';

type States = Readonly<Record<string, SignalState>>;

export class Lights {
  /** The ids among the states that the map which is shown does not have. */
  unknown: readonly string[] = [];
  /** Whether the states were set for a map that has yet to come. */
  isPending: boolean = false;
  /** These states are on the map now. */
  drawn: States = {};
  #states: States = {};
  #ignoreUnknown: boolean = false;
  #shown?: Shown;
  #isStale: boolean = false;

  /** These are the states to store, and so lack those that were ignored. */
  get states(): States {
    const ignored = new Set(this.isPending ? [] : this.unknown);
    return Object.fromEntries(Object.entries(this.#states).filter(([id]) => !ignored.has(id)));
  }

  set isStale(isStale: boolean) {
    if (isStale === this.#isStale) return;
    this.#isStale = isStale;
    this.#draw();
  }

  /** States that wait for another map show on this one too, if they fit. Those that they replace never stay. */
  #draw(): void {
    const isShown = !this.#isStale && (this.#ignoreUnknown || !this.unknown.length);
    this.drawn = isShown ? this.#states : {};
    this.#shown?.layer.setSignalStates(this.drawn, { ignoreUnknown: true });
  }

  /** Gives whether these are the same states again. Those that are refused change nothing. */
  set(given: States, options: SignalOptions | undefined, isPending: boolean): boolean {
    const states = checkedSignalStates(given);
    const ignoreUnknown = !!optionsOf(options).ignoreUnknown;
    const signals = this.#shown?.map.signals;
    const isRepeat = JSON.stringify(states) === JSON.stringify(this.#states);
    this.unknown = signals ? unknownSignals(signals, states, { ignoreUnknown: ignoreUnknown || isPending }) : [];
    this.#states = states;
    this.#ignoreUnknown = ignoreUnknown;
    this.isPending = isPending;
    this.#draw();
    return isRepeat;
  }

  /** Ties the states to this map, unless another is awaited. If it refuses them, they are dropped and this throws. */
  show(shown: Shown | undefined, dropsOwn: boolean, isWaiting: boolean): void {
    const states = dropsOwn && !this.isPending ? {} : this.#states;
    const isPending = this.isPending && isWaiting;
    this.#shown = shown;
    this.#states = this.drawn = {};
    this.unknown = [];
    this.isPending = isPending;
    // A large map takes time to list its signals, which most pages never need.
    if (Object.keys(states).length) this.set(states, { ignoreUnknown: this.#ignoreUnknown }, isPending);
  }
}
