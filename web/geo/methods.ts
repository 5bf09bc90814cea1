// The projections in which proj4 has been compared with PROJ, and what it must be told to agree.
// proj4 falls back on defaults for much that it does not know, which would give a wrong place without a word.
import { areAlike, type System, Unusable } from './system.ts';

const ORIGIN = ['lat_0', 'lon_0', 'x_0', 'y_0'];

/** These are the parameters that PROJ reads for each projection. */
export const METHODS: ReadonlyMap<string, string[]> = new Map([
  ['tmerc', [...ORIGIN, 'k', 'approx']],
  ['etmerc', [...ORIGIN, 'k']],
  ['utm', ['zone', 'south', 'approx']],
  ['merc', ['lon_0', 'x_0', 'y_0', 'k', 'lat_ts']],
  ['lcc', [...ORIGIN, 'k', 'lat_1', 'lat_2']],
  ['aea', [...ORIGIN, 'lat_1', 'lat_2']],
  ['laea', ORIGIN],
  ['stere', [...ORIGIN, 'k', 'lat_ts']],
  ['sterea', [...ORIGIN, 'k']],
  ['somerc', [...ORIGIN, 'k']],
  ['omerc', ['lat_0', 'lonc', 'x_0', 'y_0', 'k', 'alpha', 'gamma', 'no_uoff']],
  ['krovak', [...ORIGIN, 'k', 'alpha']],
  ['aeqd', ORIGIN],
  ['ortho', ORIGIN],
  ['cass', ORIGIN],
  ['poly', ORIGIN],
]);

export const FLAGS: string[] = ['south', 'approx', 'no_uoff'];

/** proj4 takes a latitude of 0 for one that is absent. This one is a micrometre away. */
const NEARLY_ZERO = 1e-11;
/** Some of proj4's projections fail on a sphere, so this inverse flattening squeezes it by a few micrometres. */
const NEARLY_ROUND = 1e12;
/** Krovak's projection has been compared only with the values of the Czech and Slovak grid. */
const KROVAK = { lat_0: 49.5, alpha: 30.288_139_75, k: 0.9999, x_0: 0, y_0: 0 };
const BESSEL = { a: 6_377_397.155, rf: 299.152_812_8 };

function checkRanges({ projection, parameters, ellipsoid: { a, rf }, unit }: System): void {
  for (const [name, value] of parameters) {
    if (!Number.isFinite(value) || (name.startsWith('lat_') && Math.abs(value) > 90) || (name === 'k' && value <= 0))
      throw new Unusable(`+${name}=${value} is not a usable number.`);
  }
  if (!(a > 6.3e6 && a < 6.45e6 && (rf === 0 || rf > 150)))
    throw new Unusable(`The ellipsoid +a=${a} +rf=${rf} is not the Earth's.`);
  if (!unit || !Number.isFinite(unit)) throw new Unusable(`+to_meter=${unit} is not a usable number.`);
  const zone = parameters.get('zone') ?? 0;
  if (projection === 'utm' && !(Number.isInteger(zone) && zone >= 1 && zone <= 60))
    throw new Unusable('+proj=utm needs a +zone from 1 to 60.');
}

type Values = Map<string, number>;

function completeCone(projection: string, values: Values): void {
  const first = values.get('lat_1') ?? 0;
  const isTangent = projection === 'lcc' && !values.has('lat_2');
  // PROJ's own programs disagree about what a lone parallel means.
  if (isTangent && values.get('lat_0') !== first)
    throw new Unusable('+proj=lcc needs a +lat_2, or else a +lat_0 that equals +lat_1.');
  const second = values.get('lat_2') ?? (isTangent ? first : 0);
  if (Math.abs(first + second) < 1e-8)
    throw new Unusable(`+proj=${projection} needs a +lat_1 and a +lat_2 that are not opposite.`);
  values.set('lat_1', first || NEARLY_ZERO).set('lat_2', second || NEARLY_ZERO);
}

/** Gives the projection to use, since WKT spells the Swiss and Hungarian ones as oblique Mercator. */
function completeOblique(values: Values): string {
  const alpha = values.get('alpha');
  if (alpha === undefined) throw new Unusable('+proj=omerc is supported only with +lonc and +alpha.');
  if (!values.has('gamma')) values.set('gamma', alpha);
  if (Math.abs(alpha - 90) > 1e-4) return 'omerc';
  if (Math.abs((values.get('gamma') ?? 0) - 90) > 1e-4 || values.has('no_uoff'))
    throw new Unusable('+proj=omerc with +alpha=90 is supported only with +gamma=90, and without +no_uoff.');
  values.set('lon_0', values.get('lonc') ?? 0);
  return 'somerc';
}

function checkKrovak(values: Values): void {
  for (const [name, value] of Object.entries(KROVAK)) {
    if (Math.abs((values.get(name) ?? (name === 'alpha' ? value : 0)) - value) > 1e-6)
      throw new Unusable(`+proj=krovak is supported only with +${name}=${value}.`);
  }
  if (!values.get('lon_0')) throw new Unusable('+proj=krovak needs a +lon_0.');
}

function checkTrueScale(projection: string, values: Values): void {
  const [latitude, origin = 0] = [values.get('lat_ts'), values.get('lat_0')];
  if (latitude === undefined || (projection === 'stere' && Math.abs(origin) < 90)) return;
  if (values.get('k') !== 1 && Math.abs(latitude) < 90)
    throw new Unusable(`+lat_ts=${latitude} and +k=${values.get('k')} both set the scale.`);
  if (projection === 'stere' && latitude * origin <= 0)
    throw new Unusable(`+lat_ts=${latitude} is not on the side of the pole +lat_0=${origin}.`);
}

/** Writes the projection and its ellipsoid for proj4, in metres and with no datum. */
export function writeProjection(system: System): string {
  checkRanges(system);
  let { projection } = system;
  const values: Values = new Map([['k', 1], ...system.parameters]);
  const { a, rf } = system.ellipsoid;
  if (projection === 'lcc' || projection === 'aea') completeCone(projection, values);
  if (projection === 'omerc') projection = completeOblique(values);
  if (projection === 'krovak') checkKrovak(values);
  if (projection === 'krovak' && !areAlike(system.ellipsoid, BESSEL))
    throw new Unusable('+proj=krovak is supported only with +ellps=bessel.');
  if (projection === 'utm' && !rf) throw new Unusable('+proj=utm needs an ellipsoid, not a sphere.');
  checkTrueScale(projection, values);
  const isRound = !rf && !['tmerc', 'etmerc', 'somerc', 'stere'].includes(projection);
  const words = [...values].map(([name, value]) => (FLAGS.includes(name) ? `+${name}` : `+${name}=${value}`));
  return [`+proj=${projection}`, ...words, `+a=${a}`, isRound ? `+b=${a}` : `+rf=${rf || NEARLY_ROUND}`].join(' ');
}
