// The cards that stand before and after the editor: the question about the open map, and what the finished map lacks.
import { create, withAttributes } from '../../shell/dom.ts';
import { form, row, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { t } from './chinese.ts';

export const actionsRow = (...buttons: HTMLElement[]): HTMLElement =>
  Object.assign(row(...buttons), { className: 'row actions' });

export type Question = { mapName: string; isKept: boolean; hasDraft: boolean; onYes: () => void; onNo: () => void };

export function questionCard({ mapName, isKept, hasDraft, onYes, onNo }: Question): CardPanel {
  const fate = isKept
    ? t('It stays under Recent work, with your work on it.')
    : t('This browser has not kept it, so share any work on it first.');
  const yes = textButton(t(hasDraft ? 'Continue my sketch' : 'Start a sketch'), onYes, 'primary');
  return {
    body: form(
      create('p', t('A sketch is a map of its own, and takes the place of {}.', mapName)),
      create('p', fate),
      actionsRow(yes, textButton(t('Cancel'), onNo)),
    ),
    close(): void {},
  };
}

/** It is an alert, so that no panel which a link restores takes its place. */
export function warningCard(warnings: string[], onEdit: () => void): CardPanel {
  const edit = textButton(t('Edit the sketch'), onEdit, 'primary');
  const body = form(...warnings.map((text) => create('p', text)), actionsRow(edit));
  return { body: withAttributes(body, { role: 'alert' }), close(): void {} };
}
