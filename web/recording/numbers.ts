// Reads the numbers of text files.
import { isBlank, readNumber } from '../geo/trace-values.ts';
import { ambiguousRecording, invalidRecording } from './faults.ts';

/** Gives NaN for a value that is left out, and throws for one that is no number. `title` says where it stands. */
export function numberIn(text: string, title: string, line?: number): number {
  // Nearly every value takes this short way, which a long file depends on.
  const quick = Number(text);
  if (quick !== 0 && Number.isFinite(quick)) return quick;
  const trimmed = text.trim();
  if (quick === 0) return trimmed ? 0 : NaN;
  if (isBlank(trimmed)) return NaN;
  const value = readNumber(trimmed.replace('−', '-'));
  if (Number.isFinite(value)) return value;
  const shown = trimmed.slice(0, 40);
  if (/\d[.,]\d{3}[.,]\d/.test(shown))
    throw ambiguousRecording(`"${shown}" seems to have separators for thousands. Save the numbers without them.`, line);
  throw invalidRecording(`"${shown}" is no number, which "${title}" must be.`, line);
}
