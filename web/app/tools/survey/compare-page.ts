// Lists the changes between the map and another file, and steps through them.
import type { Change } from 'laneway/document';
import type { Overlay } from 'laneway/three';
import { create, swatch } from '../../shell/dom.ts';
import { messageElement } from '../../shell/errors.ts';
import { fileButton, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { Shell } from '../../shell/tool.ts';
import { CHANGE_COLORS, versionsOf } from './change-colors.ts';
import { t } from './chinese.ts';
import type { Comparison } from './comparison.ts';
import { type Page, pointOut } from './page.ts';

/** The list shows this many changes at a time. Stepping past the last brings the next ones. */
const CHANGES_AT_ONCE = 200;

function changeList(shell: Shell, changes: Change[]): Page {
  const list = Object.assign(create('ol'), { className: 'scroller' });
  const status = statusLine();
  let chosen = -1;
  let marker: Overlay | undefined;

  const itemFor = (change: Change, index: number): HTMLElement => {
    const button = create(
      'button',
      swatch(CHANGE_COLORS[versionsOf(change).pop() ?? 'changed'], ''),
      messageElement(change.message),
    );
    button.classList.toggle('chosen', index === chosen);
    button.addEventListener('click', (): void => choose(index));
    return create('li', button);
  };
  const render = (): void => {
    const first = Math.max(chosen, 0) - (Math.max(chosen, 0) % CHANGES_AT_ONCE);
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(
      ...changes.slice(first, first + CHANGES_AT_ONCE).map((change, i) => itemFor(change, first + i)),
    );
    const count = changes.length.toLocaleString('en');
    status.textContent = chosen < 0 ? t('Changes: {}', count) : t('{} of {}', chosen + 1, count);
    const button = list.querySelector<HTMLElement>('.chosen');
    button?.scrollIntoView({ block: 'nearest' });
    if (hadFocus) button?.focus();
  };
  const choose = (index: number): void => {
    chosen = (index + changes.length) % changes.length;
    const { position } = changes[chosen];
    marker?.remove();
    marker = position && pointOut(shell.viewer, position);
    render();
  };
  const steps = row(
    status,
    textButton(t('Previous'), (): void => choose(Math.max(chosen, 0) - 1)),
    textButton(t('Next'), (): void => choose(chosen + 1)),
  );
  const legend = row(
    swatch(CHANGE_COLORS.old, t('Old')),
    swatch(CHANGE_COLORS.new, t('New')),
    swatch(CHANGE_COLORS.changed, t('Changed')),
  );
  render();
  return { body: create('div', steps, legend, list), close: (): void => marker?.remove() };
}

export function comparePage(shell: Shell, comparison: Comparison): Page {
  const { other, changes, failure } = comparison;
  const choose = fileButton(t('Compare with a file…'), (file): void => {
    comparison.choose(file).catch((error: unknown): void => shell.showError(file.name, error));
  });
  if (!other)
    return {
      body: create(
        'div',
        create('p', t('Choose another version of this map, to see what differs in meaning.')),
        row(choose),
      ),
      close(): void {},
    };
  const names = other.isNewer ? [shell.shown.name, other.name] : [other.name, shell.shown.name];
  const swap = textButton(t('Swap'), (): void => comparison.restore({ ...other, isNewer: !other.isNewer }));
  const buttons = row(
    choose,
    swap,
    textButton(t('Clear'), (): void => comparison.clear()),
  );
  const status = statusLine();
  status.textContent = failure ?? (changes ? t('The maps mean the same.') : t('Comparing…'));
  const list = changes?.length ? changeList(shell, changes) : undefined;
  return {
    body: create('div', buttons, create('p', t('From {} to {}', ...names)), list?.body ?? status),
    close: (): void => list?.close(),
  };
}
