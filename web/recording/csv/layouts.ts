// Lists the layouts of CSV that are known by their titles.
import { undersideOf } from '../draft.ts';
import { loaded } from '../faults.ts';
import { classOf } from '../osi/schema.ts';
import { numbersOf, textIn } from './cells.ts';
import { columnTitled, keyOf } from './columns.ts';
import { ESMINI_LAYOUTS } from './esmini.ts';
import type { Layout, Reading, RowReader } from './layout.ts';
import { LEVELX_LAYOUTS } from './levelx.ts';
import { objectRows } from './objects.ts';
import { checkWidth } from './sheet.ts';

/** omega-prime's table holds OSI's moving objects, with OSI's centres and numbers for types. */
function startOmegaPrime(reading: Reading): RowReader {
  const [typeIn, subtypeIn] = ['type', 'subtype'].map((title) => numbersOf(columnTitled(reading.table.columns, title)));
  const titles = { time: 'total_nanos (ns)', id: 'idx', heading: 'yaw (rad)', kind: '' };
  return objectRows(reading, titles, (seen, row): void => {
    if (!seen.category) [seen.category, seen.kind] = classOf(typeIn(row), subtypeIn(row));
    seen.z = undersideOf(seen.z, seen.height);
  });
}

/** SUMO's own CSV, and that of its xml2csv, put the element's name before each attribute's. */
async function startSumo({ table, draft, options }: Reading): Promise<RowReader> {
  const [{ MOVERS, Movers }, { readSetup }] = await loaded(
    Promise.all([import('../sumo/movers.ts'), import('../sumo/setup.ts')]),
  );
  const movers = new Movers(draft, await readSetup(options, draft.warnings));
  const columns = new Map(table.columns.map((column) => [keyOf(column.title), column]));
  return (row): void => {
    checkWidth(row, table);
    movers.setTime(textIn(row, columns.get('timesteptime')), row.line);
    for (const mover of MOVERS) {
      const attributes = (name: string): string => textIn(row, columns.get(mover + name));
      if (attributes('id')) movers.add(mover, attributes, row.line);
    }
  };
}

const LAYOUTS: readonly Layout[] = [
  { name: 'omega-prime', keys: ['totalnanos', 'idx', 'x', 'y'], start: startOmegaPrime },
  ...ESMINI_LAYOUTS,
  ...LEVELX_LAYOUTS,
  { name: 'SUMO', keys: ['timesteptime', 'vehicleid', 'vehiclex', 'vehicley'], hasMeta: true, start: startSumo },
  { name: 'laneway', keys: ['time', 'id', 'x', 'y', 'signalchanges'], start: (reading) => objectRows(reading, {}) },
];

/** Any other table is read by the usual titles, and by those that the user names. */
export const PLAIN: Layout = { name: 'columns', keys: [], start: (reading) => objectRows(reading, {}) };

export function layoutOf(titles: string[]): Layout | undefined {
  const keys = new Set(titles.map(keyOf));
  const has = (key: string): boolean => keys.has(key);
  return LAYOUTS.find((layout) => layout.keys.every(has) && !layout.without?.some(has));
}
