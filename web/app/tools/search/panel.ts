// The search's card: the field, the hints and the list of what was found.
import { create, withAttributes } from '../../shell/dom.ts';
import { textButton } from '../../shell/kit/fields.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import type { Entry } from './entries.ts';
import { type Finder, MAX_QUERY } from './finder.ts';
import './search.css';

/** The list shows this many entries at first, and this many more on request. */
const PAGE = 12;
const KIND_NAMES: Record<Entry['kind'], Phrase> = {
  road: 'Road',
  junction: 'Junction',
  signal: 'Signal',
  object: 'Object',
  lane: 'Lane',
  place: 'Place',
  point: 'Point',
};

export function searchPanel(finder: Finder): CardPanel {
  const input = withAttributes(create('input'), {
    type: 'search',
    class: 'search-field',
    maxlength: String(MAX_QUERY),
    placeholder: t('Road, junction, signal, or x, y'),
    'aria-label': t('Search'),
  });
  const hintLines = withAttributes(create('div'), { role: 'status' });
  const list = create('ol');
  let count = PAGE;

  const itemFor = (entry: Entry): HTMLElement => {
    const title = `${t(KIND_NAMES[entry.kind])} ${entry.title ?? entry.id}`;
    const button = create('button', create('span', title), create('small', entry.note));
    button.addEventListener('click', (): void => {
      finder.goTo(entry);
      actions.hidden = !finder.found;
    });
    return create('li', button);
  };
  const render = (): void => {
    const { entries, hints } = finder.answer(finder.query);
    const isFruitless = finder.query.trim() && !entries.length && !hints.length;
    hintLines.replaceChildren(...(isFruitless ? [t('Nothing matches.')] : hints).map((hint) => create('p', hint)));
    list.replaceChildren(...entries.slice(0, count).map(itemFor));
    more.textContent = t('Show more, of {}', entries.length.toLocaleString('en'));
    more.hidden = entries.length <= count;
    actions.hidden = !finder.found;
  };
  const more = textButton('', (): void => {
    count += PAGE;
    render();
  });
  const clear = textButton(t('Clear'), (): void => {
    finder.clear();
    input.value = '';
    input.focus();
    render();
  });
  const actions = Object.assign(create('div', clear), { className: 'row actions' });

  input.value = finder.query;
  input.addEventListener('input', (): void => {
    finder.query = input.value;
    count = PAGE;
    render();
  });
  input.addEventListener('keydown', ({ key, isComposing }): void => {
    // An input method takes Enter to end a word. Degrees must not be taken for x and y while the georeference loads.
    if (key === 'Enter' && !isComposing) finder.whenReady((): void => list.querySelector('button')?.click());
  });
  // The field can take the focus only once the shell has put it on the page.
  queueMicrotask((): void => {
    input.focus();
    input.select();
  });
  finder.onChange = render;
  finder.prepare();
  render();
  return {
    body: create('div', input, hintLines, list, more, actions),
    onReload: render,
    close(): void {
      finder.onChange = undefined;
      finder.forgetList();
    },
  };
}
