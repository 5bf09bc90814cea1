// Opens a GPX or CSV trace, and matches it to the lanes: at first, and again whenever the map is reloaded.
import { listTraceVehicles, readTrace, type Trace } from 'laneway/geo';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Replay } from './replay.ts';
import { type Sample, samplesOf, type TimedFix } from './samples.ts';

export { whenReady } from 'laneway/geo';

/** A trace's points are taken to be this many metres from the truth. */
const ACCURACY = 1;

async function fixesOf(trace: Trace, { places }: Shell): Promise<TimedFix[]> {
  if (trace.coordinates === 'map') return trace.points;
  const georeference = await places.load();
  if (typeof georeference === 'string')
    throw new Error(t('The trace is in degrees, which cannot be placed on this map. {}', georeference));
  // A receiver's altitude is seldom on the map's datum, and would mislead the choice between levels.
  return trace.points.map((point) => ({ ...georeference.fromLonLat({ ...point, alt: undefined }), time: point.time }));
}

/** Matches a trace to the map that is shown. Rejects with a message for the user if it does not fit. */
async function match(trace: Trace, shell: Shell): Promise<Sample[]> {
  const fixes = await fixesOf(trace, shell);
  const { map } = shell.requireMap();
  const { positions } = map.matchTrace(fixes, { accuracy: ACCURACY });
  if (!positions.some(Boolean)) throw new Error(t("None of the trace's points lies near a lane of this map."));
  return samplesOf(map, fixes, positions);
}

/** This is one vehicle's trace, with its samples on the map that is shown. */
type Drive = { trace: Trace; samples: Sample[] };
type TraceFile = { name: string; vehicles: string[]; drive: (vehicle: string) => Promise<Drive> };

function skippedNote({ skipped }: Trace): HTMLElement[] {
  if (!skipped) return [];
  const phrase = skipped === 1 ? '{} row without a fix was skipped.' : '{} rows without a fix were skipped.';
  return [create('p', t(phrase, skipped.toLocaleString('en')))];
}

/** Without a `first` drive, the panel starts with the file's first vehicle. */
function tracePanel(shell: Shell, file: TraceFile, first?: Drive): CardPanel {
  const { vehicles } = file;
  const result = create('div');
  const choice = create('select');
  for (const name of vehicles) choice.add(new Option(name));
  const chooser = create('label', t('Vehicle, of {}', vehicles.length.toLocaleString('en')), choice);
  chooser.className = 'trace-vehicle';
  let replay = new Replay(shell.viewer);
  /** Counts reloads, choices and the closing, after each of which a match that is still under way is dropped. */
  let turn = 0;

  const show = ({ trace, samples }: Drive, isNew: boolean): void => {
    if (isNew) replay = new Replay(shell.viewer);
    replay.show(samples);
    if (isNew) replay.flyToWhole();
    result.replaceChildren(...skippedNote(trace), replay.element);
  };
  /** If the trace does not fit, the card says so and stays, since another vehicle or the next version of the map may. */
  const rematch = (isNew: boolean): void => {
    const ownTurn = ++turn;
    replay.clear();
    result.replaceChildren();
    file
      .drive(vehicles[choice.selectedIndex])
      .then((drive): void => {
        if (ownTurn === turn) show(drive, isNew);
      })
      .catch((error: unknown): void => {
        if (ownTurn === turn) result.replaceChildren(withAttributes(create('p', messageOf(error)), { role: 'alert' }));
      });
  };

  choice.addEventListener('change', (): void => rematch(true));
  if (first) show(first, true);
  else rematch(true);
  return {
    title: file.name,
    body: create('div', ...(vehicles.length > 1 ? [chooser] : []), result),
    onReload: (): void => rematch(false),
    close(): void {
      turn++;
      replay.clear();
    },
  };
}

export function createTool(shell: Shell): Tool {
  return {
    async openFile(file): Promise<void> {
      const bytes = await file.arrayBuffer();
      const vehicles = listTraceVehicles(bytes);
      const drive = async (vehicle: string): Promise<Drive> => {
        const trace = readTrace(bytes, { vehicle });
        return { trace, samples: await match(trace, shell) };
      };
      shell.requireMap();
      const only = vehicles.length === 1 ? await drive(vehicles[0]) : undefined;
      shell.showCard(() => tracePanel(shell, { name: file.name, vehicles, drive }, only));
    },
  };
}
