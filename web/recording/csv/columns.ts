// Finds the column of each quantity, by the title that the user or a layout names, or else by the usual ones.
import { type Column, isOtherQuantity, isUnit, type Quantity, readTitle, sizeOf } from '../../geo/trace-titles.ts';
import { DOUBTFUL, VEHICLE } from '../../geo/trace-vehicles.ts';
import { ambiguousRecording, invalidRecording } from '../faults.ts';
import type { RecordingColumn } from '../types.ts';

export type Field = RecordingColumn | 'name' | 'signals' | 'host';
/** An empty title says that the file has no such column. */
export type Titles = Partial<Record<Field, string>>;
export type Found = Partial<Record<Field, Column>>;

const axis = (name: string): RegExp[] => [
  new RegExp(`^${name}$`),
  new RegExp(`^(pos|position|location|world|map) ${name}$|^${name} (pos|position|coord|coordinate)$`),
  new RegExp(`^cent(er|re) ${name}$|^${name} cent(er|re)$`),
];
const velocity = (name: string): RegExp[] => [new RegExp(`^((v ?|(vel|velocity|speed) )${name}|${name} vel(ocity)?)$`)];
const size = (name: string): RegExp[] => [new RegExp(`^((bb|bbox|box|vehicle|object) )?${name}$`)];

/** Each field has its usual names, in falling order of trust. */
const USUAL: Record<Field, RegExp[]> = {
  time: [
    /^time$/,
    /^time ?stamp$/,
    /^t$/,
    /^((sim|simulation|elapsed|unix) time|时间|时间戳)$/,
    /^(date ?time|stamp|utc|epoch|secs?|seconds)$/,
  ],
  frame: [/^frame( (id|no|nr|number|index|idx))?$/, /^(step|time ?step|tick)$/],
  id: [/^(track|object|obj|actor|agent|entity|vehicle) ?id$/, VEHICLE, /^id$/, /^(idx|uid|uuid)$/, /^name$/, DOUBTFUL],
  name: [/^((entity|object|actor|vehicle) )?name$/],
  x: [...axis('x'), /^easting$/],
  y: [...axis('y'), /^northing$/],
  z: axis('z').slice(0, 2),
  heading: [/^heading$/, /^yaw$/, /^(psi|hdg|航向|航向角)$/, /^(bearing|course)$/, /^(theta|angle|orientation)$/],
  speed: [/^(speed|速度)$/, /^(velocity|spd|vel|v)$/],
  vx: velocity('x'),
  vy: velocity('y'),
  length: size('length'),
  width: size('width'),
  height: size('height'),
  kind: [/^kind$/, /^((agent|object|actor|vehicle) )(type|class|category)$/, /^class$/, /^category$/, /^(type|类型)$/],
  lights: [/^lights$/],
  signals: [/^signal changes$/],
  host: [/^is (host|ego)$/],
};
/** Each unit of speed has its spellings, and its size in m/s. */
const SPEED_UNITS: [RegExp, number][] = [
  [/(^| )(km ?(per )?hr?|km ?ph|kph)$/, 1 / 3.6],
  [/(^| )(mph|mi h)$/, 0.447_04],
  [/(^| )(ft ?s|fps)$/, 0.3048],
  [/(^| )(kn|kts?|knots?)$/, 1852 / 3600],
  [/(^| )cm s$/, 0.01],
  [/(^| )mm s$/, 0.001],
  [/(^| )(m ?s|mps|m (per s|sec))$/, 1],
];
const SPEEDS: readonly Field[] = ['speed', 'vx', 'vy'];

/** Gives a title without its unit, its case and its punctuation, as layouts are known by. */
export const keyOf = (title: string): string => title.toLowerCase().replaceAll(/[([][^)\]]*[)\]]|[^\p{L}\p{N}]/gu, '');

/** Gives the words and the unit of a speed's title as one text, such as `speed km h`. */
const speedTitleOf = ({ name, unit }: Column): string => `${name} ${unit.replace('/', ' ')}`.trim();

function nameOf(column: Column, field: Field): string {
  if (!SPEEDS.includes(field)) return isOtherQuantity(column) ? '' : column.name;
  const unit = SPEED_UNITS.find(([pattern]) => pattern.test(speedTitleOf(column)));
  return unit ? speedTitleOf(column).replace(unit[0], '') : column.name;
}

/** A unit in brackets after the wanted title replaces the file's own. */
export function columnTitled(columns: Column[], wanted: string): Column | undefined {
  const exact = columns.find(({ title }) => title === wanted.trim());
  if (exact) return exact;
  const column = columns.find(({ title }) => keyOf(title) && keyOf(title) === keyOf(wanted));
  const unit = /[([]([^)\]]*)[)\]]\s*$/.exec(wanted)?.[1];
  return column && unit ? { ...column, unit: readTitle(`(${unit})`, 0).unit } : column;
}

function usualColumns(columns: Column[], field: Field): Column[] {
  const names = columns.map((column) => nameOf(column, field));
  const pattern = USUAL[field].find((each) => names.some((name) => each.test(name)));
  return columns.filter((_, index) => pattern?.test(names[index]));
}

/** Tells whether these titles can be a recording's header. */
export function hasPlaces(columns: Column[], titles: Titles): boolean {
  return (['x', 'y'] as const).every((field) =>
    titles[field] ? columnTitled(columns, titles[field]) : usualColumns(columns, field).length,
  );
}

/** `agree` tells whether two columns hold the same in the first rows. */
export function findColumns(columns: Column[], titles: Titles, agree: (a: Column, b: Column) => boolean): Found {
  const found: Found = {};
  const fields = Object.keys(USUAL) as Field[];
  for (const field of fields) if (titles[field]) found[field] = columnTitled(columns, titles[field]);
  const named = new Set(Object.values(found).map((column) => column?.index));
  const free = columns.filter(({ index }) => !named.has(index));
  for (const field of fields.filter((each) => titles[each] === undefined)) {
    const [first, ...others] = usualColumns(free, field);
    // Clocks and ids may be written in several ways at once.
    const rival =
      !['time', 'frame', 'id', 'name', 'kind'].includes(field) && others.find((each) => !agree(first, each));
    if (rival)
      throw ambiguousRecording(
        `The columns "${first.title}" and "${rival.title}" both could be ${field}, and they differ. Keep one.`,
      );
    found[field] = first;
  }
  return found;
}

/** Gives the size of the column's unit in metres, degrees or seconds, or undefined if it names none. */
export function scaleOf({ title, unit }: Column, quantity: Quantity): number | undefined {
  const scale = sizeOf(unit, quantity);
  if (!scale && isUnit(unit))
    throw invalidRecording(`The column "${title}" is in "${unit}", which is no unit of ${quantity}.`);
  return scale;
}

/** Gives the size of the column's unit in m/s. */
export function speedScaleOf(column: Column): number {
  const scale = SPEED_UNITS.find(([pattern]) => pattern.test(speedTitleOf(column)))?.[1];
  if (!scale && /\w/.test(column.unit))
    throw invalidRecording(`The column "${column.title}" is in "${column.unit}", which is no unit of speed.`);
  return scale ?? 1;
}
