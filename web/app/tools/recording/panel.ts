// The tool's cards: one while a file is read, one for a file that could not be, and one for the recording that is shown.
import type { RecordingFormat, RecordingWarning } from 'laneway/recording';
import { create, definitions, withAttributes } from '../../shell/dom.ts';
import { messageElement } from '../../shell/errors.ts';
import { form, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { settingsForm } from './settings-form.ts';
import type { ShownRecording } from './shown-recording.ts';
import type { Given, Settings } from './stored.ts';
import './recording.css';

export type Commands = {
  clear: () => void;
  showAll: () => void;
  openAsTrace: () => void;
  readAgain: (settings: Settings) => void;
};

/** With a smaller share of its positions on lanes, a recording is probably of another map. */
const LEAST_ON_LANES = 0.75;

/** A table in no known layout has this one. The trace tool can read such a table too, one vehicle at a time. */
const PLAIN_LAYOUT = 'columns';

const count = (value: number): string => value.toLocaleString('en');
const warning = (...parts: (Node | string)[]): HTMLElement =>
  Object.assign(create('p', ...parts), { className: 'recording-warning' });

function warningOf({ message, count: times, line }: RecordingWarning): HTMLElement {
  const where = [times > 1 && t('{} times', count(times)), line && t('first on line {}', line)].filter(Boolean);
  return warning(messageElement(message), ...(where.length ? [' ', create('small', where.join(', '))] : []));
}

/** Closing the card gives the reading up. */
export function readingPanel({ file }: Given, bar: HTMLProgressElement, onClose: () => void): CardPanel {
  withAttributes(bar, { class: 'recording-progress', 'aria-label': t('Reading…') });
  return { title: file.name, body: create('div', create('p', t('Reading…')), bar), close: onClose };
}

export function faultPanel(
  given: Given,
  format: RecordingFormat,
  error: unknown,
  readAgain: Commands['readAgain'],
): CardPanel {
  const fault = withAttributes(warning(messageElement(error)), { role: 'alert' });
  const body = form(fault, settingsForm(given, format, readAgain));
  return { title: given.file.name, body, close(): void {} };
}

function notesOf({ loaded: { recording, stored }, onLanes }: ShownRecording): HTMLElement[] {
  const offMap = '{}% of the positions miss the lanes of this map. Drop the map that it was recorded on, or shift it.';
  const tooLarge = stored.files[0].key
    ? 'The recording is too large for a link or an HTML file. This browser keeps it.'
    : 'The recording is too large for a link or an HTML file, and to be kept. Open it again after a reload.';
  return [
    ...(onLanes < LEAST_ON_LANES ? [warning(t(offMap, Math.round(100 * (1 - onLanes))))] : []),
    ...recording.warnings.map(warningOf),
    ...(stored.isTooLarge ? [warning(t(tooLarge))] : []),
  ];
}

export function recordingPanel(shown: ShownRecording, { clear, showAll, readAgain, openAsTrace }: Commands): CardPanel {
  const { given, recording } = shown.loaded;
  const { format, layout, objects, duration, times, map } = recording;
  const facts = definitions(
    {
      Format: layout && layout !== PLAIN_LAYOUT ? `${format.toUpperCase()}, ${layout}` : format.toUpperCase(),
      Objects: count(objects.length),
      Duration: t('{} s', duration.toFixed(1)),
      Frames: count(times.length),
      'Recorded on': map.name?.replace(/.*[\\/]/, ''),
      'Meta files': given.meta.map(({ name }) => name).join(', '),
    },
    t,
  );
  const notes = Object.assign(create('div', ...notesOf(shown)), { className: 'recording-notes' });
  const summary = create('summary', t('How to read the file'));
  const settings = Object.assign(create('details', summary, settingsForm(given, format, readAgain)), {
    className: 'recording-settings',
  });
  const actions = create('div', textButton(t('Show all'), showAll), textButton(t('Clear'), clear));
  const hasOwnTitles = Object.keys(given.settings.columns ?? {}).length > 0;
  if (layout === PLAIN_LAYOUT && !hasOwnTitles && /\.(csv|tsv|txt)$/i.test(given.file.name))
    actions.lastChild?.before(textButton(t('Open as a trace'), openAsTrace));
  actions.className = 'row actions recording-actions';
  return {
    title: given.file.name,
    body: form(notes, create('dl', ...facts), settings, actions),
    onReload: (): void => notes.replaceChildren(...notesOf(shown)),
    close(): void {},
  };
}
