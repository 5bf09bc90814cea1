// Unpacks a scenario's files. It is fetched with the first archive.
import { unzipSync } from 'fflate';
import { LanewayError, messageOf } from '../core/errors.ts';
import { isMapFile, isScenarioFile, nameOf } from './paths.ts';

const MAX_UNPACKED_BYTES = 1 << 30;
const MAX_FILES = 10_000;

export function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0;
  let count = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }): boolean {
        // macOS adds a file of its own for each, whose name starts with a dot.
        if (!(isScenarioFile(name) || isMapFile(name)) || nameOf(name).startsWith('._')) return false;
        size += originalSize;
        if (size <= MAX_UNPACKED_BYTES && ++count <= MAX_FILES) return true;
        throw new LanewayError(
          'limit-scenario',
          `The archive holds more than ${MAX_FILES} files, or ${MAX_UNPACKED_BYTES} bytes.`,
        );
      },
    });
  } catch (cause) {
    if (cause instanceof LanewayError) throw cause;
    throw new LanewayError('read-failed', `The archive could not be unpacked: ${messageOf(cause)}`, { cause });
  }
}
