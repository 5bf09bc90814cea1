// The artwork of paint on the road. It stands apart from the signs', since every mesh format needs it.
import { arrowOutlines } from '../core/arrows.ts';
import type { Face } from '../core/engine.ts';
import { type Art, filled, inked, pointsOf } from './art.ts';
import { writeStretched } from './font.ts';

export const isPaint = ({ kind }: Face): boolean =>
  ['stopLine', 'waitingLine', 'crosswalk', 'arrow', 'word'].includes(kind);

/** Gives convex polygons in the square from -50 to 50. Lines and crosswalks are meshes, and have none. */
export function paintArt({ kind, label }: Face): Art {
  if (kind === 'arrow') return filled('white', ...arrowOutlines(label).map((outline) => pointsOf(outline.flat())));
  return kind === 'word' ? inked(writeStretched(label), 'white') : [];
}
