// Decides what to do with the files that the user has given at once: one is the map, and the others go to their tools.
import { LanewayError } from 'laneway';
import type { Card } from '../card.ts';
import { create, withAttributes } from '../dom.ts';
import { messageElement } from '../errors.ts';
import { textButton } from '../kit/fields.ts';
import { t } from '../language.ts';
import { firstOf } from '../lists.ts';
import { showNotice } from '../notice.ts';
import type { Toolbox } from '../toolbox.ts';
import type { Opener } from './opener.ts';
import type { Recordings } from './recordings.ts';

type Takers = { toolbox: Toolbox; opener: Opener; card: Card };

const MAP_NAME = /\.(xodr|xodrz|xodr\.gz)$/i;
/** These may be maps, and count only where no file has a map's name. */
const POSSIBLE_MAP_NAME = /\.(xml|gz|html?)$/i;
/** Text files lie beside many a map as its notes. From an archive, they are not taken for traces. */
const NOTE_NAME = /\.(txt|log)$/i;
/** Only their content tells whether these are recordings, or files that describe one. */
const POSSIBLE_RECORDING_NAME = /\.(csv|tsv|txt|xml|osi|mcap|fcd)(\.gz)?$/i;
/** In an archive or a folder, only these names count as a recording's, beside those of traces. */
const RECORDING_NAME = /(\.(osi|mcap)|fcd[^/]*\.xml|\.(fcd|(rou|net|add)\.xml|csv(?=\.gz)))(\.gz)?$/i;
const TABLE_NAME = /\.(csv|tsv|txt)$/i;
const SCENARIO_NAME = /\.xosc$/i;

const isUsable = (name: string, toolbox: Toolbox): boolean =>
  MAP_NAME.test(name) || RECORDING_NAME.test(name) || (toolbox.takes({ name }) && !NOTE_NAME.test(name));

const namesOf = (files: File[]): string => files.map(({ name }) => name).join(', ');

/** Gives the files of an archive that the app can use. */
async function contentsOf(archive: File, toolbox: Toolbox): Promise<File[]> {
  const { unzipFiles } = await import('./archive.ts');
  const files = await unzipFiles(archive, (name) => isUsable(name, toolbox));
  const hasMap = files.some(({ name }) => MAP_NAME.test(name));
  const all = hasMap
    ? files
    : [...files, ...(await unzipFiles(archive, (name) => /\.xml$/i.test(name) && !isUsable(name, toolbox)))];
  if (!all.length) throw new Error(t('The archive holds no OpenDRIVE map.'));
  return all;
}

/** Gives the recordings among some files, each with the files that describe it, and all of those. */
async function recordingsIn(files: File[]): Promise<Recordings> {
  const possible = files.filter(({ name }) => POSSIBLE_RECORDING_NAME.test(name));
  return possible.length ? (await import('./recordings.ts')).sortRecordings(possible) : { metaOf: new Map(), meta: [] };
}

/** A table that is no trace may be a recording whose columns have other titles, so its fault comes with an offer. */
function openTable(file: File, { toolbox, card }: Takers, asRecording: () => void): void {
  const showFault = (error: unknown): void => {
    if (!(error instanceof LanewayError && error.code === 'ambiguous-trace')) return card.showError(file.name, error);
    const offer = textButton(t('Name the columns'), asRecording);
    const body = withAttributes(create('div', create('p', messageElement(error)), offer), { role: 'alert' });
    card.show({ label: () => file.name }, () => ({ body, close(): void {} }));
  };
  toolbox.use('trace', (tool) => tool.openFile?.(file).catch(showFault));
}

/** The tools get their files once the map is shown, or at once if there is no new map. */
function openTogether(map: File | undefined, others: File[], { metaOf, meta }: Recordings, takers: Takers): void {
  const { toolbox, opener, card } = takers;
  const openRecording = (file: File | undefined, itsMeta: File[]): void =>
    toolbox.use('recording', (tool) => tool.openRecording?.(file, itsMeta, !!map));
  const openOne = (file: File): void => {
    const itsMeta = metaOf.get(file);
    if (itsMeta) openRecording(file, itsMeta);
    else if (TABLE_NAME.test(file.name)) openTable(file, takers, (): void => openRecording(file, meta));
    else toolbox.openFile(file);
  };
  const onShown = (): void => {
    if (others.length > 1) void choose(t('Which file?'), others, card, openOne);
    else if (others.length) openOne(others[0]);
    else if (meta.length && !map) openRecording(undefined, meta);
  };
  if (map) void opener.openFile(map, undefined, { onShown });
  else onShown();
}

async function choose(title: string, files: File[], card: Card, onChoice: (file: File) => void): Promise<void> {
  const { fileChooser } = await import('./chooser.ts');
  card.show({ label: () => title }, () => ({ body: fileChooser(files, onChoice), close(): void {} }));
}

/** If the files hold several maps, the user chooses one. Rejects with a message for the user. */
export async function openFiles(dropped: File[], takers: Takers, entries?: (FileSystemEntry | null)[]): Promise<void> {
  const { toolbox, card } = takers;
  const given = entries
    ? await (await import('./folders.ts')).filesIn(entries, (name) => isUsable(name, toolbox))
    : dropped;
  const unpacked = await Promise.all(
    given.map(async (file) => (/\.zip$/i.test(file.name) ? contentsOf(file, toolbox) : file)),
  );
  const files = unpacked.flat();
  if (card.panel?.onFiles?.(files)) return;
  // A scenario says itself which map it needs.
  if (files.some(({ name }) => SCENARIO_NAME.test(name)))
    return toolbox.use('scenario', (tool) => tool.openFiles?.(files));
  const recordings = await recordingsIn(files);
  const { metaOf, meta } = recordings;
  const others = files.filter((file) => metaOf.has(file) || (toolbox.takes(file) && !meta.includes(file)));
  const rest = files.filter((file) => !others.includes(file) && !meta.includes(file));
  const named = (pattern: RegExp): File[] => rest.filter(({ name }) => pattern.test(name));
  const maps =
    [named(MAP_NAME), named(POSSIBLE_MAP_NAME)].find(({ length }) => length) ??
    (rest.length < files.length ? [] : rest);
  const unused = [...rest.filter((file) => !maps.includes(file)), ...(maps.length && !others.length ? meta : [])];
  if (unused.length) showNotice(t('Not opened: {}', namesOf(unused)));
  if (maps.length > 1)
    await choose(t('Which map?'), maps, card, (map): void => openTogether(map, others, recordings, takers));
  else openTogether(firstOf(maps), others, recordings, takers);
}
