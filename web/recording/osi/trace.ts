// Reads a binary OSI trace, in which each message follows its length.
import type { Draft } from '../draft.ts';
import { invalidRecording, LIMITS } from '../faults.ts';
import type { Input } from '../input.ts';
import { ByteReader, viewOf } from './byte-reader.ts';
import { OsiStream } from './frames.ts';

export const LENGTH_BYTES = 4;
/** After this many empty messages in a row, the rest is taken for the zeros that a crash leaves. */
const MAX_EMPTY = 16;

export async function readOsiTrace({ chunks }: Input, draft: Draft): Promise<Draft> {
  const bytes = new ByteReader(chunks);
  const stream = new OsiStream(draft);
  let empty = 0;
  for (let prefix = await bytes.take(LENGTH_BYTES); prefix.length; prefix = await bytes.take(LENGTH_BYTES)) {
    const length = prefix.length === LENGTH_BYTES ? viewOf(prefix).getUint32(0, true) : 1;
    empty = length ? 0 : empty + 1;
    if (length > LIMITS.recordBytes || empty > MAX_EMPTY) {
      draft.warnings.brokenOff();
      break;
    }
    const message = await bytes.take(length);
    if (message.length < length) draft.warnings.cutShort();
    else stream.add(message);
  }
  if (!draft.poses.count && !draft.warnings.has('recording-cut-short'))
    throw invalidRecording('The file has no OSI GroundTruth or SensorView with a moving object.');
  return draft;
}
