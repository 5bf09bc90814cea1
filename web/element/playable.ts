// Loads what the attributes `scenario` and `recording` name, in one form. Only the library that is needed is fetched.
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import type { RecordedActor, RecordedSignals } from '../recording/index.ts';

export type Playable = {
  /** A scenario owns its map. A recording may hold the text of one. */
  map: RoadMap | string | null;
  host: string | number | null;
  /** It is Infinity for a scenario that has not yet been played to its end. */
  duration: number;
  /** Goes to a time, or to the end if that comes first, and gives what is there. */
  frameAt(time: number, map: RoadMap | null): { actors: RecordedActor[]; signals: RecordedSignals };
  dispose(): void;
};

function unavailable(cause: unknown): never {
  throw new LanewayError('engine-unavailable', 'The code that plays this file could not be fetched.', { cause });
}

export async function openScenario(address: URL, signal: AbortSignal): Promise<Playable> {
  const { loadScenario } = await import('../scenario/load.ts').catch(unavailable);
  const scenario = await loadScenario(address, { signal });
  try {
    const run = scenario.createRun();
    const playable: Playable = {
      map: scenario.map,
      host: scenario.ego,
      duration: Infinity,
      frameAt(time): ReturnType<Playable['frameAt']> {
        run.seek(time);
        if (run.finished) playable.duration = run.time;
        return run;
      },
      dispose(): void {
        run.dispose();
        scenario.dispose();
      },
    };
    return playable;
  } catch (error) {
    scenario.dispose();
    throw error;
  }
}

export async function openRecording(address: URL, signal: AbortSignal): Promise<Playable> {
  const { readRecording } = await import('../recording/read.ts').catch(unavailable);
  const recording = await readRecording(address, { signal });
  return {
    map: recording.map.text,
    host: recording.host,
    duration: recording.duration,
    frameAt: (time, map) => ({
      actors: recording.actorsAt(time),
      signals: recording.signalsAt(time, map ?? undefined),
    }),
    dispose(): void {},
  };
}
