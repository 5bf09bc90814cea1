// Writes the geometry of a GeoJSON feature. It goes shape by shape, since one feature may have millions.
import type { Pieces } from '../core/pieces.ts';
import type { Georeference } from '../geo/index.ts';
import type { Plan } from '../surfaces/plans.ts';
import { cutLine, cutPolygon, type Path, wrapped } from './antimeridian.ts';

export type Shape = Omit<Plan, 'key'>;
/** These are `count` shapes of one kind, which need not exist until they are written. */
export type Shapes = { kind: Shape['kind']; count: number; at: (index: number) => Shape };

const TYPES = { point: 'Point', line: 'LineString', area: 'Polygon' };

/** Degrees are rounded to nine decimals, which is a tenth of a millimetre, and heights to millimetres. */
const PER_DEGREE = 1e9;
const PER_METRE = 1e3;
const rounded = (value: number, steps: number): number => Math.round(value * steps) / steps;

function pathOnGlobe(globe: Georeference, points: Float64Array, isRing: boolean): Path {
  const path = new Float64Array(points.length + (isRing ? 3 : 0));
  for (let i = 0; i < points.length; i += 3) {
    const { lon, lat, alt = 0 } = globe.toLonLat({ x: points[i], y: points[i + 1], z: points[i + 2] });
    path[i] = rounded(wrapped(lon), PER_DEGREE);
    path[i + 1] = rounded(lat, PER_DEGREE);
    path[i + 2] = alt;
  }
  return isRing ? path.copyWithin(points.length, 0, 3) : path;
}

/** Gives a shape's pieces, each as a list of paths. Only a polygon with holes has more than one path. */
function piecesOf(globe: Georeference, { kind, points, holes = [] }: Shape): Path[][] {
  if (kind === 'area') return cutPolygon([points, ...holes].map((ring) => pathOnGlobe(globe, ring, true)));
  const path = pathOnGlobe(globe, points, false);
  return kind === 'line' ? cutLine(path).map((piece) => [piece]) : [[path]];
}

function writePiece(out: Pieces, kind: Shape['kind'], paths: Path[]): void {
  if (kind === 'area') out.text('[');
  for (const [index, path] of paths.entries()) {
    if (kind !== 'point') out.text(index ? ',[' : '[');
    for (let i = 0; i < path.length; i += 3)
      out.text(`${i ? ',' : ''}[${path[i]},${rounded(path[i + 1], PER_DEGREE)},${rounded(path[i + 2], PER_METRE)}]`);
    if (kind !== 'point') out.text(']');
  }
  if (kind === 'area') out.text(']');
}

function writeOfOneKind(out: Pieces, globe: Georeference, { kind, count, at }: Shapes): void {
  const first = piecesOf(globe, at(0));
  const isMulti = count > 1 || first.length > 1;
  out.text(`{"type":"${isMulti ? 'Multi' : ''}${TYPES[kind]}","coordinates":${isMulti ? '[' : ''}`);
  for (let index = 0; index < count; index++) {
    for (const [number, piece] of (index ? piecesOf(globe, at(index)) : first).entries()) {
      if (index || number) out.text(',');
      writePiece(out, kind, piece);
    }
  }
  out.text(isMulti ? ']}' : '}');
}

const listed = (shapes: Shape[]): Shapes => ({ kind: shapes[0].kind, count: shapes.length, at: (i) => shapes[i] });

/** There must be at least one shape. Shapes of several kinds become a GeometryCollection. */
export function writeGeometry(out: Pieces, globe: Georeference, shapes: Shape[] | Shapes): void {
  if (!Array.isArray(shapes)) return writeOfOneKind(out, globe, shapes);
  if (shapes.every(({ kind }) => kind === shapes[0].kind)) return writeOfOneKind(out, globe, listed(shapes));
  out.text('{"type":"GeometryCollection","geometries":[');
  for (const [index, shape] of shapes.entries()) {
    if (index) out.text(',');
    writeOfOneKind(out, globe, listed([shape]));
  }
  out.text(']}');
}
