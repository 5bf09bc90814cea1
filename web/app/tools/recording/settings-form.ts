// The form in which the user says how a file is to be read: its columns, its frame rate, its topic, and a shift.
import type { RecordingColumn, RecordingFormat } from 'laneway/recording';
import Papa from 'papaparse';
import { create, withAttributes } from '../../shell/dom.ts';
import { field, numberInput } from '../../shell/kit/fields.ts';
import { type Phrase, t } from './chinese.ts';
import type { Given, Settings } from './stored.ts';

const COLUMNS: [RecordingColumn, Phrase][] = [
  ['time', 'Time'],
  ['id', 'Object'],
  ['x', 'x'],
  ['y', 'y'],
  ['z', 'z'],
  ['heading', 'Heading'],
  ['speed', 'Speed'],
  ['kind', 'Kind'],
  ['length', 'Length'],
  ['width', 'Width'],
  ['height', 'Height'],
  ['frame', 'Frame'],
];
/** Titles are sought in this many bytes and rows at the start of a file, and this many are offered. */
const HEAD = { bytes: 1 << 16, rows: 20, titles: 60 };

/** Gives the cells of the first of the widest rows. They are only suggestions, since any title can be typed. */
async function titlesOf(file: File): Promise<string[]> {
  const text = await file.slice(0, HEAD.bytes).text();
  if (text.includes('\0')) return [];
  const { data } = Papa.parse<string[]>(text, { preview: HEAD.rows, comments: '#', skipEmptyLines: true });
  const widest = Math.max(...data.map(({ length }) => length));
  const cells = data.find(({ length }) => length === widest) ?? [];
  return cells.slice(0, HEAD.titles).flatMap((cell) => cell.trim() || []);
}

function textInput(value: string = ''): HTMLInputElement {
  return Object.assign(create('input'), { type: 'text', value, placeholder: t('Automatic'), spellcheck: false });
}

const numberIn = ({ valueAsNumber }: HTMLInputElement): number | undefined =>
  Number.isNaN(valueAsNumber) ? undefined : valueAsNumber;

export function settingsForm(
  { file, settings }: Given,
  format: RecordingFormat,
  onSubmit: (settings: Settings) => void,
): HTMLElement {
  const list = withAttributes(create('datalist'), { id: 'recording-titles' });
  const found = Object.assign(create('p'), { className: 'recording-hint' });
  const columns = (format === 'csv' ? COLUMNS : []).map(([column, label]) => ({
    column,
    label,
    input: withAttributes(textInput(settings.columns?.[column]), { list: list.id }),
  }));
  const rate = numberInput(settings.frameRate);
  const topic = textInput(settings.topic);
  const shiftX = numberInput(settings.shift?.x ?? 0);
  const shiftY = numberInput(settings.shift?.y ?? 0);
  const form = Object.assign(create('form'), { className: 'form' });
  if (format === 'csv') {
    const hint = t('Name the columns that cannot be told. A unit may follow in brackets, as in "stamp (ms)".');
    form.append(Object.assign(create('p', hint), { className: 'recording-hint' }), found, list);
    form.append(...columns.map(({ label, input }) => field(t(label), input)), field(t('Frames a second'), rate));
    const offer = (titles: string[]): void => {
      list.append(...titles.map((title) => new Option(title)));
      if (titles.length) found.append(t('The file has: {}', titles.join(', ')));
    };
    // A file that can no longer be read says so when the form is sent.
    titlesOf(file).then(offer, (): void => {});
  }
  if (format === 'mcap') form.append(field(t('Topic'), topic));
  const submit = Object.assign(create('button', t('Read again')), { className: 'primary' });
  form.append(field(t('Shift in x, m'), shiftX), field(t('Shift in y, m'), shiftY), submit);
  form.addEventListener('submit', (event): void => {
    event.preventDefault();
    const named = columns.filter(({ input }) => input.value.trim());
    onSubmit({
      columns: Object.fromEntries(named.map(({ column, input }) => [column, input.value.trim()])),
      frameRate: numberIn(rate),
      topic: topic.value.trim() || undefined,
      shift: { x: numberIn(shiftX) ?? 0, y: numberIn(shiftY) ?? 0 },
    });
  });
  return form;
}
