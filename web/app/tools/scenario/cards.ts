// The cards that lead to a scenario: the choice of one, and the request for a file that it lacks.
import type { ScenarioEntry } from 'laneway/scenario';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageElement } from '../../shell/errors.ts';
import { form, row, textButton } from '../../shell/kit/fields.ts';
import { embeddedLink } from '../../shell/links/embedded.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { filesOf, titleOf } from './files.ts';

export type Ways = { onFiles: (files: File[]) => void; onAddress: (address: string) => void };

/** The build copies these from examples/scenarios. */
const EXAMPLES: Record<string, Phrase> = {
  'braking-lead': 'The car ahead brakes',
  'braking-lead-variations': 'The car ahead brakes, in variations',
  'cut-in': 'A car cuts in',
  'pedestrian-steps-out': 'A pedestrian steps out',
  'red-light-runner': 'A car runs the red light',
};
/** A longer list gets a field that filters it. */
const MAX_UNFILTERED = 10;

function pickerButton(text: string, webkitdirectory: boolean, onFiles: Ways['onFiles']): HTMLElement {
  const input = Object.assign(create('input'), { type: 'file', multiple: true, webkitdirectory });
  input.addEventListener('change', (): void => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = ''; // This lets the same files be chosen again.
  });
  return textButton(text, (): void => input.click());
}

const pickers = ({ onFiles }: Pick<Ways, 'onFiles'>): HTMLElement =>
  row(pickerButton(t('Choose files'), false, onFiles), pickerButton(t('Choose a folder'), true, onFiles));

function item(text: string, note: string, title: string, onClick: () => void): HTMLElement {
  const button = Object.assign(create('button', create('span', text), create('small', note)), { title });
  button.addEventListener('click', onClick);
  return create('li', button);
}

function choiceList(entries: ScenarioEntry[], onChoice: (path: string) => void): HTMLElement[] {
  const titles = entries.map(({ path }) => titleOf(path));
  const items = entries.map(({ path, kind, description }, index) => {
    const isUnique = titles.indexOf(titles[index]) === titles.lastIndexOf(titles[index]);
    return item(
      isUnique ? titles[index] : path,
      kind === 'distribution' ? t('variations') : '',
      `${path}\n${description}`,
      (): void => onChoice(path),
    );
  });
  const filter = withAttributes(create('input'), {
    type: 'search',
    placeholder: t('Filter'),
    'aria-label': t('Filter'),
  });
  filter.addEventListener('input', (): void => {
    const words = filter.value.toLowerCase().split(/\s+/);
    for (const [index, { path, description }] of entries.entries())
      items[index].hidden = !words.every((word) => `${path} ${description}`.toLowerCase().includes(word));
  });
  return [...(entries.length > MAX_UNFILTERED ? [filter] : []), create('ul', ...items)];
}

function addressForm({ onAddress }: Ways): HTMLElement {
  const input = withAttributes(create('input'), {
    type: 'text',
    inputmode: 'url',
    placeholder: t('Address of a scenario'),
    'aria-label': t('Address of a scenario'),
  });
  const element = Object.assign(
    create('form', input, Object.assign(create('button', t('Load')), { className: 'plain' })),
    { className: 'address' },
  );
  element.addEventListener('submit', (event): void => {
    event.preventDefault();
    if (input.value.trim()) onAddress(input.value.trim());
  });
  return element;
}

function cardOf(title: string, ...children: Node[]): CardPanel {
  const body = form(...children);
  body.classList.add('scenario');
  return { title, body, close(): void {} };
}

/** Offers the `entries` among the user's files, if there are several, and every other way to a scenario. */
export function chooserCard(entries: ScenarioEntry[], onChoice: (path: string) => void, ways: Ways): CardPanel {
  const hasChoice = entries.length > 1;
  const examples = Object.entries(EXAMPLES).map(([name, text]) =>
    item(t(text), '', '', (): void => ways.onAddress(`scenarios/${name}.xosc`)),
  );
  return cardOf(
    t(hasChoice ? 'Which scenario?' : 'Scenario'),
    ...(hasChoice ? choiceList(entries, onChoice) : []),
    Object.assign(create('p', t('Drop an OpenSCENARIO file with its map and catalogs, as files, a folder or a zip.')), {
      className: 'quiet',
    }),
    pickers(ways),
    // An exported page can fetch nothing.
    ...(embeddedLink
      ? []
      : [addressForm(ways), create('h3', t('Examples on the sample town')), create('ul', ...examples)]),
  );
}

/** While it is open, it takes every map and OpenSCENARIO file that the user gives. */
export function missingCard(path: string, error: unknown, onFiles: Ways['onFiles']): CardPanel {
  return {
    ...cardOf(
      titleOf(path),
      withAttributes(create('p', messageElement(error)), { role: 'alert' }),
      Object.assign(create('p', t('Drop what is missing, or its folder, to complete the scenario.')), {
        className: 'quiet',
      }),
      pickers({ onFiles }),
    ),
    onFiles(files): boolean {
      const isUsable = Object.keys(filesOf(files)).length > 0;
      if (isUsable) onFiles(files);
      return isUsable;
    },
  };
}
