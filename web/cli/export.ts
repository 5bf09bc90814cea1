import { basename, dirname, extname } from 'node:path';
import type { ExportFormat, ExportOptions } from '../export/index.ts';
import { type Command, type Flags, numbersIn, UsageError } from './command.ts';
import { GEO_FLAGS, geoOptions, MAP_FLAGS, openMap } from './input.ts';
import { isStandardOutput, writeWhole } from './output.ts';
import { complain, print, progress } from './terminal.ts';

const BY_EXTENSION: Record<string, ExportFormat | undefined> = {
  '.glb': 'glb',
  '.obj': 'obj',
  '.ply': 'ply',
  '.geojson': 'geojson',
};

function settingsOf(flags: Flags): Omit<ExportOptions, 'format'> {
  const ratio = flags.number('simplify');
  const error = flags.number('simplify-error');
  const origin = flags.text('origin');
  const [x, y, z = 0] = origin ? numbersIn('--origin', origin, 2, 3) : [];
  return {
    layers: flags.text('layers')?.split(','),
    tolerance: flags.number('tolerance'),
    origin: origin ? { x, y, z } : undefined,
    frame: flags.choice('frame', ['map', 'y-up', 'unreal']),
    simplify: (ratio ?? error) === undefined ? undefined : { ratio, error },
    instancing: !flags.has('no-instancing'),
    geo: geoOptions(flags),
  };
}

export const exportCommand: Command = {
  summary: 'Write a map as GLB, OBJ, PLY, GeoJSON or 3D Tiles',
  operands: ['FILE'],
  flags: {
    output: 'OUT: the file to write; a folder for 3dtiles',
    format: "NAME: glb, obj, recast, ply, geojson or 3dtiles; by default from OUT's extension",
    layers:
      'LIST: of lanes, ground, marks, objects, signals, crosswalks; for geojson also centerlines, borders, limits, links',
    tolerance: 'METRES: how far the result may be from the exact surface; 0.01 by default',
    origin: 'X,Y[,Z]: is subtracted from all coordinates',
    frame: 'NAME: map, y-up or unreal',
    simplify: 'RATIO: the share of the triangles to aim for',
    'simplify-error': 'METRES: how far simplifying may move a surface',
    'no-instancing': 'write every copy of a repeated shape out',
    ...MAP_FLAGS,
    ...GEO_FLAGS,
  },
  async run(flags): Promise<number> {
    const { EXPORT_FORMATS, exportMap } = await import('../export/index.ts');
    const [input] = flags.operands;
    const given = flags.text('output');
    if (!given) throw new UsageError('-o OUT is missing.');
    const namesTileset = basename(given) === 'tileset.json';
    const format =
      flags.choice('format', EXPORT_FORMATS) ?? (namesTileset ? '3dtiles' : BY_EXTENSION[extname(given).toLowerCase()]);
    if (!format) throw new UsageError(`The extension of ${given} names no format. Pass --format.`);
    const isFolder = format === '3dtiles';
    const output = isFolder && namesTileset ? dirname(given) : given;
    const settings = settingsOf(flags);
    const map = await openMap(input, flags);
    let files = 0;
    let bytes = 0;
    const { origin, triangles, warnings } = await writeWhole(output, { isFolder, inputs: [input] }, (write) =>
      exportMap(map, {
        ...settings,
        format,
        name: basename(output, extname(output)),
        onProgress: progress(output),
        write(file): void {
          write(file.bytes, isFolder || file.name.endsWith('.mtl') ? file.name : undefined);
          files++;
          bytes += file.bytes.length;
        },
      }),
    );
    if (isStandardOutput(output)) return 0;
    if (flags.has('json')) return print({ output, format, files, bytes, triangles, origin, warnings });
    for (const warning of warnings) complain(warning);
    const facts = [
      files > 1 && `${files} files`,
      `${(bytes / 1e6).toFixed(2)} MB`,
      triangles && `${triangles} triangles`,
      origin && `origin ${origin.x},${origin.y},${origin.z}`,
    ];
    return print([`Wrote ${output}: ${facts.filter(Boolean).join(', ')}`]);
  },
};
