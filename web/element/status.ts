// The card that shows progress or an error.
import type { Progress } from '../core/index.ts';

const STAGES: Record<string, string | undefined> = {
  read: 'Reading the map',
  index: 'Linking lanes',
  mesh: 'Building the scene',
};

const BAR_STEPS = 20;

export class StatusCard {
  readonly element: HTMLElement = document.createElement('div');
  readonly #text: HTMLElement = document.createElement('p');
  readonly #bar: HTMLProgressElement = document.createElement('progress');
  readonly #button: HTMLButtonElement = document.createElement('button');

  constructor(onCancel: () => void) {
    this.element.className = 'status';
    this.element.part.add('status');
    this.element.append(this.#text, this.#button, this.#bar);
    this.#bar.ariaLabel = 'Loading';
    this.#button.addEventListener('click', (): void => {
      if (!this.#bar.hidden) onCancel();
      this.hide();
    });
    this.hide();
  }

  #show(role: 'status' | 'alert', text: string, action: string): void {
    this.element.role = role;
    this.element.hidden = false;
    this.#bar.hidden = role === 'alert';
    this.#button.textContent = action;
    if (this.#text.textContent !== text) this.#text.textContent = text;
  }

  showProgress({ stage, loaded, total }: Progress): void {
    this.#show('status', `${STAGES[stage] ?? 'Loading'}…`, 'Cancel');
    // It moves in steps, since a page that is redrawn all the time takes the processor from the parser.
    if (stage !== 'read') this.#bar.value = 1;
    else if (total || !loaded) this.#bar.value = Math.floor((BAR_STEPS * loaded) / (total || 1)) / BAR_STEPS;
    else this.#bar.removeAttribute('value');
  }

  showError(message: string, line?: number): void {
    this.#show('alert', line && !message.includes(`line ${line}`) ? `Line ${line}: ${message}` : message, 'Dismiss');
  }

  hide(): void {
    this.element.hidden = true;
  }
}
