// Opens a GPX or CSV trace, and keeps it on the map until it is cleared.
import { timelineStateOf } from '../../shell/timeline/source.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { tracePanel } from './panel.ts';
import { type Entry, readRecording, type Recording, restoreRecording } from './recording.ts';
import { type Outcome, outcomeOf } from './samples.ts';
import { ShownTrace } from './shown-trace.ts';

export { whenReady } from 'laneway/geo';

/** Where the file's own choice of coordinates does not fit the map, the same vehicle's other coordinates may. */
async function fitting(shell: Shell, { entries }: Recording, first: Entry): Promise<[Entry, Outcome]> {
  const outcome = await outcomeOf(first.load, shell);
  const other = outcome.fault && entries.find((entry) => entry !== first && entry.vehicle === first.vehicle);
  const otherOutcome = other && (await outcomeOf(other.load, shell));
  return other && otherOutcome?.samples ? [other, otherOutcome] : [first, outcome];
}

export function createTool(shell: Shell): Tool {
  let trace: ShownTrace | undefined;
  /** The trace that the present one took the place of. The card offers to bring it back. */
  let replaced: ShownTrace | undefined;
  /** Counts the files and the maps that were opened, so that a slow file cannot land on a later map. */
  let turn = 0;

  const put = async (next: ShownTrace | undefined, outcome?: Outcome): Promise<void> => {
    trace?.erase();
    replaced = next && trace;
    trace = next;
    shell.showResult(!!next);
    await next?.draw(outcome);
  };
  const present = async (next: ShownTrace, outcome?: Outcome): Promise<void> => {
    await put(next, outcome);
    if (trace !== next) return;
    open();
    next.drawing?.flyToWhole(shell.viewer);
  };
  const clear = (): void => {
    shell.closeCard();
    void put(undefined);
  };
  const open = (): void => {
    const shown = trace;
    const before = replaced;
    const back = before && { name: before.recording.name, bringBack: (): void => void present(before) };
    if (shown) shell.showCard(() => tracePanel(shell, shown, { clear, replaced: back }));
  };

  shell.places.onChange((): void => trace?.followMode());
  return {
    open,
    /** A file that cannot be shown leaves the present trace as it is. */
    async openFile(file): Promise<void> {
      const ownTurn = ++turn;
      const { recording, first } = readRecording(file.name, await file.arrayBuffer());
      shell.requireMap();
      const earlier = trace?.recording.name === file.name ? trace.chosen : undefined;
      const again = recording.entries.find(
        ({ coordinates, vehicle }) => coordinates === earlier?.coordinates && vehicle === earlier.vehicle,
      );
      const wanted = again ?? first;
      const [chosen, outcome] = wanted ? await fitting(shell, recording, wanted) : [];
      if (ownTurn !== turn) return;
      if (outcome?.fault && recording.entries.length === 1) throw new Error(outcome.fault());
      await present(new ShownTrace(shell, recording, chosen, timelineStateOf()), outcome);
    },
    onMap(isReload): void {
      if (isReload) return void trace?.draw();
      turn++;
      void put(undefined);
    },
    save: () => trace?.save(),
    async restore(saved): Promise<void> {
      const { recording, chosen, playback } = restoreRecording(saved);
      await put(new ShownTrace(shell, recording, chosen, playback));
    },
  };
}
