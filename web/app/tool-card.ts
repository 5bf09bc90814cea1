// The card under the header. One tool at a time owns it, and the map's clicks.
import type { LanewayViewer, ViewerEventDetails } from 'laneway/element';
import { messageOf } from '../core/errors.ts';
import { create, find } from './dom.ts';
import { onLanguage } from './language.ts';

export type Tool = {
  title: string;
  body: HTMLElement;
  /** The toolbar button that stays pressed meanwhile. */
  button?: HTMLElement;
  onClick?: (click: ViewerEventDetails['mapclick']) => void;
  /** Removes what it has put on the map. */
  close: () => void;
};

export class ToolCard {
  readonly #card: HTMLElement = find('#tool', HTMLElement);
  #tool?: Tool;

  constructor(viewer: LanewayViewer) {
    viewer.addEventListener('mapclick', (event): void => {
      if (!this.#tool?.onClick) return;
      event.preventDefault(); // the click is the tool's, and selects nothing
      this.#tool.onClick(event.detail);
    });
    viewer.addEventListener('load', (): void => this.show(undefined));
    onLanguage((): void => this.show(undefined));
    find('#tool > button', HTMLElement).addEventListener('click', (): void => this.show(undefined));
    addEventListener('keydown', ({ key }): void => {
      if (key === 'Escape') this.show(undefined);
    });
  }

  /** The tool is made after the one before it has closed. */
  show(open: (() => Tool) | undefined): void {
    this.#tool?.close();
    if (this.#card.contains(document.activeElement)) this.#tool?.button?.focus();
    this.#tool?.button?.setAttribute('aria-pressed', 'false');
    this.#tool = undefined;
    this.#card.hidden = true;
    const tool = (this.#tool = open?.());
    if (!tool) return;
    this.#card.hidden = false;
    tool.button?.setAttribute('aria-pressed', 'true');
    find('#tool h2', HTMLElement).textContent = tool.title;
    find('#tool > div', HTMLElement).replaceChildren(tool.body);
  }

  showError(title: string, error: unknown): void {
    const message = messageOf(error);
    this.show(() => ({ title, body: Object.assign(create('p', message), { role: 'alert' }), close: (): void => {} }));
  }

  /** For a toolbar button whose code is fetched on demand, which may fail. */
  onPress(selector: string, job: (button: HTMLElement) => Promise<void>): void {
    const button = find(selector, HTMLElement);
    button.addEventListener(
      'click',
      (): void => void job(button).catch((error: unknown): void => this.showError(button.title, error)),
    );
  }

  /** Lets a toolbar button open and close a tool. */
  bind(selector: string, fetchTool: () => Promise<() => Tool>): void {
    this.onPress(selector, async (button): Promise<void> => {
      const open = await fetchTool();
      this.show(this.#tool?.button === button ? undefined : (): Tool => ({ ...open(), button }));
    });
  }
}
