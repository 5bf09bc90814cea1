// The panel that lists the work that the browser keeps, to open or to remove.
import { create, find, withAttributes } from '../dom.ts';
import { messageOf } from '../errors.ts';
import { textButton } from '../kit/fields.ts';
import { onLanguage, t, translate } from '../language.ts';
import type { ShownMap } from '../maps/shown-map.ts';
import type { Registration } from '../tool.ts';
import { forgetFiles } from '../works/kept-files.ts';
import type { WorkKeeper } from '../works/keeper.ts';
import { distinctRecords, type WorkRecord } from '../works/record.ts';
import './recent.css';

function timeOf({ time }: WorkRecord): string {
  return new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Removing cannot be undone, so the first press only asks. */
function onSecondPress(button: HTMLElement, question: string, action: () => void): void {
  const text = button.textContent;
  const ask = (isAsking: boolean): void => {
    button.classList.toggle('asking', isAsking);
    button.textContent = isAsking ? question : text;
  };
  button.addEventListener('click', (): void => (button.classList.contains('asking') ? action() : ask(true)));
  button.addEventListener('blur', (): void => ask(false));
}

export async function setUpRecent(keeper: WorkKeeper, shown: ShownMap, tools: Registration[]): Promise<void> {
  const panel = find('#recent', HTMLElement);
  const opener = find('[aria-controls=recent]', HTMLElement);
  const body = find('#recent > div', HTMLElement);
  const failure = withAttributes(create('p'), { role: 'alert' });
  const attempt = (job: Promise<void>): void =>
    void job.catch((error: unknown): void => void (failure.textContent = messageOf(error)));

  const itemFor = (record: WorkRecord): HTMLElement => {
    const made = tools.filter(({ name }) => record.tools?.includes(name)).map(({ label }) => translate(label));
    const facts = [record.id === keeper.currentId ? t('Open now') : timeOf(record), ...made].join(' · ');
    const open = create('button', create('b', record.title), create('small', facts));
    const close = (): void => (panel.hidden ? undefined : opener.click());
    open.addEventListener('click', (): void =>
      record.id === keeper.currentId ? close() : attempt(keeper.open(record).then(close)),
    );
    const remove = withAttributes(create('button', '×'), { 'aria-label': t('Remove {}', record.title) });
    onSecondPress(remove, t('Remove?'), (): void => attempt(keeper.remove(record).then(refresh)));
    return create('li', open, remove);
  };
  const refresh = async (): Promise<void> => {
    // A closed panel is emptied, so that it never opens on an old list.
    if (panel.hidden) return body.replaceChildren();
    await keeper.save();
    const records = distinctRecords(await keeper.store.all());
    const note = keeper.store.isWorking
      ? t('This browser keeps your maps and your work on them. Nothing is uploaded.')
      : t('The browser cannot keep your work, so it goes with this page. Share it to keep it.');
    const clear = textButton(t('Clear all'), (): void => {});
    onSecondPress(clear, t('Clear all kept work and drafts?'), (): void =>
      attempt(keeper.remove().then(forgetFiles).then(refresh)),
    );
    failure.replaceChildren();
    const list = records.length ? [create('ul', ...records.map(itemFor)), clear] : [create('p', t('Nothing is kept.'))];
    body.replaceChildren(Object.assign(create('p', note), { className: 'note' }), ...list, failure);
  };
  new MutationObserver((): void => attempt(refresh())).observe(panel, { attributeFilter: ['hidden'] });
  shown.onLoad((): void => attempt(refresh()));
  onLanguage((): void => attempt(refresh()));
  await refresh();
}
