// The trace's card: the choice of coordinates and vehicle, the warnings, and the replay.
import { create, withAttributes } from '../../shell/dom.ts';
import { textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Entry } from './recording.ts';
import { type Replay, replayOf } from './replay.ts';
import type { ShownTrace } from './shown-trace.ts';
import { warningsOf } from './warnings.ts';
import './trace.css';

/** `replaced` is the trace that was on the map before this one. */
export type Commands = { clear: () => void; replaced?: { name: string; bringBack: () => void } };

const choice = (text: string, select: HTMLSelectElement): HTMLElement =>
  Object.assign(create('label', text, select), { className: 'trace-choice' });
const warning = (text: string): HTMLElement => Object.assign(create('p', text), { className: 'trace-warning' });

/** It is empty unless the file has both kinds. Changing the kind keeps the vehicle, if that has both. */
function coordinatesChoice(trace: ShownTrace, onChoice: (entry: Entry) => void): HTMLElement[] {
  const { entries } = trace.recording;
  if (trace.chosen && entries.every(({ coordinates }) => coordinates === entries[0].coordinates)) return [];
  const select = create('select', new Option(t('x and y'), 'map'), new Option(t('Longitude and latitude'), 'geo'));
  if (!trace.chosen) select.prepend(Object.assign(new Option(t('Choose…'), ''), { disabled: true }));
  select.value = trace.chosen?.coordinates ?? '';
  select.addEventListener('change', (): void => {
    const ofKind = entries.filter(({ coordinates }) => coordinates === select.value);
    if (ofKind.length) onChoice(ofKind.find(({ vehicle }) => vehicle === trace.chosen?.vehicle) ?? ofKind[0]);
  });
  return [choice(t('Coordinates'), select)];
}

function vehicleChoice(trace: ShownTrace): HTMLElement[] {
  const { chosen, recording } = trace;
  const entries = recording.entries.filter(({ coordinates }) => coordinates === chosen?.coordinates);
  if (entries.length < 2 && !(chosen?.vehicle && recording.omitted)) return [];
  const select = create('select');
  for (const entry of entries) select.add(new Option(entry.vehicle, undefined, false, entry === chosen));
  select.addEventListener('change', (): void => void trace.choose(entries[select.selectedIndex]));
  return [choice(t('Vehicle, of {}', entries.length.toLocaleString('en')), select)];
}

function notesOf({ chosen, drawing, fault, recording: { omitted } }: ShownTrace): HTMLElement[] {
  const notes = chosen && drawing ? warningsOf(chosen.load().notes).map(warning) : [];
  if (!chosen)
    notes.push(create('p', t('The file has both x and y, and longitude and latitude. Choose which to use.')));
  if (fault) notes.push(withAttributes(create('p', fault()), { role: 'alert' }));
  if (omitted) notes.push(warning(t("Not kept: {} of the file's traces. Open the file to choose among all.", omitted)));
  return notes;
}

export function tracePanel(shell: Shell, trace: ShownTrace, { clear, replaced }: Commands): CardPanel {
  const vehicles = create('div', ...vehicleChoice(trace));
  const kinds = coordinatesChoice(trace, (entry): void => {
    void trace.choose(entry);
    vehicles.replaceChildren(...vehicleChoice(trace));
  });
  const result = create('div');
  const back = replaced ? [textButton(t('Back to {}', replaced.name), replaced.bringBack, 'plain trace-back')] : [];
  const actions = Object.assign(create('div', textButton(t('Clear'), clear)), {
    className: 'row actions trace-actions',
  });
  let replay: Replay | undefined;

  const render = (): void => {
    const { drawing, recording, chosen, playback } = trace;
    replay?.timeline.close();
    replay = drawing && replayOf(shell, recording.name, chosen?.vehicle ?? '', drawing, playback);
    replay?.timeline.open();
    result.replaceChildren(...notesOf(trace), replay?.element ?? '');
  };
  trace.onChange = render;
  render();
  return {
    title: trace.recording.name,
    body: create('div', ...kinds, vehicles, result, ...back, actions),
    onReload: render,
    close(): void {
      trace.onChange = undefined;
      replay?.timeline.close();
    },
  };
}
