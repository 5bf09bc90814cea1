// Reads SUMO's floating car data.
import type { Draft } from '../draft.ts';
import { invalidRecording } from '../faults.ts';
import type { Input } from '../input.ts';
import type { RecordingOptions } from '../types.ts';
import { readElements } from './elements.ts';
import { Movers } from './movers.ts';
import { readSetup } from './setup.ts';

export async function readFcd(input: Input, draft: Draft, options: RecordingOptions): Promise<Draft> {
  const movers = new Movers(draft, await readSetup(options, draft.warnings));
  let hasRoot = false;
  const fault = await readElements(input, (name, attributes): void => {
    if (!hasRoot && name !== 'fcd-export')
      throw invalidRecording(`This is XML, but not SUMO's FCD: its root element is <${name.slice(0, 60)}>.`);
    hasRoot = true;
    if (name === 'timestep') movers.setTime(attributes('time'));
    else if (name === 'vehicle' || name === 'person' || name === 'container') movers.add(name, attributes);
  });
  if (fault?.isCut) draft.warnings.cutShort(fault.line);
  else if (fault && draft.poses.count) draft.warnings.brokenOff(fault.line);
  else if (fault) throw invalidRecording(`The FCD is malformed: ${fault.reason}.`, fault.line);
  return draft;
}
