// A slot is a place on the page that shows one tool's panel at a time.
import { find } from './dom.ts';
import { uncoverCard } from './sheets.ts';
import type { Panel } from './tool.ts';

/** The tool that a panel belongs to. Its button stays pressed while the panel is open. */
export type Owner = { label: () => string; button?: HTMLButtonElement };

export abstract class Slot<Shown extends Panel> {
  panel?: Shown;
  owner?: Owner;

  protected abstract attach(panel: Shown, owner: Owner): void;
  protected abstract detach(panel: Shown): void;

  /** The new panel is made after the old one has closed, so that closing cannot undo what it puts on the map. */
  show(owner: Owner, make: () => Shown): void {
    this.close();
    this.panel = make();
    this.owner = owner;
    owner.button?.setAttribute('aria-pressed', 'true');
    uncoverCard();
    this.attach(this.panel, owner);
  }

  close(): void {
    if (!this.panel) return;
    this.panel.close();
    this.detach(this.panel);
    this.owner?.button?.setAttribute('aria-pressed', 'false');
    this.panel = this.owner = undefined;
  }
}

/** The place beside the map. */
export class SideSlot extends Slot<Panel> {
  protected attach({ body }: Panel): void {
    body.classList.add('side');
    find('main', HTMLElement).after(body);
    document.body.classList.add('has-side');
  }

  protected detach({ body }: Panel): void {
    body.remove();
    document.body.classList.remove('has-side');
  }
}
