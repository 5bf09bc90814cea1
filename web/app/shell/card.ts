// The card under the header shows a tool or an error. The tool in it gets the clicks on the map.
import type { LanewayViewer } from 'laneway/element';
import { create, find, withAttributes } from './dom.ts';
import { messageElement } from './errors.ts';
import { onLanguage } from './language.ts';
import { type Owner, Slot } from './slot.ts';
import type { CardPanel } from './tool.ts';
import './card.css';

export class Card extends Slot<CardPanel> {
  readonly #element: HTMLElement = find('#tool', HTMLElement);

  constructor(viewer: LanewayViewer) {
    super();
    viewer.addEventListener('mapclick', (event): void => {
      if (!this.panel?.onClick) return;
      event.preventDefault(); // The click is the tool's, so it selects nothing.
      this.panel.onClick(event.detail);
    });
    onLanguage((): void => this.close());
    find('#tool > button', HTMLElement).addEventListener('click', (): void => this.close());
  }

  protected attach({ title, body }: CardPanel, owner: Owner): void {
    this.#element.hidden = false;
    this.#element.classList.toggle('tall', body.classList.contains('form'));
    this.#element.classList.toggle('message', this.isShowingError);
    document.body.classList.add('has-card');
    find('#tool h2', HTMLElement).textContent = title ?? owner.label();
    find('#tool > div', HTMLElement).replaceChildren(body);
    this.#element.scrollTop = 0;
  }

  protected detach(): void {
    if (this.#element.contains(document.activeElement)) this.owner?.button?.focus();
    this.#element.hidden = true;
    document.body.classList.remove('has-card');
  }

  get isShowingError(): boolean {
    return this.panel?.body.getAttribute('role') === 'alert';
  }

  showError(title: string, error: unknown): void {
    const body = withAttributes(create('p', messageElement(error)), { role: 'alert' });
    this.show({ label: () => title }, () => ({ body, close(): void {} }));
  }
}
