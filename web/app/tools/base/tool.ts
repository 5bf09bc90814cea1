// Stands the map on a tile server's pictures, or on a GeoTIFF. Nothing is fetched from a server until the user asks.
import { create, find, withAttributes } from '../../shell/dom.ts';
import { onLanguage } from '../../shell/language.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import './base.css';
import { Base } from './base.ts';
import { creditOf, showNote } from './notes.ts';
import { type BasePanel, basePanel } from './panel.ts';
import { restoreChoice, storeChoice } from './stored.ts';

export function createTool(shell: Shell): Tool {
  const note = withAttributes(create('div'), { id: 'base-note', class: 'card', role: 'alert' });
  const credit = Object.assign(create('p'), { id: 'base-credit' });
  let panel: BasePanel | undefined;
  let saved: string | undefined;

  const render = (): void => {
    panel?.render();
    showNote(note, panel ? undefined : base);
    credit.textContent = creditOf(base);
    shell.showResult(!!base.choice);
    if (saved !== JSON.stringify(base.choice)) shell.noteChange();
    saved = JSON.stringify(base.choice);
  };
  const base: Base = new Base(shell, render);
  const onClose = (): void => {
    panel = undefined;
    render();
  };
  const open = (): void => {
    shell.requireMap();
    shell.showCard(() => (panel = basePanel(shell, base, onClose)));
    render();
  };

  find('main', HTMLElement).append(note, credit);
  onLanguage(render);
  return {
    open,
    async openFile(file): Promise<void> {
      shell.requireMap();
      await base.showFile(file);
      open();
    },
    onMap: (isReload): void => (isReload ? void base.redraw() : base.leave()),
    save: () => base.choice && storeChoice(base.choice),
    restore: (stored) => base.restore(restoreChoice(stored)),
  };
}
