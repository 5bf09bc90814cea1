// The card that shows progress or an error.
import type { LanewayError } from '../core/errors.ts';
import type { Progress } from '../core/index.ts';
import { loadTranslator } from '../core/load-translator.ts';
import { createPart, setText } from './dom.ts';
import type { Preview } from './preview.ts';
import { filled, type Words } from './text.ts';

const BAR_STEPS = 20;
/** A load that takes longer than this shows its roads as they come. The card appears at the same time. */
const SLOW_MS = 400;

export class StatusCard {
  readonly #text: HTMLElement = document.createElement('p');
  readonly #bar: HTMLProgressElement = document.createElement('progress');
  readonly #button: HTMLButtonElement = document.createElement('button');
  readonly element: HTMLElement = createPart('div', 'status', this.#text, this.#button, this.#bar);
  readonly #words: () => Words;
  /** These are the roads that the present load has read so far. */
  #roads?: { since: number; lines: Float64Array[]; isFetched?: boolean; preview?: Preview };

  constructor(words: () => Words, onCancel: () => void) {
    this.#words = words;
    this.#button.addEventListener('click', (): void => {
      if (!this.#bar.hidden) onCancel();
      this.hide();
    });
    this.hide();
  }

  #show(role: 'status' | 'alert', text: string, isLoading: boolean): void {
    const words = this.#words();
    if (!isLoading) this.#dropRoads();
    this.element.setAttribute('role', role);
    this.element.hidden = false;
    this.#bar.hidden = !isLoading;
    this.#bar.setAttribute('aria-label', words.loading);
    setText(this.#button, isLoading ? words.cancel : words.dismiss);
    setText(this.#text, text);
  }

  showProgress({ stage, loaded, total }: Progress): void {
    const words = this.#words();
    this.#show('status', stage === 'index' || stage === 'mesh' ? words[stage] : words.read, true);
    // It moves in steps, since a page that is redrawn all the time takes the processor from the parser.
    if (stage !== 'read') this.#bar.value = 1;
    else if (total || !loaded) this.#bar.value = Math.floor((BAR_STEPS * loaded) / (total || 1)) / BAR_STEPS;
    else this.#bar.removeAttribute('value');
  }

  /** Call it when a load starts. It gives that load's `onRoads`. */
  watchRoads(isMapShown: () => boolean): (lines: Float64Array) => void {
    this.#dropRoads();
    this.#roads = { since: performance.now(), lines: [] };
    const roads = this.#roads;
    return (lines): void => {
      if (!lines.length) return;
      roads.lines.push(lines);
      if (roads.isFetched || performance.now() - roads.since < SLOW_MS) return;
      roads.isFetched = true;
      import('./preview.ts').then(
        (code): void => {
          if (this.#roads === roads) roads.preview = new code.Preview(roads.lines, this.element, isMapShown());
        },
        (): void => {},
      );
    };
  }

  #dropRoads(): void {
    this.#roads?.preview?.remove();
    this.#roads = undefined;
  }

  showLostContext(): void {
    this.#show('status', this.#words().lost, false);
  }

  showError({ code, message, line }: LanewayError): void {
    const words = this.#words();
    const place = line && !message.includes(`line ${line}`) ? filled(words.line, line) : '';
    if (code === 'webgl-unavailable') return this.#show('alert', words.noWebgl, false);
    this.#show('alert', words.failed + place, false);
    // The English stands until its translation has been fetched, and stays if there is none.
    const english = Object.assign(document.createElement('span'), { lang: 'en', textContent: message });
    this.#text.append(english);
    loadTranslator(words.language).then(
      (translator): void => {
        const translation = translator(message);
        if (translation && english.parentNode) setText(this.#text, place + translation);
      },
      (): void => {},
    );
  }

  hide(): void {
    this.#dropRoads();
    this.element.hidden = true;
  }
}
