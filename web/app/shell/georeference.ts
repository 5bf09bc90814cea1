// The part of laneway/geo that every georeferenced map needs. Importing this leaves out the readers of traces.
import { create, find } from './dom.ts';
import { messageElement } from './errors.ts';
import { onLanguage, t } from './language.ts';

export { createGeoreference, explainGeoreference } from 'laneway/geo';

const list = find('#geo-notes', HTMLElement);
let shownNotes: string[] = [];

/** Lists the engine's reason and warnings in the problems panel. Give them in English. */
export function showNotes(notes: string[]): void {
  shownNotes = notes;
  list.replaceChildren(...notes.map((note) => create('li', t('Georeference: {}', ''), messageElement(note))));
}

// The list is emptied with each new map.
onLanguage((): void => showNotes(list.firstChild ? shownNotes : []));
