// Writes a Wavefront OBJ with its MTL, and the bare form that Recast's tools read.
import { encode, Pieces } from '../core/pieces.ts';
import { sorted } from '../core/portable.ts';
import { groundOf, offsetOf, type Part } from '../surfaces/chunks.ts';
import { type Frame, frameNotes, FRAMES, inFrame } from '../surfaces/frames.ts';
import { MapSurfaces } from '../surfaces/map-surfaces.ts';
import { remembered } from '../surfaces/remembered.ts';
import type { Job } from './job.ts';
import { decimal, inertName } from './text.ts';

function writeTriples(out: Pieces, tag: string, numbers: Float64Array): void {
  for (let i = 0; i < numbers.length; i += 3)
    out.text(`${tag} ${decimal(numbers[i])} ${decimal(numbers[i + 1])} ${decimal(numbers[i + 2])}\n`);
}

function writeFaces(out: Pieces, { indices }: Part, first: number, { isMirrored }: Frame, isBare: boolean): void {
  const corner = (at: number): string | number => {
    const index = first + indices[at];
    return isBare ? index : `${index}/${index}/${index}`;
  };
  const [second, third] = isMirrored ? [2, 1] : [1, 2];
  for (let i = 0; i < indices.length; i += 3) out.text(`f ${corner(i)} ${corner(i + second)} ${corner(i + third)}\n`);
}

/** Gives the text of the MTL file, from each material's #rrggbb. */
function library(colors: Map<string, string>): string {
  const channels = (color: string): string =>
    [1, 3, 5].map((at) => decimal(Number.parseInt(color.slice(at, at + 2), 16) / 255)).join(' ');
  return [...colors].map(([name, color]) => `newmtl ${name}\nKd ${channels(color)}\nKs 0 0 0\nillum 1\n`).join('\n');
}

export async function writeObj(job: Job): Promise<void> {
  const frame = FRAMES[job.frame];
  const isBare = job.options.format === 'recast';
  const libraryName = `${job.name.replaceAll(/[^\p{L}\p{N}_.-]|^-/gu, '_')}.mtl`;
  const layers = new Map<string, { part: Part; shift: number[] }[]>();
  for await (const { origin, parts } of job.chunks()) {
    for (const part of parts)
      remembered(layers, part.layer, () => []).push({ part, shift: offsetOf(origin, job.origin) });
  }
  const out = new Pieces();
  for (const note of frameNotes(frame, job.origin)) out.text(`# ${note}\n`);
  if (!isBare) out.text(`mtllib ${libraryName}\n`);
  const colors = new Map<string, string>();
  let first = 1; // OBJ counts vertices from 1.
  for (const [done, [layer, members]] of [...layers].entries()) {
    out.text(`g ${inertName(layer)}\n`);
    for (const { part, shift } of sorted(
      members,
      (a, b) => Number(a.part.material > b.part.material) - Number(a.part.material < b.part.material),
    )) {
      await job.step(done, layers.size, 'write');
      let material = isBare && job.source instanceof MapSurfaces ? groundOf(part) : inertName(part.material);
      if (!isBare && (colors.get(material) ?? part.color) !== part.color) material += `_${part.color.slice(1)}`;
      colors.set(material, part.color);
      writeTriples(out, 'v', inFrame(frame, part.positions, shift, frame.unitsPerMetre));
      if (!isBare) {
        writeTriples(out, 'vn', inFrame(frame, part.normals));
        for (let i = 0; i < part.uvs.length; i += 2)
          out.text(`vt ${decimal(part.uvs[i])} ${decimal(part.uvs[i + 1])}\n`);
      }
      out.text(`usemtl ${material}\n`);
      writeFaces(out, part, first, frame, isBare);
      first += part.keys.length;
      job.result.triangles += part.indices.length / 3;
    }
  }
  if (!isBare) await job.write({ name: libraryName, bytes: encode(library(colors)) });
  await job.write({ name: `${job.name}.obj`, bytes: out.join() });
}
