// Escape closes one thing at a time: a panel of the toolbar or the timeline, or else the selection, or else the card.
import type { LanewayViewer } from 'laneway/element';
import type { Card } from './card.ts';
import { isTyping } from './dom.ts';

export function setUpEscape(viewer: LanewayViewer, card: Card): void {
  const closeOne = (event: KeyboardEvent): void => {
    const panelButton = document.querySelector<HTMLElement>(':is(nav, header, .time-bar) [aria-expanded=true]');
    if (panelButton) {
      panelButton.click();
      panelButton.focus();
    } else if (viewer.selected && !isTyping(event)) {
      viewer.selected = null;
      viewer.dispatchEvent(new CustomEvent('select', { detail: null }));
    } else if (!card.panel?.onEscape?.()) card.close();
  };
  const onKey = (event: KeyboardEvent): void => {
    // An editor, an input method and a dialog each have a use of their own for the key.
    const isTaken = event.target instanceof Element && event.target.closest('[contenteditable], dialog');
    if (event.key !== 'Escape' || event.isComposing || isTaken) return;
    event.stopPropagation(); // The viewer would also let go of its selection.
    if (!event.repeat) closeOne(event);
  };
  addEventListener('keydown', onKey, { capture: true });
}
