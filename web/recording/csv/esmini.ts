// The layouts of esmini. Its positions are OpenSCENARIO's reference points, which lie on a vehicle's rear axle.
import type { Column } from '../../geo/trace-titles.ts';
import { idOf } from '../draft.ts';
import { kindOfWords } from '../kinds.ts';
import { numberIn } from '../numbers.ts';
import { numbersOf } from './cells.ts';
import { columnTitled, keyOf } from './columns.ts';
import type { Adjustment, Layout, Reading, RowReader } from './layout.ts';
import { objectRows, startFrame } from './objects.ts';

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

type Logged = keyof typeof LOGGED;
type Group = Partial<Record<Logged, number>>;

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

/** Gives the index of each field's column, for each entity that the header has. */
function groupsOf(columns: Column[]): Group[] {
  const fields = new Map(Object.entries(LOGGED).map(([field, key]) => [key, field as Logged]));
  const groups = new Map<string, Group>();
  for (const { title, index } of columns) {
    const [, entity, key] = /^(\d+)(.*)/.exec(keyOf(title)) ?? [];
    const field = fields.get(key);
    if (field) groups.set(entity, { ...groups.get(entity), [field]: index });
  }
  return [...groups.values()];
}

/** A row has the time, and then one group of columns for each entity. Those that were added later have no titles. */
function loggerRows(reading: Reading): RowReader {
  const { table, draft } = reading;
  const groups = groupsOf(table.columns);
  const stride = table.columns.filter(({ title }) => /^#?1\D/.test(title)).length || Infinity;
  const timeIn = numbersOf(columnTitled(table.columns, 'TimeStamp'));
  const addBox = groups[0].length === undefined ? assumedBoxes(reading) : undefined;
  return (row): void => {
    if (!startFrame(draft, timeIn(row), row.line)) return;
    const untitled = Math.max(0, Math.round((row.cells.length - table.columns.length) / stride));
    for (let entity = 0; entity < groups.length + untitled; entity++) {
      const model = Math.min(entity, groups.length - 1);
      const skip = entity > model ? (entity - model) * stride : 0;
      const text = (field: Logged): string => row.cells[(groups[model][field] ?? NaN) + skip] ?? '';
      const number = (field: Logged): number => numberIn(text(field), field, row.line);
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
    name: 'osi2csv',
    keys: ['time', 'id', 'name', 'type', 'x', 'y', 'vx', 'h', 'p', 'r', 'wheelangle'],
    start: (reading) => objectRows(reading, { id: 'id', heading: 'h (rad)', z: '' }),
  },
  {
    name: 'dat2csv',
    keys: ['time', 'id', 'name', 'x', 'y', 'z', 'h', 'p', 'r'],
    start(reading): RowReader {
      reading.draft.map.name = /OpenDRIVE: ([^,\n]+)/.exec(reading.table.preamble)?.[1].trim() ?? null;
      return objectRows(reading, { time: 'time', id: 'id', heading: 'h (rad)' }, assumedBoxes(reading));
    },
  },
];
