// The layouts of the levelX data sets: highD, and the one that inD, rounD, exiD and uniD share.
import type { Row } from '../../geo/trace-table.ts';
import { idOf } from '../draft.ts';
import { ambiguousRecording, invalidRecording } from '../faults.ts';
import { openInput } from '../input.ts';
import { numberIn } from '../numbers.ts';
import { numbersOf, textIn } from './cells.ts';
import { columnTitled, keyOf } from './columns.ts';
import type { Adjustment, Layout, Reading, RowReader } from './layout.ts';
import { objectRows } from './objects.ts';
import { headersOf, openSheet, readRows, type Table, tableOf } from './sheet.ts';

/** `direction` is 1 for highD's upper lanes, which run to the left, and 2 for its lower ones. */
type TrackMeta = { category: string; direction: number };
/** `about` gives a number of the recording's meta file, or NaN. */
type Meta = { about?: (title: string) => number; tracks?: Map<string | number, TrackMeta> };

/** All these data sets were filmed at this many frames a second. */
const USUAL_RATE = 25;
/** Below this many m/s, a velocity of highD says little of the heading. */
const CRAWLING = 1;
const ZONE_DEGREES = 6;

const hasKey = (cells: string[], key: string): boolean => cells.some((title) => keyOf(title) === key);
export const isMetaHeader = (cells: string[]): boolean =>
  hasKey(cells, 'framerate') || (hasKey(cells, 'class') && hasKey(cells, 'initialframe'));

function checkRecordingId({ table }: Reading, meta: Table): void {
  const [own, other] = [table, meta].map(({ columns, sample }) =>
    sample.length ? numbersOf(columnTitled(columns, 'recordingId'))(sample[0]) : NaN,
  );
  if (Math.abs(own - other) > 0) throw invalidRecording(`A meta file is for recording ${other}, not for ${own}.`);
}

/** Gives the function that takes a meta file's rows into `meta`. */
function metaRows(meta: Meta, { columns, cells }: Table): RowReader {
  const isAbout = hasKey(cells, 'framerate');
  if (isAbout ? meta.about : meta.tracks)
    throw ambiguousRecording('Two meta files are of the same kind. Give only one.');
  if (isAbout)
    return (row): void => void (meta.about ??= (title): number => numbersOf(columnTitled(columns, title))(row));
  const tracks = (meta.tracks = new Map<string | number, TrackMeta>());
  const [trackId, id, category, direction] = ['trackId', 'id', 'class', 'drivingDirection'].map((title) =>
    columnTitled(columns, title),
  );
  return (row: Row): void => {
    const track = { category: textIn(row, category), direction: numberIn(textIn(row, direction), 'drivingDirection') };
    tracks.set(idOf(textIn(row, trackId ?? id)), track);
  };
}

async function readMeta(reading: Reading): Promise<Meta> {
  const { warnings } = reading.draft;
  const meta: Meta = {};
  for (const source of reading.options.meta ?? []) {
    const input = await openInput(source, { warnings, signal: reading.options.signal });
    try {
      const sheet = await openSheet(input);
      const header = [...headersOf(sheet)].find(({ cells }) => isMetaHeader(cells));
      const table = header && tableOf(sheet, header);
      if (table) checkRecordingId(reading, table);
      if (table) await readRows(sheet, table, warnings, metaRows(meta, table));
      else warnings.add('recording-left-out', 'A meta file says nothing of this recording, and is not used.');
    } finally {
      input.close();
    }
  }
  if (!meta.tracks) warnings.add('recording-assumed', 'Without tracksMeta.csv, the kinds are guessed from the sizes.');
  if (!meta.about && !reading.options.frameRate)
    warnings.add(
      'recording-assumed',
      `Without recordingMeta.csv, the file is played at ${USUAL_RATE} frames a second.`,
    );
  return meta;
}

function rateOf({ about }: Meta): number {
  const rate = about?.('frameRate') ?? USUAL_RATE;
  if (!(rate > 0)) throw invalidRecording('The meta file has no frame rate.');
  return rate;
}

/** Positions are centres, and count from an origin in UTM. They stay so, as they are in the data sets' own maps. */
async function startUrban(reading: Reading): Promise<RowReader> {
  const meta = await readMeta(reading);
  const [x, y, lon, lat] = ['xUtmOrigin', 'yUtmOrigin', 'lonLocation', 'latLocation'].map(
    (title) => meta.about?.(title) ?? NaN,
  );
  const { map } = reading.draft;
  if (!Number.isNaN(x + y)) map.offset = { x, y, z: 0, heading: 0 };
  if (map.offset && Math.abs(lon) < 180) {
    const zone = Math.floor((lon + 180) / ZONE_DEGREES) + 1;
    map.georeference = `+proj=utm +zone=${zone}${lat < 0 ? ' +south' : ''} +datum=WGS84 +units=m`;
  }
  const adjust: Adjustment = (seen): void => {
    seen.category = meta.tracks?.get(seen.id)?.category ?? seen.category;
    // Pedestrians and cyclists have a size of zero.
    if (!seen.category && seen.length === 0) seen.kind = 'pedestrian';
  };
  const titles = { id: 'trackId', frame: 'frame', x: 'xCenter', y: 'yCenter', heading: 'heading (deg)' };
  return objectRows(reading, { ...titles, vx: 'xVelocity', vy: 'yVelocity' }, adjust, rateOf(meta));
}

/** highD has an image's axes, with y downwards. It gives the upper left corner of a box, whose width lies along the road. */
async function startHighway(reading: Reading): Promise<RowReader> {
  const meta = await readMeta(reading);
  const [vxIn, vyIn] = ['xVelocity', 'yVelocity'].map((title) => numbersOf(columnTitled(reading.table.columns, title)));
  const adjust: Adjustment = (seen, row): void => {
    const track = meta.tracks?.get(seen.id);
    seen.category = track?.category ?? seen.category;
    seen.x += seen.length / 2;
    seen.y = -(seen.y + seen.width / 2);
    if (seen.speed > CRAWLING) seen.heading = Math.atan2(-vyIn(row), vxIn(row));
    else if (track?.direction) seen.heading = track.direction === 1 ? Math.PI : 0;
  };
  const titles = { id: 'id', frame: 'frame', length: 'width', width: 'height', vx: 'xVelocity', vy: 'yVelocity' };
  return objectRows(reading, titles, adjust, rateOf(meta));
}

export const LEVELX_LAYOUTS: readonly Layout[] = [
  { name: 'levelX', keys: ['trackid', 'frame', 'xcenter', 'ycenter'], hasMeta: true, start: startUrban },
  {
    name: 'highD',
    keys: ['frame', 'id', 'x', 'y', 'width', 'height', 'xvelocity', 'yvelocity'],
    without: ['length'],
    hasMeta: true,
    start: startHighway,
  },
];
