// Decides what the columns of a table mean, by their names.
import { type Column, isOtherQuantity } from './trace-titles.ts';

/**
 * A source is a pair of coordinates whose titles start alike, as those of one ROS topic do. `east` and `north` have
 * more than one column if a title comes twice.
 */
export type Source = { coordinates: 'map' | 'geo'; prefix: string; isPlain: boolean; east: Column[]; north: Column[] };
/** A fault in a column with a usual name is an error. Any other column may mean something else, and is passed over. */
export type Candidate = Column & { isUsual: boolean };
export type Field = keyof typeof FIELDS;

const AXES = [
  ['map', 'east', /^(?:(.*) )?(?:t?x|easting)( center)?$/],
  ['map', 'north', /^(?:(.*) )?(?:t?y|northing)( center)?$/],
  ['geo', 'east', /^(?:(.*) )?(?:lon|lng|long|longitude|经度)$/],
  ['geo', 'north', /^(?:(.*) )?(?:lat|latitude|纬度)$/],
] as const;
const PLAIN_PREFIX = /^(|pos|position|location)$/;
/** Many vectors have an x and a y, so only these words before them make a position. */
const PLACE_PREFIX =
  /(^| )(pos|position|loc|location|translation|pose|point|center|map|world|ego|(car|veh|vehicle) ?\w?\d*)$/;
/** "lat" and "long" also stand for lateral and longitudinal, and a fixed place is no trace. */
const OTHER_PREFIX =
  /(^| )(a|g|v|acc|accel|acceleration|vel|velocity|speed|jerk|force|std|sd|sigma|err|error|delta|ref|origin|home)( |$)/;

/** Each field has its usual names, and then others in falling order of trust. */
const FIELDS = {
  z: [/^((pos|position|location) )?z$/, /^(tz|z center)$/],
  alt: [/^(alt|altitude|ele|elevation)$/, /^(alt|altitude) msl$|^h ?msl$|^(海拔|高程|高度)$/, /^height$/],
  time: [
    /^(t|time|time ?stamp|date ?time)$/,
    /^(stamp|utc|epoch|timestamp since1970|时间|时间戳)$/,
    /^(secs?|seconds|seconds elapsed|elapsed time|time boot)$/,
  ],
  heading: [/^(heading|yaw|hdg)$/, /^(psi|航向|航向角)$/],
  bearing: [/^(bearing|course)$/, /^(co ?g|g ?crs|course over ground|head mot|direction|azimuth|方位角)$/],
  speed: [/^(speed|velocity|spd)$/],
  status: [/^(status|status status|fix|fix ?type|fix status|fix quality|quality|valid)$/],
  accuracy: [/^(horizontal accuracy|accuracy)$/],
  eastOrWest: [/^(e ?w|(lon|longitude) (dir|direction|hemisphere))$/],
  northOrSouth: [/^(n ?s|(lat|latitude) (dir|direction|hemisphere))$/],
  qx: [/^(q|quat|quaternion|orientation|rotation) ?x$/],
  qy: [/^(q|quat|quaternion|orientation|rotation) ?y$/],
  qz: [/^(q|quat|quaternion|orientation|rotation) ?z$/],
  qw: [/^(q|quat|quaternion|orientation|rotation) ?w$/],
};
/** These words may stand before a field's name without changing its meaning. */
const FILLERS = /^((gps|gnss|field|header|orientation|rotation|rpy|logging|timestep|sim|simulation|unix|utc|true) )+/;

/** Gives all pairs of coordinates. */
export function sourcesOf(columns: Column[]): Source[] {
  const sources = new Map<string, Source>();
  for (const column of columns.filter((candidate) => !isOtherQuantity(candidate))) {
    for (const [coordinates, side, pattern] of AXES) {
      const match = pattern.exec(column.name);
      const prefix = match?.[1] ?? '';
      if (!match || OTHER_PREFIX.test(prefix)) continue;
      if (coordinates === 'map' && prefix && !PLACE_PREFIX.test(prefix)) continue;
      const isPlain = PLAIN_PREFIX.test(prefix) && !/^t[xy]$|ing$|center$/.test(column.name);
      const key = `${coordinates} ${isPlain || prefix}`;
      const source = sources.get(key) ?? { coordinates, prefix, isPlain, east: [], north: [] };
      sources.set(key, source);
      source[side].push(column);
    }
  }
  return [...sources.values()].filter(({ east, north }) => east.length && north.length);
}

/**
 * Gives the columns that could be a field of this source, in groups of equal rank with the best first. A column ranks
 * higher the more of the source's prefix it shares, so that a topic's own time comes before the recorder's.
 */
export function candidatesFor(columns: Column[], { prefix }: Source, field: Field): Candidate[][] {
  const own = prefix ? prefix.split(' ') : [];
  const groups: Candidate[][] = [];
  for (let shared = own.length; shared >= 0; shared--) {
    const start = own
      .slice(0, shared)
      .map((word) => `${word} `)
      .join('');
    const related = columns.filter(
      (column) => column.name.startsWith(start) && (field === 'speed' || !isOtherQuantity(column)),
    );
    for (const [rank, pattern] of FIELDS[field].entries()) {
      const rest = ({ name }: Column): string => name.slice(start.length);
      const exact = related.filter((column) => pattern.test(rest(column)));
      const filled = related.filter((column) => pattern.test(rest(column).replace(FILLERS, '')));
      groups.push(
        exact.map((column) => ({ ...column, isUsual: !rank })),
        filled.filter((column) => !exact.includes(column)).map((column) => ({ ...column, isUsual: false })),
      );
    }
  }
  return groups.filter((group) => group.length);
}
