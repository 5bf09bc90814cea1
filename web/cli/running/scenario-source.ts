// Finds a scenario's files in what the command was given. It never uses the network.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isAddress } from '../../scenario/paths.ts';
import { type Flags, UsageError } from '../command.ts';
import { readWith } from '../input.ts';
import { invalidLink, type Link, membersOf } from './link-format.ts';
import type { ScenarioFiles } from './scenario-files.ts';
import { isZip, mapOf, type Source } from './source.ts';

/** A link has stored the `variation` and the `parameters`. */
export type ScenarioSource = {
  files: ScenarioFiles;
  /** If the files lie on disk, their paths count from this folder. */
  folder?: string;
  variation?: number;
  parameters: Record<string, string>;
};

export const SCENARIO_VERSION = 1;
/** The app has the example scenarios at such addresses. */
const EXAMPLE_ADDRESS = /^(\.\/)?scenarios\/[\w-]+\.xosc$/;

function inFile(file: string, bytes: Uint8Array, path?: string): Pick<ScenarioSource, 'files' | 'folder'> {
  if (isZip(bytes)) return { files: { source: { content: bytes }, path } };
  return { files: { source: { url: pathToFileURL(file).href }, path: basename(file) }, folder: dirname(file) };
}

/** Gives the place on disk of a file that the scenario has read, if it has one. */
export function placeOnDisk({ folder }: ScenarioSource, path: string): string | undefined {
  const place = folder === undefined || isAddress(path) ? undefined : resolve(folder, path);
  return place && existsSync(place) ? place : undefined;
}

function textsOf(stored: unknown, what: string): Record<string, string> {
  const entries = Object.entries(membersOf(stored));
  if (entries.some(([, value]) => typeof value === 'object')) throw invalidLink(`The scenario's ${what} are damaged.`);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

async function inLink(link: Link, flags: Flags): Promise<ScenarioSource> {
  const { version, path, mapPath, files: stored, variation, parameters } = membersOf(link.state.scenario);
  if (typeof version === 'number' && version > SCENARIO_VERSION)
    throw invalidLink(`The link's scenario was made by a newer Laneway, as version ${version}.`);
  const variant = {
    variation: (variation ?? undefined) as number | undefined,
    parameters: textsOf(parameters, 'parameters'),
  };
  const own = typeof path === 'string' ? path : undefined;
  const copy = flags.text('scenario');
  if (copy) return { ...variant, ...(await readWith(copy, (bytes) => inFile(copy, bytes, own))) };
  if (link.scenario !== undefined) {
    // Every built script lies in dist/lib.
    const example = EXAMPLE_ADDRESS.test(link.scenario) && new URL(`../app/${link.scenario}`, import.meta.url);
    if (example && existsSync(example)) return { ...variant, files: { source: { url: example.href } } };
    throw new UsageError(
      `The link's scenario is at ${link.scenario}, and the command fetches nothing. Download it, and pass --scenario FILE.`,
    );
  }
  const texts = textsOf(stored, 'files');
  if (own === undefined || !Object.hasOwn(texts, own)) throw invalidLink("The link lacks its scenario's file.");
  const map = typeof mapPath === 'string' ? { [mapPath]: (await mapOf({ link }, flags)).bytes } : {};
  return { ...variant, files: { source: { content: texts[own] }, files: { ...texts, ...map }, path: own } };
}

/** The source is one for which `holdsScenario` is true. */
export async function scenarioIn(source: Source, flags: Flags): Promise<ScenarioSource> {
  if (!source.link && flags.has('scenario') && !isZip(source.map.bytes))
    throw new UsageError(`--scenario is for a zip archive or a link, and ${source.file} is neither.`);
  const found = source.link
    ? await inLink(source.link, flags)
    : { ...inFile(flags.operands[0], source.map.bytes, flags.text('scenario')), parameters: {} };
  const map = flags.text('map');
  if (map) found.files.map = await readWith(map, (bytes) => bytes);
  return found;
}
