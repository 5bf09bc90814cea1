// The layouts of esmini. Its positions are OpenSCENARIO's reference points, which lie on a vehicle's rear axle.
import type { Column } from '../../geo/trace-titles.ts';
import { idOf } from '../draft.ts';
import { invalidRecording } from '../faults.ts';
import { kindOfWords } from '../kinds.ts';
import { numberIn } from '../numbers.ts';
import { numbersOf } from './cells.ts';
import { columnTitled, keyOf } from './columns.ts';
import type { Adjustment, Layout, Reading, RowReader } from './layout.ts';
import { objectRows } from './objects.ts';

/** A box's centre is about this many metres ahead of the reference point. */
const USUAL_CENTRES = { car: 1.4, truck: 2.7, bus: 3.5, cyclist: 0.5, pedestrian: 0, other: 0 };
/** The logger has these for each entity. Old versions have no box. */
const LOGGED = {
  name: 'entityname',
  id: 'entityid',
  speed: 'currentspeed',
  ahead: 'bbx',
  left: 'bby',
  up: 'bbz',
  length: 'bblength',
  width: 'bbwidth',
  height: 'bbheight',
  x: 'worldpositionx',
  y: 'worldpositiony',
  z: 'worldpositionz',
  heading: 'worldheadingangle',
  pitch: 'worldpitchangle',
};

function assumedBoxes({ draft }: Reading): Adjustment {
  draft.warnings.add(
    'recording-assumed',
    'The file has no boxes. Each object has the usual one for its name, or that of a car.',
  );
  return (seen): void => {
    seen.kind = draft.tracks.get(seen.id)?.kind ?? kindOfWords(seen.name) ?? 'car';
    seen.x += USUAL_CENTRES[seen.kind] * (Math.cos(seen.heading) || 0);
    seen.y += USUAL_CENTRES[seen.kind] * (Math.sin(seen.heading) || 0);
  };
}

/** A row has the time, and then one group of columns for each entity. There may be more groups than the header has. */
function loggerRows(reading: Reading): RowReader {
  const { table, draft } = reading;
  const group = table.columns.filter(({ title }) => /^#1\D/.test(title));
  const columnOf = (key: string): Column | undefined => group.find(({ title }) => keyOf(title) === `1${key}`);
  const columns = new Map(Object.entries(LOGGED).map(([field, key]) => [field, columnOf(key)]));
  const timeIn = numbersOf(columnTitled(table.columns, 'TimeStamp'));
  const addBox = columns.get('length') ? undefined : assumedBoxes(reading);
  if (!group.length) throw invalidRecording('The recording has no moving objects.');
  return (row): void => {
    draft.setTime(timeIn(row), row.line);
    for (let skip = 0; group[0].index + skip + 1 < row.cells.length; skip += group.length) {
      const text = (field: keyof typeof LOGGED): string => {
        const column = columns.get(field);
        return column ? (row.cells[column.index + skip] ?? '') : '';
      };
      const number = (field: keyof typeof LOGGED): number => numberIn(text(field), field, row.line);
      if (!text('id').trim()) continue;
      const [heading, height] = [number('heading'), number('height')];
      const [ahead, left] = [number('ahead') || 0, number('left') || 0];
      const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
      const seen = {
        id: idOf(text('id').trim()),
        name: text('name').trim(),
        category: '',
        kind: undefined,
        x: number('x') + ahead * cos - left * sin,
        y: number('y') + ahead * sin + left * cos,
        z: number('z') + (number('up') - height / 2 || 0) - ahead * Math.sin(number('pitch') || 0),
        heading,
        speed: number('speed'),
        length: number('length'),
        width: number('width'),
        height,
        lights: 0,
      };
      addBox?.(seen, row);
      draft.add(seen, row.line);
    }
  };
}

export const ESMINI_LAYOUTS: readonly Layout[] = [
  { name: 'esmini', keys: ['timestamp', '1entityid', '1worldpositionx', '1worldpositiony'], start: loggerRows },
  {
    // osi2csv writes the centres of boxes, but not their sizes, so their heights above the road are unknown.
    name: 'esmini osi2csv',
    keys: ['time', 'id', 'name', 'type', 'x', 'y', 'vx', 'h', 'p', 'r', 'wheelangle'],
    start: (reading) => objectRows(reading, { id: 'id', heading: 'h (rad)', z: '' }),
  },
  {
    name: 'esmini dat2csv',
    keys: ['time', 'id', 'name', 'x', 'y', 'z', 'h', 'p', 'r'],
    start(reading): RowReader {
      reading.draft.map.name = /OpenDRIVE: ([^,\n]+)/.exec(reading.table.preamble)?.[1].trim() ?? null;
      return objectRows(reading, { time: 'time', id: 'id', heading: 'h (rad)' }, assumedBoxes(reading));
    },
  },
];
