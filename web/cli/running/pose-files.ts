// Writes each run's poses to the outputs that are named as CSV or OSI.
import { extname } from 'node:path';
import type { Flags } from '../command.ts';
import { writeWhole } from '../output.ts';
import { POSE_FORMATS, type PoseFormat, type Poses } from './pose-formats.ts';

export const poseFormatOf = (path: string): PoseFormat | undefined =>
  POSE_FORMATS.find((format) => extname(path).toLowerCase() === `.${format}`);

export class PoseFiles {
  readonly formats: PoseFormat[];
  readonly #outputs: { path: string; format: PoseFormat }[];
  readonly #inputs: (string | undefined)[];

  /** No file may replace one of the `inputs`. */
  constructor(flags: Flags, inputs: (string | undefined)[]) {
    this.#outputs = flags.all('output').flatMap((path) => {
      const format = poseFormatOf(path);
      return format ? { path, format } : [];
    });
    this.formats = this.#outputs.map(({ format }) => format);
    this.#inputs = inputs;
  }

  /** Puts the suffix before each output's extension, and gives the paths that it has written. */
  async write(poses: Poses, suffix: string): Promise<string[]> {
    const written: string[] = [];
    for (const { path, format } of this.#outputs) {
      const bytes = poses[format];
      if (!bytes) continue;
      const extension = extname(path);
      const target = path.slice(0, -extension.length) + suffix + extension;
      await writeWhole(target, { inputs: this.#inputs }, (write) => Promise.resolve(write(bytes)));
      written.push(target);
    }
    return written;
  }
}
