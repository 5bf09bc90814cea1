// Opens a scenario or a distribution from any source, alone, among other files, or in a zip archive.
import { invalidArgument, isAbsent, jobOptions, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { MapSource } from '../core/index.ts';
import { whenReady } from '../core/preparing.ts';
import { Library, openFile, type OpenFile } from './library.ts';
import { isScenarioFile, nameOf, pathOf, tidyPath } from './paths.ts';
import { loadFirst } from './scenario.ts';
import { type Bytes, bytesOf, givenShelf, originShelf, type Shelf } from './shelves.ts';
import type { Scenario, ScenarioEntry, ScenarioOptions } from './types.ts';

const USUAL_PATH = 'scenario.xosc';
const MAX_NAMED = 8;

const isZip = (bytes: Bytes): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

/** Gives the OpenSCENARIO files and the maps in a zip archive, as {@link loadScenario} takes them for its `files`. */
export async function unzipScenarios(source: MapSource): Promise<Record<string, Uint8Array>> {
  if (typeof source === 'string') throw invalidArgument('The archive', 'bytes, a stream or a URL', source);
  const bytes = await bytesOf(source, 'The archive');
  // The archive's reader gives an object without a prototype, which `listScenarios` would refuse.
  return { ...(await import('./unzip.ts')).unzip(bytes) };
}

/** Says which of some files can be played, in the order of their paths. It leaves out those that cannot be read. */
export async function listScenarios(files: Readonly<Record<string, MapSource>>): Promise<ScenarioEntry[]> {
  if (isAbsent(files)) throw invalidArgument('The files', 'an object', files);
  await whenReady();
  const entries: ScenarioEntry[] = [];
  for (const path of Object.keys(optionsOf(files, 'The files')).filter(isScenarioFile).sort()) {
    const file = await bytesOf(files[path], path)
      .then((bytes) => openFile({ path, bytes }))
      .catch((error: unknown): undefined => {
        if (!(error instanceof LanewayError)) throw error;
      });
    if (file && file.kind !== 'catalog') entries.push({ path, kind: file.kind, description: file.description });
  }
  return entries;
}

/** Without a path, an archive must hold one scenario, or one distribution and its scenario. */
async function chooseIn(files: Record<string, Uint8Array>): Promise<string> {
  const entries = await listScenarios(files);
  const distributions = entries.filter(({ kind }) => kind === 'distribution');
  const choices = distributions.length === 1 && entries.length === 2 ? distributions : entries;
  if (choices.length === 1) return choices[0].path;
  if (!choices.length) throw new LanewayError('not-openscenario', 'The archive holds no scenario that can be read.');
  const paths = choices.slice(0, MAX_NAMED).map(({ path }) => path);
  throw new LanewayError(
    'ambiguous-file',
    `The archive holds ${choices.length} scenarios. Choose one by its path, such as: ${paths.join(', ')}`,
  );
}

/** Opens the file that the user means, and gives the shelf on which its other files are sought. */
export async function openFirst(
  source: MapSource,
  { files, path, signal }: ScenarioOptions,
): Promise<{ shelf: Shelf; first: OpenFile }> {
  const address = Object.prototype.toString.call(source) === '[object URL]' ? (source as URL) : undefined;
  const own = tidyPath(path ?? '') || (address && nameOf(pathOf(address))) || USUAL_PATH;
  const bytes = await bytesOf(source, own, signal);
  if (!isZip(bytes)) {
    const shelf =
      address && isAbsent(files)
        ? originShelf(address, signal)
        : givenShelf(optionsOf(files, 'files') as Record<string, MapSource>, signal);
    // An address stands for its own folder.
    return { shelf, first: await openFile({ path: address && isAbsent(files) ? nameOf(own) : own, bytes }) };
  }
  const packed = await unzipScenarios(bytes);
  const shelf = givenShelf({ ...files, ...packed }, signal);
  const wanted = path ?? (await chooseIn(packed));
  const found = await shelf.find(tidyPath(wanted));
  if (!found) throw new LanewayError('missing-scenario', `The archive holds no file ${wanted}.`);
  return { shelf, first: await openFile(found) };
}

/**
 * Loads an OpenSCENARIO file with its map and its catalogs. Paths in it are resolved against a URL source, on whose
 * origin they must stay, or else among the option `files`. The source may also be a zip archive that holds them all.
 */
export async function loadScenario(source: MapSource, options?: ScenarioOptions): Promise<Scenario> {
  const checked = jobOptions(options ?? {});
  if (!isAbsent(checked.path) && typeof checked.path !== 'string')
    throw invalidArgument('path', 'a string', checked.path);
  await whenReady();
  const { shelf, first } = await openFirst(source, checked);
  return loadFirst(new Library(shelf), first, checked, checked.signal);
}
