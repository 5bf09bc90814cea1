// Collects the state that a link holds from the viewer, the layers panel and the tools, and hands it back to them.
import type { LanewayViewer } from 'laneway/element';
import type { Card } from '../card.ts';
import { find } from '../dom.ts';
import { t } from '../language.ts';
import type { ShownMap } from '../maps/shown-map.ts';
import type { Toolbox } from '../toolbox.ts';
import type { SharedState } from './format.ts';

/** The ids of the checkboxes that a link holds, beside those that stand for the viewer's own state. */
const TOGGLES = ['connectivity', 'texture'];

const checkboxOf = (id: string): HTMLInputElement => find(`#${id}`, HTMLInputElement);

export function collectState(viewer: LanewayViewer, shown: ShownMap, toolbox: Toolbox): SharedState {
  const toggles = TOGGLES.filter((id) => checkboxOf(id).checked);
  const state = { ...viewer.getState(), name: shown.origin?.name, toggles };
  toolbox.saveInto(state);
  return state;
}

/** The state's map must be shown already. A part that does not fit it is reported in the card, and the rest is restored. */
export function restoreState(state: SharedState, viewer: LanewayViewer, toolbox: Toolbox, card: Card): void {
  const toggles = Array.isArray(state.toggles) ? state.toggles : [];
  for (const id of TOGGLES) if (checkboxOf(id).checked !== toggles.includes(id)) checkboxOf(id).click();
  try {
    viewer.setState(state);
  } catch (error) {
    card.showError(t('Link'), error);
  }
  toolbox.restore(state);
}
