// Opens and closes the playground, whose code is fetched on demand.
import type { LanewayViewer } from 'laneway/element';
import { find } from './dom.ts';
import { embeddedLink } from './embedded.ts';
import { t } from './language.ts';
import type { Playground, StoredDemo } from './playground/panel.ts';
import type { ToolCard } from './tool-card.ts';

export class Demos {
  readonly #viewer: LanewayViewer;
  readonly #card: ToolCard;
  readonly #button: HTMLElement = find('#play', HTMLElement);
  readonly #panel: HTMLElement = find('#playground', HTMLElement);
  #playground?: Playground;
  /** The user's code outlasts the panel, and the map. */
  #lastCode?: string;
  #turn: number = 0;

  constructor(viewer: LanewayViewer, card: ToolCard) {
    this.#viewer = viewer;
    this.#card = card;
    this.#button.addEventListener('click', (): void => (this.#playground ? this.#close() : void this.open()));
    viewer.addEventListener('load', (): void => this.#close());
  }

  get stored(): StoredDemo | undefined {
    return this.#playground?.stored;
  }

  #close(): void {
    this.#turn++;
    this.#lastCode = this.stored?.code ?? this.#lastCode;
    this.#playground?.dispose();
    this.#playground = undefined;
    this.#panel.hidden = true;
    this.#button.ariaPressed = 'false';
  }

  async open(stored?: StoredDemo): Promise<void> {
    const turn = ++this.#turn;
    try {
      if (embeddedLink) throw new Error(t('This file holds a demo. Drop the file on the Laneway app to run it.'));
      const { Playground } = await import('./playground/panel.ts');
      if (turn !== this.#turn || !this.#viewer.map) return;
      this.#playground = new Playground(this.#viewer, this.#viewer.map, stored, this.#lastCode);
      this.#panel.replaceChildren(this.#playground.element);
      this.#panel.hidden = false;
      this.#button.ariaPressed = 'true';
      this.#playground.drawPlots();
    } catch (error) {
      this.#card.showError(t('Playground'), error);
    }
  }
}
