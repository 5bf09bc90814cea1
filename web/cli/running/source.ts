// Finds the map and the stored demo in what the command was given. It never uses the network.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isMapFile, isScenarioFile } from '../../scenario/paths.ts';
import { textOf } from '../../text/text-file.ts';
import { type Flags, UsageError } from '../command.ts';
import { readWith } from '../input.ts';
import { isLink, type Link, linkInFile, readLink } from './link-format.ts';
import { type MapSource, SAMPLE_ADDRESS, sampleTown, VIEWED_ADDRESS } from './link-maker.ts';

/** `file` is the operand, unless that is itself a link. What is called the `map` may be a scenario's file. */
export type Source = { file?: string } & ({ link: Link } | { link?: undefined; map: MapSource });

/** This many bytes of a file tell whether it is OpenSCENARIO, whatever its name. */
const HEAD_BYTES = 4096;

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b;

export function holdsScenario(source: Source): boolean {
  if (source.link) return !!(source.link.scenario ?? source.link.state.scenario);
  const { name, bytes } = source.map;
  if (isMapFile(name)) return false;
  return isScenarioFile(name) || isZip(bytes) || /<OpenSCENARIO[\s>]/.test(textOf(bytes.subarray(0, HEAD_BYTES)));
}

const mapIn = (file: string, bytes: Uint8Array): MapSource => ({ name: basename(file), file, bytes });

export async function readSource(flags: Flags): Promise<Source> {
  const [operand] = flags.operands;
  if (isLink(operand) && !existsSync(operand)) return { link: readLink(operand) };
  if (/#v=\d+$/.test(operand) && !existsSync(operand))
    throw new UsageError('The link ends before its first &. Put it in quotes, so that the shell leaves it whole.');
  const source = await readWith(operand, (bytes): Source => {
    const link = linkInFile(bytes);
    return link ? { file: operand, link } : { file: operand, map: mapIn(operand, bytes) };
  });
  const forLinks = [...(holdsScenario(source) ? [] : ['map']), 'show-code', 'trust-code'].find((name) =>
    flags.has(name),
  );
  if (!source.link && forLinks) throw new UsageError(`--${forLinks} is for a link, and ${operand} holds none.`);
  return source;
}

export async function mapOf(source: Source, flags: Flags): Promise<MapSource> {
  if (!source.link) return source.map;
  const file = flags.text('map');
  if (file) return readWith(file, (bytes) => mapIn(file, bytes));
  const { map, state } = source.link;
  if (map === SAMPLE_ADDRESS) return { name: map, bytes: sampleTown() };
  if (map instanceof Uint8Array)
    return { name: (typeof state.name === 'string' && state.name) || "the link's map", bytes: map };
  if (!map) throw new UsageError('The link holds a sketch and no map. Save its map in the app, and pass --map FILE.');
  if (map === VIEWED_ADDRESS) throw new UsageError('The map was too large for this link. Pass it as --map FILE.');
  throw new UsageError(
    `The link's map is at ${map}, and the command fetches nothing. Download it, and pass --map FILE.`,
  );
}
