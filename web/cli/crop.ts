import { LanewayError } from '../core/errors.ts';
import type { CropArea, MapDocument } from '../document/index.ts';
import { type Command, type Flags, numbersIn, UsageError } from './command.ts';
import { openForEditing, outputOf, saveDocument } from './editing.ts';
import { inFile } from './input.ts';
import { isStandardOutput } from './output.ts';
import { print } from './terminal.ts';

function areaOf(flags: Flags): CropArea {
  const box = flags.text('box');
  if (flags.has('box') === flags.has('roads')) throw new UsageError('Pass either --box or --roads.');
  if (!box) {
    const roads = flags.all('roads').flatMap((list) => list.split(',').map((id) => id.trim()));
    return { roads: roads.filter(Boolean) };
  }
  const [x0, y0, x1, y1] = numbersIn('--box', box, 4);
  return {
    box: { min: { x: Math.min(x0, x1), y: Math.min(y0, y1) }, max: { x: Math.max(x0, x1), y: Math.max(y0, y1) } },
  };
}

function countsOf(document: MapDocument): { roads: number; junctions: number } {
  const names = document.children('/OpenDRIVE').map(({ name }) => name);
  const count = (wanted: string): number => names.filter((name) => name === wanted).length;
  return { roads: count('road'), junctions: count('junction') };
}

export const crop: Command = {
  summary: 'Keep a part of a map, with no reference left dangling',
  operands: ['FILE'],
  flags: {
    output: 'OUT: the file to write; .xodrz is gzipped',
    box: "X0,Y0,X1,Y1: keep the whole roads that reach between these two corners, in the map's metres",
    roads: 'LIST: keep the roads with these ids',
  },
  async run(flags): Promise<number> {
    const [input] = flags.operands;
    const output = outputOf(flags);
    const area = areaOf(flags);
    const document = await openForEditing(input);
    const before = countsOf(document);
    try {
      document.crop(area);
    } catch (error) {
      throw error instanceof LanewayError ? inFile(input, error) : error;
    }
    const kept = countsOf(document);
    await saveDocument(document, output, [input]);
    if (isStandardOutput(output)) return 0;
    if (flags.has('json')) return print({ output, ...kept, before });
    return print([
      `Wrote ${output}: ${kept.roads} of ${before.roads} roads, ${kept.junctions} of ${before.junctions} junctions`,
    ]);
  },
};
