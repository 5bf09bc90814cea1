// Reads the ellipsoid, the prime meridian and the datum of WKT.
import { datumsNamed, datumWithCode, plainName } from './datums.ts';
import { areAlike, type System, Unusable } from './system.ts';
import { childOf, childrenOf, inDegrees, nameOf, numberAt, requiredChild, unitOf, type WktNode } from './wkt-tree.ts';

const SHIFT_PARAMETERS = [
  ...['x', 'y', 'z'].map((axis) => `${axis}axistranslation`),
  ...['x', 'y', 'z'].map((axis) => `${axis}axisrotation`),
  'scaledifference',
];

/** A BOUNDCRS has fixed units: metres, arc seconds, and a ratio for the scale. */
function readBoundShift(bound: WktNode): number[] {
  const target = requiredChild(bound, 'TARGETCRS').children.map(nameOf).join('');
  const transformation = requiredChild(bound, 'ABRIDGEDTRANSFORMATION');
  const method = nameOf(requiredChild(transformation, 'METHOD'));
  if (
    !/^wgs(19)?84$/.test(plainName(target)) ||
    !/^(geocentrictr|positionvector|coordinateframe)/.test(plainName(method))
  )
    throw new Unusable(`The transformation "${method}" to "${target}" is not supported.`);
  const values = SHIFT_PARAMETERS.map(() => 0);
  for (const parameter of childrenOf(transformation, 'PARAMETER')) {
    const index = SHIFT_PARAMETERS.indexOf(plainName(nameOf(parameter)));
    if (index < 0 || unitOf(parameter))
      throw new Unusable(`The transformation's parameter "${nameOf(parameter)}" is not supported as it is written.`);
    const value = numberAt(parameter, 1);
    if (index === 6) values[index] = (value - 1) * 1e6;
    else values[index] = index >= 3 && /frame/i.test(method) ? -value : value;
  }
  return values;
}

function readShift(datum: WktNode): number[] | undefined {
  const node = childOf(datum, 'TOWGS84');
  if (node && ![3, 7].includes(node.values.length)) throw new Unusable('TOWGS84 needs three or seven numbers.');
  return node?.values.map((_, index) => numberAt(node, index));
}

/** `base` is the geographic system, and `bound` is the BOUNDCRS around the projected one. */
export function readWktDatum(
  base: WktNode,
  bound: WktNode | undefined,
  warnings: string[],
): Pick<System, 'ellipsoid' | 'meridian' | 'datum' | 'shift'> {
  const node = requiredChild(base, 'DATUM', 'GEODETICDATUM', 'TRF', 'ENSEMBLE');
  const shape = requiredChild(node, 'SPHEROID', 'ELLIPSOID');
  const ellipsoid = { a: numberAt(shape, 1) * (unitOf(shape) ?? 1), rf: numberAt(shape, 2) };
  const prime = childOf(base, 'PRIMEM', 'PRIMEMERIDIAN');
  // GDAL and Esri write the meridian in degrees, whatever the system's unit. Only Paris is also found in grads.
  const primeUnit = unitOf(prime) ?? (base.keyword === 'GEOGCS' ? undefined : unitOf(base));
  let meridian = prime ? inDegrees(numberAt(prime, 1), primeUnit) : 0;
  if (Math.abs(meridian - 2.596_921_3) < 1e-6) meridian *= 0.9;

  const grid = childrenOf(node, 'EXTENSION').find((extension) => nameOf(extension) === 'PROJ4_GRIDS');
  if (grid) warnings.push(`The grid ${grid.values[1]} is not available, and is ignored.`);
  const shift = bound ? readBoundShift(bound) : readShift(node);
  if (shift) return { ellipsoid, meridian, shift };

  const id = childrenOf(base, 'AUTHORITY', 'ID').find((each) => nameOf(each).toUpperCase() === 'EPSG');
  const datum = [datumWithCode(Number(id?.values[1])), ...datumsNamed(nameOf(node))].find(
    (known) => known && areAlike(known.ellipsoid, ellipsoid, 0.1),
  );
  if (!datum) {
    warnings.push(
      `The datum "${nameOf(node)}" on "${nameOf(shape)}" is not known, and has no TOWGS84. Nothing is shifted to WGS84, so places may be hundreds of metres off.`,
    );
  }
  return { ellipsoid, meridian, datum };
}
