import { extname } from 'node:path';
import { LanewayError, messageOf } from '../core/errors.ts';
import { textOf } from '../text/text-file.ts';
import type { NavOptions, ObjOptions } from '../nav/index.ts';
import { type Command, UsageError } from './command.ts';
import { MAP_FLAGS, openMap, readWith } from './input.ts';
import { isStandardOutput, writeWhole } from './output.ts';
import { complain, print, progress } from './terminal.ts';

/** JSON has no Infinity, so a cost may be that word in quotes. */
function readConfig(bytes: Uint8Array): NavOptions & ObjOptions {
  try {
    const config: unknown = JSON.parse(textOf(bytes), (name, value: unknown) =>
      name === 'cost' && value === 'Infinity' ? Infinity : value,
    );
    if (typeof config === 'object' && config && !Array.isArray(config)) return config;
    throw new Error('it holds no object');
  } catch (error) {
    throw new LanewayError('invalid-argument', `The settings are not a JSON object: ${messageOf(error)}.`);
  }
}

export const navmesh: Command = {
  summary: "Build a navigation mesh for pedestrians, in RecastDemo's layout",
  operands: ['MAP_OR_OBJ'],
  flags: {
    output: 'OUT: the file to write',
    config: 'FILE: JSON with the options of buildNavMesh, and up and scale',
    mode: 'NAME: tiled (default) or solo for an MSET; dynamic for a TSET, the default for OUT.tset',
    up: "AXIS: an OBJ's up axis, y (default) or z",
    scale: "METRES: of an OBJ's unit; 1 by default",
    ...MAP_FLAGS,
  },
  async run(flags): Promise<number> {
    const [input] = flags.operands;
    const output = flags.text('output');
    const config = flags.text('config');
    if (!output) throw new UsageError('-o OUT is missing.');
    const [{ buildNavMesh }, { readObj }] = await Promise.all([import('../nav/build.ts'), import('../nav/obj.ts')]);
    const { up, scale, ...options } = config ? await readWith(config, readConfig) : {};
    const mode =
      flags.choice('mode', ['solo', 'tiled', 'dynamic']) ??
      options.mode ??
      (extname(output).toLowerCase() === '.tset' ? 'dynamic' : 'tiled');
    const axes = { up: flags.choice('up', ['y', 'z']) ?? up, scale: flags.number('scale') ?? scale };
    const source =
      extname(input).toLowerCase() === '.obj'
        ? await readWith(input, (bytes) => readObj(bytes, axes))
        : await openMap(input, flags);
    const { report, origin } = await writeWhole(output, { inputs: [input, config] }, async (write) => {
      const mesh = await buildNavMesh(source, { ...options, mode, onProgress: progress(output) });
      write(mesh.save());
      return mesh;
    });
    if (isStandardOutput(output)) return 0;
    const layout = mode === 'dynamic' ? 'TSET' : 'MSET';
    if (flags.has('json')) return print({ output, layout, origin, ...report });
    for (const warning of report.warnings) complain(warning);
    return print([
      `Wrote ${output}: ${layout}, ${report.polygons} polygons in ${report.tiles} tiles, origin ${origin.x},${origin.y},${origin.z}`,
      ...Object.entries(report.times).map(([stage, ms]) => `  ${stage.padEnd(10)}${ms.toFixed(0).padStart(7)} ms`),
    ]);
  },
};
