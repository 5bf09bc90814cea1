// Describes and writes the text after the # of a link. docs/sharing.md gives the format.
import type { ViewerState } from 'laneway/element';
import { pack } from './packing.ts';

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
/** `map` is an address, or the map itself. `scenario` is an address in its place. Without a state, the whole map is shown. */
export type Link = { map?: string | Blob; scenario?: string; state?: SharedState };
export type LinkLimits = { characters: number; stateBytes: number; mapBytes: number };

export const VERSION = 1;
/** No longer link is made. Browsers take more, but mail and chat programs seldom do. */
export const MAX_LINK_CHARACTERS = 60_000;

export const MIB = 1 << 20;
/** An exported page that is larger than this, once inflated, is refused. */
export const PAGE_LIMITS: LinkLimits = { characters: Infinity, stateBytes: 256 * MIB, mapBytes: 512 * MIB };

/**
 * Gives undefined if the link would have more than `most` characters. `packedMap` is what `pack` gave. Leave `map` out if a
 * tool makes it from the state.
 */
export async function writeLink(
  state: SharedState,
  map: { address: string; field?: 'scenario' } | { packedMap: string } | undefined,
  most: number,
): Promise<string | undefined> {
  const packedState = await pack(new Blob([JSON.stringify(state)]), most);
  // The map comes first, so that a link that is cut short always fails the state's checksum.
  const place =
    map && ('address' in map ? `${map.field ?? 'map'}=${encodeURIComponent(map.address)}&` : `file=${map.packedMap}&`);
  const text = `v=${VERSION}&${place ?? ''}state=${packedState}`;
  return packedState && text.length <= most ? text : undefined;
}

/** Reads `#map=URL`. The address may be percent-encoded or not; unlike in a form, a plus sign in it stays one. */
export function plainAddress(text: string): string | undefined {
  const value = /^(?:.*?&)?map=(.+)$/.exec(text)?.[1];
  // An address that is written out keeps its own escapes and query.
  if (!value || value.includes('/')) return value;
  try {
    return decodeURIComponent(value.split('&')[0]);
  } catch {
    return value;
  }
}
