// Decides what to do with the files that the user has given at once: one is the map, and the others go to their tools.
import type { Card } from '../card.ts';
import { t } from '../language.ts';
import { firstOf } from '../lists.ts';
import { showNotice } from '../notice.ts';
import type { Toolbox } from '../toolbox.ts';
import type { Opener } from './opener.ts';

type Takers = { toolbox: Toolbox; opener: Opener; card: Card };

const MAP_NAME = /\.(xodr|xodrz|xodr\.gz)$/i;
/** These may be maps, and count only where no file has a map's name. */
const POSSIBLE_MAP_NAME = /\.(xml|gz|html?)$/i;
/** Text files lie beside many a map as its notes. From an archive, they are not taken for traces. */
const NOTE_NAME = /\.(txt|log)$/i;
const SCENARIO_NAME = /\.xosc$/i;

const isUsable = (name: string, toolbox: Toolbox): boolean =>
  MAP_NAME.test(name) || (toolbox.takes({ name }) && !NOTE_NAME.test(name));

const namesOf = (files: File[]): string => files.map(({ name }) => name).join(', ');

/** Gives the files of an archive that the app can use. */
async function contentsOf(archive: File, toolbox: Toolbox): Promise<File[]> {
  const { unzipFiles } = await import('./archive.ts');
  const files = await unzipFiles(archive, (name) => isUsable(name, toolbox));
  const hasMap = files.some(({ name }) => MAP_NAME.test(name));
  const all = hasMap ? files : [...files, ...(await unzipFiles(archive, (name) => /\.xml$/i.test(name)))];
  if (!all.length) throw new Error(t('The archive holds no OpenDRIVE map.'));
  return all;
}

/** The tools get their files once the map is shown, or at once if there is no new map. */
function openTogether(map: File | undefined, others: File[], { toolbox, opener, card }: Takers): void {
  const openOne = (file: File): void => toolbox.openFile(file);
  const onShown = (): void => {
    if (others.length > 1) void choose(t('Which file?'), others, card, openOne);
    else if (others.length) openOne(others[0]);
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
  const others = files.filter((file) => toolbox.takes(file));
  const rest = files.filter((file) => !others.includes(file));
  const named = (pattern: RegExp): File[] => rest.filter(({ name }) => pattern.test(name));
  const maps = [named(MAP_NAME), named(POSSIBLE_MAP_NAME)].find(({ length }) => length) ?? (others.length ? [] : rest);
  const unused = rest.filter((file) => !maps.includes(file));
  if (unused.length) showNotice(t('Not opened: {}', namesOf(unused)));
  if (maps.length > 1) await choose(t('Which map?'), maps, card, (map): void => openTogether(map, others, takers));
  else openTogether(firstOf(maps), others, takers);
}
