// The limits, errors and warnings that all readers of recordings share.
import { LanewayError } from '../core/errors.ts';
import type { RecordingWarning } from './types.ts';

/** `bytes` counts the file once it is inflated, and `recordBytes` one row, message or chunk of it. */
export const LIMITS = {
  poses: 25_000_000,
  frames: 2_000_000,
  objects: 250_000,
  signals: 10_000,
  signalChanges: 5_000_000,
  bytes: 32_000_000_000,
  recordBytes: 256_000_000,
};
/** Further kinds of warning are dropped, since some messages hold a name from the file. */
const MAX_WARNINGS = 100;

const onLine = (message: string, line?: number): string => (line ? `Line ${line}: ${message}` : message);

export function invalidRecording(message: string, line?: number): LanewayError {
  return new LanewayError('invalid-recording', onLine(message, line), { line });
}

export function ambiguousRecording(message: string, line?: number): LanewayError {
  return new LanewayError('ambiguous-recording', onLine(message, line), { line });
}

export function overLimit(limit: keyof typeof LIMITS): LanewayError {
  const most = LIMITS[limit];
  const messages = {
    poses: `The recording has more than ${most} poses, which is the limit.`,
    frames: `The recording has more than ${most} frames, which is the limit.`,
    objects: `The recording has more than ${most} objects, which is the limit.`,
    signals: `The recording has more than ${most} traffic lights, which is the limit.`,
    signalChanges: `The recording's traffic lights change more than ${most} times, which is the limit.`,
    bytes: `The recording is larger than ${most} bytes, which is the limit.`,
    recordBytes: `A part of the recording claims more than ${most} bytes, which is the limit.`,
  };
  return new LanewayError('limit-recording', messages[limit]);
}

/** Loads the code of one format, which is fetched only when a file needs it. */
export function loaded<Module>(module: Promise<Module>): Promise<Module> {
  return module.catch((cause: unknown): never => {
    throw new LanewayError('engine-unavailable', 'The code for this kind of recording could not be fetched.', {
      cause,
    });
  });
}

/** Gathers warnings, and counts those that repeat. */
export class Warnings {
  readonly #byMessage = new Map<string, RecordingWarning>();

  add(code: string, message: string, line?: number, count: number = 1): void {
    const known = this.#byMessage.get(message);
    if (known) known.count += count;
    else if (this.#byMessage.size < MAX_WARNINGS || code !== 'recording-assumed')
      this.#byMessage.set(message, { code, message, ...(line && { line }), count });
  }

  /** Both the inflater and the format's reader may notice the cut, but it is reported once. */
  cutShort(line?: number): void {
    if (!this.has('recording-cut-short'))
      this.add('recording-cut-short', 'The file is cut short. It plays as far as it goes.', line);
  }

  /** The reader has met damage that it cannot step over. */
  brokenOff(line?: number): void {
    this.add('recording-damaged', 'The file is damaged. It plays as far as the damage.', line);
  }

  has(code: string): boolean {
    return this.list().some((warning) => warning.code === code);
  }

  list(): RecordingWarning[] {
    return Array.from(this.#byMessage.values(), (warning) => ({ ...warning }));
  }
}
