// Reads and writes the text after the # of a link. docs/sharing.md gives the format.
import type { ViewerState } from 'laneway/element';
import { t } from '../language.ts';
import { pack, unpack } from './packing.ts';

/** The app adds the map's name and its own checkboxes to the viewer's state, and each tool may add a field. */
export type SharedState = ViewerState & {
  name?: string;
  toggles?: string[];
  /** The names of the tools whose panels are open. */
  panels?: string[];
  /** The tools' fields that the sender had, but that this link does not hold. */
  leftOut?: string[];
  [toolField: string]: unknown;
};
/** `map` is an address, or the map itself. Without a state, the whole map is shown. */
export type Link = { map?: string | Blob; state?: SharedState };
export type LinkLimits = { characters: number; stateBytes: number; mapBytes: number };

const VERSION = 1;
/** No longer link is made. Browsers take more, but mail and chat programs seldom do. */
export const MAX_LINK_CHARACTERS = 60_000;

const MIB = 1 << 20;
/** A link or an exported page that is larger than this, once inflated, is refused. */
const LINK_LIMITS: LinkLimits = { characters: 2_000_000, stateBytes: 16 * MIB, mapBytes: 64 * MIB };
export const PAGE_LIMITS: LinkLimits = { characters: Infinity, stateBytes: 256 * MIB, mapBytes: 512 * MIB };

/**
 * Gives undefined if the link would have more than `most` characters. `packedMap` is what `pack` gave. Leave `map` out if a
 * tool makes it from the state.
 */
export async function writeLink(
  state: SharedState,
  map: { address: string } | { packedMap: string } | undefined,
  most: number,
): Promise<string | undefined> {
  const packedState = await pack(new Blob([JSON.stringify(state)]), most);
  // The map comes first, so that a link that is cut short always fails the state's checksum.
  const place = map && ('address' in map ? `map=${encodeURIComponent(map.address)}&` : `file=${map.packedMap}&`);
  const text = `v=${VERSION}&${place ?? ''}state=${packedState}`;
  return packedState && text.length <= most ? text : undefined;
}

/** Reads `#map=URL`. The address may be percent-encoded or not; unlike in a form, a plus sign in it stays one. */
function plainAddress(text: string): string | undefined {
  const value = /^(?:.*?&)?map=(.+)$/.exec(text)?.[1];
  // An address that is written out keeps its own escapes and query.
  if (!value || value.includes('/')) return value;
  try {
    return decodeURIComponent(value.split('&')[0]);
  } catch {
    return value;
  }
}

/** Rejects with a message for the user. `makesMap` says whether a state needs no map beside it. */
export async function readLink(
  text: string,
  makesMap: (state: SharedState) => boolean,
  limits: LinkLimits = LINK_LIMITS,
): Promise<Link> {
  if (!text.startsWith('v=')) return { map: plainAddress(text) };
  const tooLarge = new Error(t('The link is too large to open. Ask for the HTML file instead.'));
  if (text.length > limits.characters) throw tooLarge;
  const fields = new Map(text.split('&').map((field) => field.split('=', 2) as [string, string]));
  const version = Number(fields.get('v'));
  if (version > VERSION) throw new Error(t('The link was made by a newer Laneway, as version {}.', version));
  const inflated = async (name: string, most: number): Promise<Blob> => {
    const blob = await unpack(fields.get(name) ?? '', most);
    if (!blob) throw tooLarge;
    return blob;
  };
  try {
    const state = JSON.parse(await (await inflated('state', limits.stateBytes)).text()) as SharedState;
    const address = fields.get('map');
    if (version !== VERSION || typeof state.version !== 'number') throw new Error('no version');
    if (makesMap(state) && !fields.has('file')) return { state };
    return { state, map: address ? decodeURIComponent(address) : await inflated('file', limits.mapBytes) };
  } catch (cause) {
    if (cause === tooLarge) throw cause;
    const message = t('The link is damaged, and was probably cut short when it was copied. Ask for it again.');
    // Optional: only the console shows a cause.
    throw new Error(message, { cause });
  }
}
