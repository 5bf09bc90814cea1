// What particular loggers write, but do not say in their headers.
import type { Column } from './trace-titles.ts';

/** The text of a table, and the line of the file on which it starts. */
export type Excerpt = { text: string; firstLine: number };

type Logger = {
  /** A file is from this logger if it has all these titles. */
  titles: string[];
  /** These titles stand for others, which say all that is meant. */
  means: Record<string, string>;
  /** These apply too where degrees are written as the whole numbers that the device stores. */
  whenRaw?: Record<string, string>;
  /** A status below this is no fix. */
  leastStatus?: number;
};

const LOGGERS: Logger[] = [
  // This is `rostopic echo -p`, whose times are nanoseconds even on a simulation's clock.
  { titles: ['%time'], means: { '%time': 'time (ns)', 'field.header.stamp': 'field.header.stamp (ns)' } },
  // These are PX4's topics and MAVLink's messages.
  {
    titles: ['eph', 'epv'],
    means: { heading: 'heading (rad)', yaw: '', cog: 'cog (cdeg)' },
    whenRaw: { lat: 'lat (degE7)', lon: 'lon (degE7)', alt: 'alt (mm)' },
    leastStatus: 2,
  },
  { titles: ['eph', 'epv', 'timestamp_sample'], means: { timestamp: 'timestamp (us)' } },
  { titles: ['eph', 'epv', 'time_utc_usec'], means: { timestamp: 'timestamp (us)' } },
  {
    titles: ['time_boot_ms', 'relative_alt', 'hdg'],
    means: {},
    whenRaw: { lat: 'lat (degE7)', lon: 'lon (degE7)', alt: 'alt (mm)', hdg: 'hdg (cdeg)' },
  },
  // This is ArduPilot's GPS record, in which `I` numbers the receivers.
  {
    titles: ['gms', 'gwk', 'nsats'],
    means: { i: 'device id', yaw: '' },
    whenRaw: { lat: 'lat (degE7)', lng: 'lng (degE7)', alt: 'alt (cm)' },
    leastStatus: 2,
  },
  // SUMO's angles are clockwise from north.
  { titles: ['vehicle_x', 'vehicle_angle'], means: { vehicle_angle: 'vehicle_bearing (deg)' } },
  // This is omega-prime's table of moving objects.
  { titles: ['total_nanos'], means: { total_nanos: 'time (ns)' } },
  // These are the tracks of inD, rounD and exiD.
  { titles: ['trackid', 'xcenter'], means: { heading: 'heading (deg)' } },
  // These are Columbus's loggers.
  {
    titles: ['latitude n/s', 'longitude e/w', 'tag'],
    means: { time: 'time (hhmmss)' },
  },
  // This is a VBOX's .vbo file.
  {
    titles: ['[column names]'],
    means: { time: 'time (hhmmss)', lat: 'lat (arcmin)', long: 'long (arcmin west)', yaw: '' },
  },
];

/** Gives the logger's conventions. `isRaw` tells whether a column of that title has whole numbers too large for degrees. */
export function conventionsOf(
  titles: string[],
  isRaw: (title: string) => boolean,
): { meaningOf: (column: Column) => string | undefined; leastStatus?: number } {
  const loggers = LOGGERS.filter((logger) => logger.titles.every((title) => titles.includes(title)));
  const meanings = new Map(
    loggers.flatMap(({ means, whenRaw }) => Object.entries({ ...means, ...(whenRaw && isRaw('lat') && whenRaw) })),
  );
  return {
    meaningOf: ({ title }) => meanings.get(title.toLowerCase()),
    leastStatus: loggers.find(({ leastStatus }) => leastStatus)?.leastStatus,
  };
}

/** Keeps a header and the rows that belong to it. Other lines are left blank, so that all keep their numbers. */
function excerpt(text: string, at: number, header: string, row: RegExp): Excerpt {
  const lines = text.slice(at).split('\n').slice(1);
  return {
    text: [header, ...lines.map((line) => (row.test(line) ? line : ''))].join('\n'),
    firstLine: text.slice(0, at).split('\n').length,
  };
}

/** Cuts the table of fixes out of a log that has several kinds of record. Any other text is a table as it is. */
export function tableIn(text: string): Excerpt {
  const gnssLogger = /^# ?(Fix,Provider,.*)/m.exec(text);
  // Android reports each place up to three times: from the receiver, from the network, and fused.
  if (gnssLogger)
    return excerpt(text, gnssLogger.index, gnssLogger[1], /^Fix,gps,/im.test(text) ? /^Fix,gps,/i : /^Fix,/);
  const arduPilot = /^FMT, ?\d+, ?\d+, ?GPS, ?\w+,(.*)/m.exec(text);
  if (arduPilot) return excerpt(text, arduPilot.index, `GPS,${arduPilot[1]}`, /^GPS,/);
  const vbox = /^(\[column names\] *\n)(.*)/m.exec(text);
  if (vbox) return excerpt(text, vbox.index + vbox[1].length, `${vbox[2]} "[column names]"`, /^\d/);
  return { text, firstLine: 1 };
}
