// Opens a GPX or CSV trace, and matches it to the lanes: at first, and again whenever the map is reloaded.
import { readTrace, type Trace } from 'laneway/geo';
import { create } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Replay } from './replay.ts';
import { type Sample, samplesOf, type TimedFix } from './samples.ts';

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

function tracePanel(shell: Shell, title: string, trace: Trace, samples: Sample[]): CardPanel {
  const replay = new Replay(shell.viewer);
  const body = create('div', replay.element);
  /** Counts reloads and the closing, after each of which a match that is still under way is dropped. */
  let turn = 0;
  replay.show(samples);
  replay.flyToWhole();
  return {
    title,
    body,
    /** If the trace no longer fits, the card says so and stays, since the next version of the map may fit again. */
    onReload(): void {
      const ownTurn = ++turn;
      replay.clear();
      body.replaceChildren();
      match(trace, shell)
        .then((rematched): void => {
          if (ownTurn !== turn) return;
          replay.show(rematched);
          body.replaceChildren(replay.element);
        })
        .catch((error: unknown): void => {
          if (ownTurn === turn) body.replaceChildren(Object.assign(create('p', messageOf(error)), { role: 'alert' }));
        });
    },
    close(): void {
      turn++;
      replay.clear();
    },
  };
}

export function createTool(shell: Shell): Tool {
  return {
    async openFile(file): Promise<void> {
      const trace = readTrace(await file.arrayBuffer());
      const samples = await match(trace, shell);
      shell.showCard(() => tracePanel(shell, file.name, trace, samples));
    },
  };
}
