// Opens a scenario's files, in the command and again in each of its processes.
import { whenReady } from '../../core/preparing.ts';
import { Library, type OpenFile } from '../../scenario/library.ts';
import { openFirst } from '../../scenario/load.ts';
import { isMapFile, nameOf } from '../../scenario/paths.ts';
import type { Found } from '../../scenario/shelves.ts';
import { SAMPLE_ADDRESS, sampleTown } from './link-maker.ts';

/** These are what `loadScenario` takes, in a form that can be sent to a process. `map` replaces any map that is named. */
export type ScenarioFiles = {
  source: { url: string } | { content: string | Uint8Array };
  files?: Record<string, string | Uint8Array>;
  path?: string;
  map?: Uint8Array;
};

/** It loads no variation yet, since the first may be one that breaks a constraint. */
export async function openScenarioFiles({
  source,
  files,
  path,
  map,
}: ScenarioFiles): Promise<{ library: Library; first: OpenFile }> {
  await whenReady();
  const { shelf, first } = await openFirst('url' in source ? new URL(source.url) : source.content, { files, path });
  const find = async (wanted: string): Promise<Found | undefined> => {
    if (map && isMapFile(wanted)) return { path: wanted, bytes: new Uint8Array(map) };
    const found = await shelf.find(wanted);
    return found ?? (nameOf(wanted) === SAMPLE_ADDRESS ? { path: wanted, bytes: new Uint8Array(sampleTown()) } : found);
  };
  return { library: new Library({ ...shelf, find }), first };
}
