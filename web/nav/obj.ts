// Reads the triangles of a Wavefront OBJ file.
import earcut from 'earcut';
import { oneOf, optionsOf, positive } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import { hasOwn, reversed } from '../core/portable.ts';
import { textOf } from '../text/text-file.ts';
import { FRAMES } from '../surfaces/frames.ts';
import { AREA, AREA_OF_GROUND } from './areas.ts';
import type { NavTriangles } from './types.ts';

/** These options of {@link readObj} override the frame that a file from Laneway states. */
export type ObjOptions = {
  /** This axis of the file points up, `y` by default. */
  up?: 'y' | 'z';
  /** Each of the file's units is this many metres, 1 by default. */
  scale?: number;
};

/** An error quotes at most this many characters of the file. */
const MAX_QUOTED = 40;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function fault(line: number, message: string): LanewayError {
  return new LanewayError('invalid-obj', `Line ${line} of the OBJ file: ${message}`, { line });
}

/** These are the pairs of axes along which a face can be laid flat. */
const PLANES = [
  [0, 1],
  [1, 2],
  [2, 0],
];

/** Cuts a face, which may be concave, into triangles that wind as it does. Gives indices into `corners`. */
function triangulate(corners: number[][]): number[] {
  const area = (points: number[][], u: number, v: number): number =>
    points.reduce((sum, a, i) => {
      const b = points[(i + 1) % points.length];
      return sum + (a[u] - points[0][u]) * (b[v] - points[0][v]) - (a[v] - points[0][v]) * (b[u] - points[0][u]);
    }, 0);
  const [u, v] = PLANES.reduce((best, plane) =>
    Math.abs(area(corners, plane[0], plane[1])) > Math.abs(area(corners, best[0], best[1])) ? plane : best,
  );
  const places = earcut(corners.flatMap((corner) => [corner[u], corner[v]]));
  const firstTriangle = places.slice(0, 3).map((place) => corners[place]);
  const isSameWay = area(firstTriangle, u, v) * area(corners, u, v) > 0;
  return isSameWay ? places : reversed(places);
}

/** Our own exports say where they lie, and in which frame. The options override that frame. */
function inMap(
  text: string,
  vertices: number[][],
  { up, scale }: ObjOptions,
): Pick<NavTriangles, 'positions' | 'origin'> & { isMirrored: boolean } {
  const [, numbers = '0 0 0', described] = /^# Exported by Laneway\s+# origin (.+)\s+# frame (.*?),/.exec(text) ?? [];
  const stated = Object.values(FRAMES).find(({ description }) => description === described) ?? FRAMES['y-up'];
  const { axes, signs, isMirrored } = up ? FRAMES[oneOf('up', up, ['y', 'z']) === 'y' ? 'y-up' : 'map'] : stated;
  const factor = positive('scale', scale ?? 1 / stated.unitsPerMetre);
  const positions = new Float64Array(3 * vertices.length);
  for (const [i, vertex] of vertices.entries())
    for (let axis = 0; axis < 3; axis++) positions[3 * i + axes[axis]] = vertex[axis] * signs[axis] * factor;
  const [x, y, z] = numbers.trim().split(' ').map(Number);
  return { positions, origin: { x, y, z }, isMirrored };
}

/**
 * Reads an OBJ file as a source for {@link buildNavMesh}. Materials named road, sidewalk, crosswalk, grass and block
 * give those areas, and all else is pavement. Throws `invalid-obj`, with the line.
 */
export function readObj(source: string | Uint8Array | ArrayBuffer, options: ObjOptions = {}): NavTriangles {
  const text = textOf(source);
  const vertices: number[][] = [];
  const faces: { corners: number[]; area: number; line: number }[] = [];
  let area: number = AREA.pavement;
  let carried = ''; // A line that ends in a backslash goes on in the next.
  for (const [index, row] of text.split(/\r\n?|\n/).entries()) {
    const content = carried + row.replace(/#.*/, '').trim();
    const line = index + 1;
    carried = content.endsWith('\\') ? `${content.slice(0, -1)} ` : '';
    const [tag, ...words] = carried ? [''] : content.split(/\s+/);
    if (tag === 'v') {
      const stray = [0, 1, 2]
        .map((i) => words[i] ?? '')
        .find((word) => !NUMBER.test(word) || !Number.isFinite(Number(word)));
      if (stray !== undefined)
        throw fault(
          line,
          `a vertex needs three numbers with decimal points, and "${stray.slice(0, MAX_QUOTED)}" is none.`,
        );
      vertices.push(words.slice(0, 3).map(Number));
    } else if (tag === 'f') {
      if (words.length < 3) throw fault(line, 'a face needs three corners.');
      const corners = words
        .map((word) => Number(word.split('/')[0]))
        .map((number) => (number < 0 ? vertices.length + number : number - 1));
      faces.push({ corners, area, line });
    } else if (tag === 'usemtl') {
      const name = words
        .join(' ')
        .toLowerCase()
        .replace(/\.\d+$/, '');
      area = hasOwn(AREA_OF_GROUND, name) ? AREA_OF_GROUND[name as keyof typeof AREA_OF_GROUND] : AREA.pavement;
    }
  }
  if (!faces.length) throw new LanewayError('invalid-obj', 'This is no OBJ file, or it has no faces.');
  const { isMirrored, ...placed } = inMap(text, vertices, optionsOf(options));
  const indices: number[] = [];
  const areas: number[] = [];
  for (const { corners, area: own, line } of faces) {
    if (!corners.every((corner) => vertices[corner]))
      throw fault(line, `a face names a vertex that is not among the ${vertices.length}.`);
    const places = corners.length === 3 ? [0, 1, 2] : triangulate(corners.map((corner) => vertices[corner]));
    for (const at of isMirrored ? reversed(places) : places) if (indices.push(corners[at]) % 3 === 0) areas.push(own);
  }
  return { ...placed, indices: Uint32Array.from(indices), areas: Uint8Array.from(areas) };
}
