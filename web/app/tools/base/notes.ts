// What the user must know of the base. It stands in the card while that is open, and else in a corner of the map.
import { create } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import type { Base } from './base.ts';
import { t } from './chinese.ts';

/** Each action is a button's text, and what it does. */
type Note = { text: string; actions: [string, () => void][] };

function noteOf(base: Base): Note | undefined {
  const { choice, status, fault, host } = base;
  if (base.isAsking && choice && 'template' in choice)
    return {
      text: t('Show a base map from {}? That server would learn your address, and where this map lies.', host),
      actions: [
        [t('Show it'), (): void => void base.showTiles(choice).catch(() => base.redraw())],
        [t('No'), (): void => base.clear()],
      ],
    };
  if (fault) return { text: messageOf(fault), actions: [[t('Remove the base'), (): void => base.clear()]] };
  if (!status?.error) return undefined;
  return {
    text: `${t(status.failed < status.total ? 'Some tiles failed.' : 'The tiles failed.')} ${messageOf(status.error)}`,
    actions: [[t('Try again'), (): void => base.retry()]],
  };
}

/** Fills `host`, unless it says the same already, so that no button loses the focus. */
export function showNote(host: HTMLElement, base: Base | undefined): void {
  const note = base && noteOf(base);
  if (host.firstChild?.textContent === note?.text) return;
  const buttons = note?.actions.map(([text, act]) => textButton(text, act)) ?? [];
  host.replaceChildren(...(note ? [create('p', note.text), row(...buttons)] : []));
  // In a low window, the card scrolls.
  if (note && host.closest('#tool')) host.scrollIntoView({ block: 'nearest' });
}

/** Gives the credit of what is drawn. Without one from the user, it names the host or the file. */
export function creditOf({ choice, status, host }: Base): string {
  if (!choice || !status) return '';
  return choice.credit.trim() || ('name' in choice ? choice.name : host);
}
