// node scripts/epsg.mjs: rewrites web/geo/epsg-tables.ts from PROJ's copy of the EPSG dataset.
// It needs Debian's proj-bin and sqlite3. The result is committed, so the build needs neither.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.mjs';

/** The projected systems on these datums, named by their geographic systems, get their codes built in. */
const WITH_CODES = [
  [4326, 4258, 4230], // The world and Europe
  [4314, 4178, 4745, 4746], // Germany
  [4149, 4150, 4801], // Switzerland
  [4619, 4124, 4308], // Sweden
  [4277, 4299, 4300, 4173], // Britain and Ireland
  [6668, 4612, 4301], // Japan
  [4737, 4162, 4166], // Korea
  [4269, 4152, 4759, 6318, 4267, 4617], // The USA and Canada
  [4490, 3824, 4611, 4757], // China, Taiwan, Hong Kong and Singapore
  [4283, 7844, 4167, 4674], // Australia, New Zealand and South America
  [4171, 4275, 4807, 4289, 4313, 4181, 4312, 4805, 4265, 6706, 4237, 4156, 9702, 4121, 4141], // More of Europe; Israel
].flat();

/** No projected system rests on these, but Esri names them for the grids of Oslo and Paris. */
const NAMED_BY_ESRI = [4273, 4275];

/** These are PROJ's words for EPSG's methods. Systems with others are left out. @type {Record<number, string>} */
const METHODS = {
  1024: 'merc nadgrids=@null R=6378137',
  1041: 'krovak',
  9801: 'lcc',
  9802: 'lcc',
  9804: 'merc',
  9806: 'cass',
  9807: 'tmerc',
  9809: 'sterea',
  9812: 'omerc no_uoff',
  9815: 'omerc',
  9820: 'laea',
  9822: 'aea',
};
/** @type {Record<string, number[]>} */
const PARAMETERS = {
  lat_0: [8801, 8811, 8821],
  lon_0: [8802, 8822, 8833],
  lat_1: [8823],
  lat_2: [8824],
  lonc: [8812],
  alpha: [8813],
  gamma: [8814],
  k: [8805, 8815, 8819],
  x_0: [8806, 8816, 8826],
  y_0: [8807, 8817, 8827],
};
/** @type {Record<number, string>} */
const UNITS = { 9001: '', 9002: ' units=ft', 9003: ' units=us-ft' };
/** An angle in this unit is written as DDD.MMSSsss. */
const SEXAGESIMAL = 9110;
/** EPSG puts this system within a metre of WGS84. */
const ETRS89 = 4258;

/** @type {(sql: string) => Record<string, any>[]} */
const query = (sql) =>
  JSON.parse(execFileSync('sqlite3', ['-json', '/usr/share/proj/proj.db', sql], { encoding: 'utf8', maxBuffer: 1e8 }));
/** @type {(value: number, digits: number) => number} */
const rounded = (value, digits) => Number(value.toFixed(digits));

const units = Object.fromEntries(
  query(`select * from unit_of_measure where auth_name = 'EPSG'`).map((row) => [row.code, row]),
);

/** Gives degrees, metres or a ratio, to a tenth of a millimetre on the ground. @type {(value: number, unit: number) => number} */
function measure(value, unit) {
  if (unit === SEXAGESIMAL) {
    const [, degrees, minutes, seconds] = (/(\d+)\.(\d\d)(\d+)/.exec(value.toFixed(10)) ?? []).map(Number);
    return rounded(Math.sign(value) * (degrees + minutes / 60 + seconds / 3600e6), 9);
  }
  const { type, conv_factor: factor } = units[unit];
  if (type === 'angle') return rounded((value * factor * 180) / Math.PI, 9);
  return rounded(value * factor, type === 'length' ? 4 : 12);
}

/** @type {(row: Record<string, any>) => string} */
function projectionOf(row) {
  /** @type {Record<string, number>} */
  const values = {};
  for (let index = 1; index <= 7; index++) {
    const name = Object.keys(PARAMETERS).find((key) => PARAMETERS[key].includes(row[`param${index}_code`]));
    if (name) values[name] = measure(row[`param${index}_value`], row[`param${index}_uom_code`]);
  }
  if (row.method_code === 9801) values.lat_1 = values.lat_0;
  const words = Object.entries(values)
    .filter(([name, value]) => (name === 'k' ? value !== 1 : value !== 0 || /lat_[12]|gamma/.test(name)))
    .map(([name, value]) => `${name}=${value}`);
  let text = [METHODS[row.method_code], ...words].join(' ');
  // PROJ writes these as UTM, which decides what a further parameter can change.
  const [, meridian, south] = /^tmerc lon_0=(-?\d+) k=0.9996 x_0=500000( y_0=10000000)?$/.exec(text) ?? [];
  if ((Number(meridian) + 183) % 6 === 0) text = `utm zone=${(Number(meridian) + 183) / 6}${south ? ' south' : ''}`;
  return text + (UNITS[row.unit] ?? ` to_meter=${units[row.unit].conv_factor}`);
}

/** Gives the +towgs84 values of a pipeline's step. @type {(step: string) => number[]} */
function helmertOf(step) {
  /** @type {(name: string) => number} */
  const read = (name) => Number(new RegExp(`\\+${name}=(\\S+)`).exec(step)?.[1] ?? 0);
  const seconds = ['rx', 'ry', 'rz'].map((name) => (step.includes('coordinate_frame') ? -read(name) : read(name)));
  // Molodensky-Badekas turns and scales about a pivot, which amounts to another translation.
  const [rx, ry, rz] = seconds.map((angle) => (angle * Math.PI) / 648_000);
  const [px, py, pz] = ['px', 'py', 'pz'].map(read);
  const turned = [px - rz * py + ry * pz, rz * px + py - rx * pz, -ry * px + rx * py + pz];
  const moves = ['x', 'y', 'z'].map(
    (name, axis) => read(name) + read(`p${name}`) - (1 + read('s') / 1e6) * turned[axis],
  );
  return [...moves, ...seconds, read('s')].map((value, index) =>
    rounded(step.includes('+inv') ? -value : value, index < 3 ? 3 : 5),
  );
}

/**
 * Lists the shifts that need no grid, with the one that PROJ prefers first. The target is WGS84, or ETRS89 in its place.
 * @type {(datum: Record<string, any>, target: number) => string[]}
 */
function shiftsOf({ code, longitude }, target) {
  const flags = `-t EPSG:${target} -o PROJ,WKT2_2019 --single-line --spatial-test intersects --hide-ballpark`.split(
    ' ',
  );
  const listed = execFileSync('projinfo', ['-s', `EPSG:${code}`, ...flags], { encoding: 'utf8', maxBuffer: 1e8 });
  const shifts = listed.split(/Operation No\. \d+:/).flatMap((operation) => {
    const pipeline = /^\+proj=.*/m.exec(operation)?.[0];
    const steps = (pipeline ?? '')
      .split('+step')
      .filter((step) => !/proj=(pipeline|axisswap|unitconvert|push|pop|cart|longlat|noop)/.test(step));
    const area = [...operation.matchAll(/BBOX\[(.*?)\]/g)].at(-1)?.[1].split(',').map(Number);
    if (
      !pipeline ||
      !area ||
      steps.length > 1 ||
      steps.some((step) => !/helmert|molobadekas/.test(step) || /epoch/.test(step))
    )
      return [];
    // A few shifts also turn about the pole, which +towgs84 cannot say.
    if (!longitude && pipeline.includes('+pm=')) return [];
    const isOffshore = / m, (?!.*onshore).*- offshore/.test(operation);
    const values = helmertOf(steps[0] ?? '');
    const accuracy = Number(/, ([\d.]+) m, /.exec(operation)?.[1] ?? 999) + (target === ETRS89 ? 1 : 0);
    return [{ area, accuracy, isOffshore, values: values.join(',').replace(/(^0)?(,0)*$/, '') }];
  });
  /** @type {(inner: number[], outer: number[]) => boolean} */
  const isInside = (inner, outer) =>
    outer[1] <= outer[3] &&
    inner[1] <= inner[3] &&
    inner.every((edge, side) => (side < 2 ? edge >= outer[side] : edge <= outer[side]));
  return shifts
    .toSorted((one, other) => Number(one.isOffshore) - Number(other.isOffshore) || one.accuracy - other.accuracy)
    .filter(({ area }, index, all) => !all.slice(0, index).some((better) => isInside(area, better.area)))
    .map(({ area, accuracy, values }) => `${area.join(',')} ${accuracy} ${values}`.trim());
}

/** The same as `plainName` in web/geo/datums.ts. @type {(name: string) => string} */
const plainName = (name) => name.toLowerCase().replaceAll(/^d_|ensemble$|[^a-z\d+]/g, '');

const datums = query(`
  select g.code, g.name, d.name datum, e.semi_major_axis a, e.inv_flattening rf, e.semi_minor_axis b, e.uom_code unit,
    m.longitude, m.uom_code angle, (select group_concat(alt_name, '|') from alias_name where source = 'ESRI'
      and table_name = 'geodetic_datum' and auth_name = 'EPSG' and code = d.code) aliases
  from geodetic_crs g join geodetic_datum d on (d.auth_name, d.code) = (g.datum_auth_name, g.datum_code)
    join ellipsoid e on (e.auth_name, e.code) = (d.ellipsoid_auth_name, d.ellipsoid_code)
    join prime_meridian m on (m.auth_name, m.code) = (d.prime_meridian_auth_name, d.prime_meridian_code)
  where g.auth_name = 'EPSG' and g.type = 'geographic 2D' and not g.deprecated and g.code in
    (select geodetic_crs_code from projected_crs where auth_name = 'EPSG' union values (${NAMED_BY_ESRI.join('), (')})) order by g.code`).flatMap(
  (row) => {
    const shifts = row.code === 4326 ? ['-90,-180,90,180 0'] : shiftsOf(row, 4326);
    if (!shifts.length) shifts.push(...shiftsOf(row, ETRS89));
    if (!shifts.length && !WITH_CODES.includes(row.code)) return [];
    const names = new Set([row.datum, ...(row.aliases?.split('|') ?? [])].map(plainName));
    names.delete(plainName(row.name));
    const shape = [measure(row.a, row.unit), rounded(row.rf ?? row.a / (row.a - row.b), 9)];
    const meridian = measure(row.longitude, row.angle) || '';
    return [[row.code, row.name, [...names].join(' '), shape.join(' '), meridian, ...shifts].join('|')];
  },
);

/** @type {string[]} */
const projections = [];
/** @type {number[][]} */
const runs = [];
for (const row of query(`
  select c.*, p.code system, p.geodetic_crs_code datum, min(x.uom_code) unit
  from projected_crs p join conversion c on (c.auth_name, c.code) = (p.conversion_auth_name, p.conversion_code)
    join axis x on (x.coordinate_system_auth_name, x.coordinate_system_code) = ('EPSG', p.coordinate_system_code)
  where p.auth_name = 'EPSG' and p.geodetic_crs_code in (${WITH_CODES.join(',')})
    and c.method_code in (${Object.keys(METHODS).join(',')})
  group by p.code having sum(x.orientation in ('east', 'north')) = 2 order by p.code`)) {
  const text = projectionOf(row);
  if (!projections.includes(text)) projections.push(text);
  const projection = projections.indexOf(text);
  const last = runs.at(-1);
  if (last && last[0] + last[1] === row.system && last[2] === row.datum && last[3] + last[1] === projection) last[1]++;
  else runs.push([row.system, 1, row.datum, projection]);
}

const [{ value: version }] = query(`select value from metadata where key = 'EPSG.VERSION'`);
writeFileSync(
  join(root, 'web/geo/epsg-tables.ts'),
  `// Written by scripts/epsg.mjs from the EPSG dataset ${version}, which IOGP owns. Do not edit it.

/**
 * Each line holds a geographic system's code, its name, its datum's plain names, the ellipsoid's a and 1/f, the prime
 * meridian, and its shifts. A shift holds its area (south, west, north, east), its accuracy in metres, and +towgs84.
 */
export const DATUMS: string = \`${datums.join('\n')}\`;

/** Each line is a PROJ string without its datum, its plus signs and the leading "proj=". */
export const PROJECTIONS: string = \`${projections.join('\n')}\`;

/** Each line is a run of codes whose projections follow each other: first code, count, datum, and first projection. */
export const CODES: string = \`${runs.map((run) => run.join(' ')).join('\n')}\`;
`,
);
