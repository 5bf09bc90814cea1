// Reads a recording from CSV.
import { invalidArgument } from '../../core/arguments.ts';
import { LanewayError } from '../../core/errors.ts';
import { sourcesOf } from '../../geo/trace-columns.ts';
import type { Draft } from '../draft.ts';
import { ambiguousRecording, invalidRecording } from '../faults.ts';
import type { Input } from '../input.ts';
import type { RecordingOptions } from '../types.ts';
import { columnTitled, hasPlaces, type Titles } from './columns.ts';
import type { Layout } from './layout.ts';
import { layoutOf, PLAIN } from './layouts.ts';
import { isMetaHeader } from './levelx.ts';
import { columnsOf, distinctIn } from './objects.ts';
import { headersOf, openSheet, readRows, type Sheet, type Table, tableOf } from './sheet.ts';

function findTable(sheet: Sheet, titles: Titles): { table: Table; layout: Layout } | undefined {
  for (const header of headersOf(sheet)) {
    const layout = layoutOf(header.cells) ?? (hasPlaces(header.columns, titles) ? PLAIN : undefined);
    if (layout) return { table: tableOf(sheet, header), layout };
  }
  return undefined;
}

function whyNoTable(sheet: Sheet, titles: Titles): LanewayError {
  if (sheet.start.includes('\0')) return invalidRecording('The file is not CSV, FCD, an OSI trace or MCAP.');
  const headers = [...headersOf(sheet)];
  for (const field of ['x', 'y'] as const) {
    const title = titles[field];
    if (title && !headers.some(({ columns }) => columnTitled(columns, title)))
      return invalidArgument(`columns.${field}`, "a column's title", title);
  }
  if (headers.some(({ cells }) => isMetaHeader(cells)))
    return invalidRecording('This is a meta file, which has no positions. Open it together with its tracks.csv.');
  if (headers.some(({ columns }) => sourcesOf(columns).some(({ coordinates }) => coordinates === 'geo')))
    return invalidRecording('The positions are longitudes and latitudes. Open the file as a trace.');
  return ambiguousRecording('No header row names the columns. It needs "time", "id", "x" and "y".');
}

export async function readCsv(input: Input, draft: Draft, options: RecordingOptions): Promise<Draft> {
  const sheet = await openSheet(input);
  const titles = options.columns ?? {};
  const found = findTable(sheet, titles);
  if (!found) throw whyNoTable(sheet, titles);
  const { table, layout } = found;
  draft.layout = layout.name;
  if (options.meta?.length && !layout.hasMeta)
    draft.warnings.add('recording-left-out', 'A meta file says nothing of this recording, and is not used.');
  await readRows(sheet, table, draft.warnings, await layout.start({ table, draft, options }));
  return draft;
}

/** A plain table is a recording if its first rows have several objects. One that has boxes may list them one by one. */
export async function isRecordingCsv(input: Input): Promise<boolean> {
  const found = findTable(await openSheet(input), {});
  if (found?.layout !== PLAIN) return !!found;
  try {
    const { time, id, length, width } = columnsOf(found.table, {});
    return !!time && !!id && (distinctIn(found.table, id) > 1 || (!!length && !!width));
  } catch (error) {
    if (error instanceof LanewayError) return false;
    throw error;
  }
}
