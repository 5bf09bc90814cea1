// Finds the map and the catalogs that a scenario names.
import { LanewayError } from '../core/errors.ts';
import { known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { fileSetOf, type Library, type OpenFile, withInstance } from './library.ts';
import { createInstance } from './module.ts';
import { folderOf, nameOf, pathFrom } from './paths.ts';
import type { Found } from './shelves.ts';

/** The scenario is the first of the files, and its catalogs are the rest. */
export type Gathered = { files: OpenFile[]; map?: Found; folders: string[] };

const stemOf = (path: string): string =>
  nameOf(path)
    .replace(/\.[^.]*$/, '')
    .toLowerCase();

async function needsOf(files: readonly OpenFile[], values: c.ParameterValue[]): Promise<c.ScenarioNeed[]> {
  await createInstance.spares?.reserve(1);
  return withInstance(
    (wasm) => known(c.getScenarioNeeds(wasm, { files: fileSetOf(wasm, files), choice: { file: 0, values } })).needs,
  );
}

/** `where` is the file that names what is missing, with its line. */
export function missingFile(
  library: Library,
  code: string,
  what: string,
  sought: string[],
  where: { path: string; line: number },
): LanewayError {
  const places = sought.map((path) => library.shelf.placeOf(path)).join(', ');
  const message = `${where.path}, line ${where.line}: ${what} was not found. It was sought at: ${places}`;
  return new LanewayError(code, message, where);
}

/** Gives the catalogs among some files. A file that cannot be read is a fault only if it has the name that is sought. */
export async function catalogsAmong(
  library: Library,
  paths: readonly string[],
  name: string = '',
): Promise<OpenFile[]> {
  const catalogs = new Map<string, OpenFile>();
  for (const path of paths) {
    const file = await library.open(path).catch((error: unknown): undefined => {
      if (!(error instanceof LanewayError) || (name && stemOf(path) === name.toLowerCase())) throw error;
    });
    if (file?.kind === 'catalog') catalogs.set(file.path, file);
  }
  return [...catalogs.values()];
}

/** Those in the declared folders are preferred. A server is asked for a file that has the catalog's name. */
async function catalogsNamed(library: Library, name: string, folders: string[]): Promise<OpenFile[]> {
  const isWanted = ({ catalogName, path }: OpenFile): boolean =>
    catalogName === name || stemOf(path) === name.toLowerCase();
  const listed = await library.shelf.list(folders);
  const inside = listed.filter((path) => folders.includes(folderOf(path)));
  const guessed = (folders.length ? folders : ['']).map((folder) => pathFrom(folder, `${nameOf(name)}.xosc`));
  for (const paths of [inside, listed, ...guessed.map((path) => [path])]) {
    const found = (await catalogsAmong(library, paths, name)).filter(isWanted);
    if (found.length) return found;
  }
  return [];
}

export async function gather(library: Library, scenario: OpenFile, values: c.ParameterValue[]): Promise<Gathered> {
  const home = folderOf(scenario.path);
  const files = [scenario];
  const first = await needsOf(files, values);
  const folders = [
    ...new Set(first.filter(({ kind }) => kind === 'directory').map(({ text }) => pathFrom(home, text))),
  ];
  const named = first.find(({ kind }) => kind === 'map');
  const map = named && (await library.find(pathFrom(home, named.text)));
  if (named && !map)
    throw missingFile(library, 'missing-map', `The map "${named.text}"`, [pathFrom(home, named.text)], {
      path: scenario.path,
      line: named.line,
    });

  const tried = new Set<string>();
  for (let needs = first; ; needs = await needsOf(files, values)) {
    const wanted = needs.filter(({ kind, text }) => kind === 'catalog' && !tried.has(text));
    if (!wanted.length) return { files, map, folders };
    for (const { text, line } of wanted) {
      tried.add(text);
      const found = await catalogsNamed(library, text, folders);
      files.push(...found.filter(({ path }) => files.every((file) => file.path !== path)));
      // A catalog that only other catalogs name may never be needed.
      if (found.length || !line) continue;
      const sought = (folders.length ? folders : [home]).map((folder) => pathFrom(folder, `${nameOf(text)}.xosc`));
      throw missingFile(library, 'missing-catalog', `The catalog "${text}"`, sought, { path: scenario.path, line });
    }
  }
}
