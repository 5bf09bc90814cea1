// Reads WKT as GDAL, Esri and ISO 19162 write it. A method or parameter that is not in these tables is refused.
import { plainName } from './datums.ts';
import { METHODS } from './methods.ts';
import { readProjString } from './proj-string.ts';
import { NOT_PROJECTED, type System, Unusable } from './system.ts';
import { readWktDatum } from './wkt-datum.ts';
import {
  childOf,
  childrenOf,
  inDegrees,
  nameOf,
  numberAt,
  parseWkt,
  requiredChild,
  unitOf,
  type WktNode,
} from './wkt-tree.ts';

/** These tables map PROJ's names to the plain names in WKT. */
const METHOD_NAMES = {
  tmerc: /^(transversemercator(southorientated)?|gausskruger)$/,
  merc: /^(mercator([12]sp|variant[ab]|auxiliarysphere)?|popularvisualisationpseudomercator)$/,
  lcc: /^lambert(conformalconic|conicconformal)([12]sp)?$/,
  aea: /^albers((conic)?equalarea)?$/,
  laea: /^lambertazimuthalequalarea$/,
  stere: /^(stereographic|polarstereographic(variant[ab])?|stereographic(north|south)pole)$/,
  sterea: /^(oblique|double)stereographic$/,
  omerc:
    /^(hotineobliquemercator(variant[ab]|azimuth(center|naturalorigin))?|rectifiedskeworthomorphic(center|naturalorigin))$/,
  krovak: /^krovak(northorientated)?$/,
  aeqd: /^(modified)?azimuthalequidistant$/,
  ortho: /^orthographic$/,
  cass: /^cassini(soldner)?$/,
  poly: /^(american)?polyconic$/,
};
const PARAMETER_NAMES = {
  lat_0: /^latitudeof((natural|false)?origin|(projection)?cent(er|re))$/,
  lon_0: /^(centralmeridian|longitudeof((natural|false)?origin|(projection)?cent(er|re)))$/,
  lat_1: /^(standardparallel1|latitudeof(1st)?standardparallel)$/,
  lat_2: /^(standardparallel2|latitudeof2ndstandardparallel)$/,
  k: /^scalefactor(atnaturalorigin|oninitialline|atprojectioncentre|onpseudostandardparallel)?$/,
  x_0: /^(falseeasting|eastingat(falseorigin|projectioncentre))$/,
  y_0: /^(falsenorthing|northingat(falseorigin|projectioncentre))$/,
  alpha: /^(azimuth(ofinitialline|atprojectioncentre)?|colatitudeofconeaxis)$/,
  gamma: /^(rectifiedgridangle|anglefromrectifiedtoskewgrid|xyplanerotation)$/,
  auxiliary: /^auxiliaryspheretype$/,
  pseudo: /^(pseudostandardparallel1|latitudeofpseudostandardparallel)$/,
};
/** A projection that has no use for one of these can still be used if it has this value. */
const NEUTRAL: Record<string, number | undefined> = { lat_0: 0, k: 1, auxiliary: 0, pseudo: 78.5 };

const PROJECTED = ['PROJCS', 'PROJCRS', 'PROJECTEDCRS'];
const VERTICAL = ['VERT_CS', 'VERTCS', 'VERTCRS', 'VERTICALCRS'];
const WRAPPERS = ['COMPD_CS', 'COMPOUNDCRS', 'BOUNDCRS', 'SOURCECRS'];

function keyFor(table: Record<string, RegExp>, node: WktNode): string {
  const key = Object.keys(table).find((each) => table[each].test(plainName(nameOf(node))));
  if (!key) throw new Unusable(`The WKT's ${node.keyword} "${nameOf(node)}" is not supported.`);
  return key;
}

/** A map's x points east and its y north, in whichever order a system lists them. Gives -1 for west and south. */
function signOfAxes(axes: WktNode[], isPolar: boolean): number {
  const directions = axes
    .slice(0, 2)
    .map(({ values }) => values[1]?.toLowerCase())
    .join(' and ');
  if (/^(|east and north|north and east)$/.test(directions)) return 1;
  if (isPolar && /^(north and north|south and south)$/.test(directions)) return 1;
  if (directions === 'west and south') return -1;
  throw new Unusable(`Axes that point ${directions} are not supported.`);
}

/** WKT1 gives lengths in the projected system's unit, and angles in the geographic system's. */
function readParameters(nodes: WktNode[], projection: string, metres: number, radians?: number): Map<string, number> {
  const parameters = new Map<string, number>();
  for (const node of nodes) {
    let name = keyFor(PARAMETER_NAMES, node);
    if (name === 'lon_0' && projection === 'omerc') name = 'lonc';
    if (name === 'lat_1' && (projection === 'merc' || projection === 'stere')) name = 'lat_ts';
    let value = numberAt(node, 1);
    if (name === 'x_0' || name === 'y_0') value *= unitOf(node) ?? metres;
    else value = name === 'k' ? value * (unitOf(node) ?? 1) : inDegrees(value, unitOf(node) ?? radians);
    if ((parameters.get(name) ?? value) !== value) throw new Unusable(`The WKT gives "${nameOf(node)}" twice.`);
    if (METHODS.get(projection)?.includes(name)) parameters.set(name, value);
    else if (NEUTRAL[name] !== value)
      throw new Unusable(`The WKT's PARAMETER "${nameOf(node)}" is not supported with this projection.`);
  }
  return parameters;
}

/** Adds what the plain names of the method and of the system imply. */
function applyNames(system: System, method: string, name: string): void {
  const { projection, parameters } = system;
  if (projection === 'lcc' && !parameters.has('lat_1')) parameters.set('lat_1', parameters.get('lat_0') ?? 0);
  if (projection === 'lcc' && !parameters.has('lat_0') && parameters.has('lat_2')) parameters.set('lat_0', 0);
  if (projection === 'omerc' && !/(variantb|center)$/.test(method)) parameters.set('no_uoff', 1);
  if (/polar|pole/.test(method)) {
    const latitude = parameters.get('lat_ts') ?? parameters.get('lat_0') ?? 90;
    parameters.set('lat_0', latitude < 0 ? -90 : 90);
    if (Math.abs(latitude) < 90) parameters.set('lat_ts', latitude);
  }
  // Older WKT has only the system's name to tell Web Mercator from the true one.
  if (/auxiliarysphere|pseudomercator/.test(method) || (projection === 'merc' && /(pseudo|web)mercator$/.test(name))) {
    system.ellipsoid = { a: system.ellipsoid.a, rf: 0 };
    system.datum = system.shift = undefined;
  }
  if (method.endsWith('southorientated')) {
    if (parameters.get('x_0') || parameters.get('y_0'))
      throw new Unusable('A south-orientated projection is not supported with a false origin.');
    system.unit = -Math.abs(system.unit);
  }
}

function readProjected(node: WktNode, bound: WktNode | undefined, warnings: string[]): System {
  const base = requiredChild(node, 'GEOGCS', 'BASEGEOGCRS', 'BASEGEODCRS');
  const conversion = childOf(node, 'CONVERSION') ?? node;
  const method = requiredChild(conversion, 'PROJECTION', 'METHOD');
  const projection = keyFor(METHOD_NAMES, method);
  const axes = childrenOf(node, 'AXIS');
  const metres = unitOf(axes[0]) ?? unitOf(node);
  if (!metres || (unitOf(axes[1]) ?? metres) !== metres)
    throw new Unusable(`The WKT's ${node.keyword} does not give one UNIT for x and y.`);
  const system: System = {
    projection,
    parameters: readParameters(childrenOf(conversion, 'PARAMETER'), projection, metres, unitOf(base)),
    unit: metres * signOfAxes(axes, projection === 'stere' || projection === 'laea'),
    ...readWktDatum(base, bound, warnings),
  };
  if (plainName(nameOf(method)) === 'krovak' && !axes.length)
    throw new Unusable('The projection "Krovak" needs its axes, or else an EPSG code.');
  applyNames(system, plainName(nameOf(method)), plainName(nameOf(node)));
  return system;
}

/** Lists the systems inside compound and bound ones, each with the BOUNDCRS that it is the source of. */
function partsOf(nodes: WktNode[], bound?: WktNode): { node: WktNode; bound?: WktNode }[] {
  return nodes.flatMap((node) =>
    WRAPPERS.includes(node.keyword)
      ? partsOf(node.children, node.keyword === 'BOUNDCRS' ? node : bound)
      : [{ node, bound }],
  );
}

export function readWkt(text: string, warnings: string[]): System {
  const parts = partsOf(parseWkt(text));
  const projected = parts.find(({ node }) => PROJECTED.includes(node.keyword));
  if (!projected) throw new Unusable(`The WKT holds a ${parts[0]?.node.keyword ?? 'name alone'}. ${NOT_PROJECTED}`);
  for (const { node } of parts) {
    if (VERTICAL.includes(node.keyword))
      warnings.push(`The vertical datum "${nameOf(node)}" is ignored, so altitudes are the file's own heights.`);
  }
  // GDAL adds a PROJ string where WKT1 cannot say the whole truth, as for Web Mercator.
  const extension = childrenOf(projected.node, 'EXTENSION').find((node) => nameOf(node) === 'PROJ4')?.values[1];
  if (extension && /\+wktext|\+nadgrids=@null/.test(extension)) return readProjString(extension, warnings);
  if (extension) warnings.push(`The PROJ string in the WKT's EXTENSION is ignored: ${extension}`);
  return readProjected(projected.node, projected.bound, warnings);
}
