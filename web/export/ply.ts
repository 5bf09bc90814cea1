// Writes a binary PLY, with a normal, a colour and a key at each vertex.
import { Pieces } from '../core/pieces.ts';
import { offsetOf, type Part } from '../surfaces/chunks.ts';
import { type Frame, frameNotes, FRAMES, inFrame } from '../surfaces/frames.ts';
import type { Job } from './job.ts';

/** Within this many metres of the origin, a float is within a quarter of a millimetre. */
const FLOAT_REACH = 8192;
/** A face is its number of corners, in one byte, and three indices. */
const FACE_BYTES = 13;
/** After its position, a vertex has three floats of normal, three bytes of colour and a key. */
const ATTRIBUTE_BYTES = 19;

/** Each coordinate takes `size` bytes. */
function vertexBytes(part: Part, frame: Frame, shift: number[], size: 4 | 8): Uint8Array {
  const positions = inFrame(frame, part.positions, shift, frame.unitsPerMetre);
  const normals = inFrame(frame, part.normals);
  const color = Number.parseInt(part.color.slice(1), 16);
  const view = new DataView(new ArrayBuffer((3 * size + ATTRIBUTE_BYTES) * part.keys.length));
  for (let i = 0, at = 0; i < part.keys.length; i++, at += 4) {
    for (let axis = 0; axis < 3; axis++, at += size) {
      if (size === 8) view.setFloat64(at, positions[3 * i + axis], true);
      else view.setFloat32(at, positions[3 * i + axis], true);
    }
    for (let axis = 0; axis < 3; axis++, at += 4) view.setFloat32(at, normals[3 * i + axis], true);
    for (let bits = 16; bits >= 0; bits -= 8) view.setUint8(at++, color >> bits);
    view.setUint32(at, part.keys[i], true);
  }
  return new Uint8Array(view.buffer);
}

function faceBytes({ indices }: Part, { isMirrored }: Frame, first: number): Uint8Array {
  const view = new DataView(new ArrayBuffer((FACE_BYTES * indices.length) / 3));
  for (let i = 0, at = 0; i < indices.length; i += 3, at += FACE_BYTES) {
    view.setUint8(at, 3);
    for (let j = 0; j < 3; j++) view.setInt32(at + 1 + 4 * j, first + indices[i + (isMirrored ? 2 - j : j)], true);
  }
  return new Uint8Array(view.buffer);
}

export async function writePly(job: Job): Promise<void> {
  const frame = FRAMES[job.frame];
  const { min, max } = job.source.bounds;
  const isFar = [...offsetOf(min, job.origin), ...offsetOf(max, job.origin)].some(
    (metres) => Math.abs(metres) > FLOAT_REACH,
  );
  const vertices: Uint8Array[] = [];
  const faces: Uint8Array[] = [];
  let count = 0;
  for await (const { origin, parts } of job.chunks()) {
    for (const part of parts) {
      vertices.push(vertexBytes(part, frame, offsetOf(origin, job.origin), isFar ? 8 : 4));
      faces.push(faceBytes(part, frame, count));
      count += part.keys.length;
      job.result.triangles += part.indices.length / 3;
    }
  }
  const properties = (type: string, names: string): string[] =>
    names.split(' ').map((name) => `property ${type} ${name}`);
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    ...frameNotes(frame, job.origin).map((note) => `comment ${note}`),
    `element vertex ${count}`,
    ...properties(isFar ? 'double' : 'float', 'x y z'),
    ...properties('float', 'nx ny nz'),
    ...properties('uchar', 'red green blue'),
    ...properties('uint', 'key'),
    `element face ${job.result.triangles}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ];
  const out = new Pieces();
  out.text(header.join('\n'));
  for (const bytes of [...vertices, ...faces]) out.bytes(bytes);
  await job.write({ name: `${job.name}.ply`, bytes: out.join() });
}
