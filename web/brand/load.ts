// Resolves whatever the element was given as its brand. The element fetches this code when it first needs it.
import { invalidArgument } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import { fetchMap } from '../core/source.ts';
import { resolveBrand } from './resolve.ts';
import type { Brand, PresetName, ResolvedBrand } from './types.ts';

/** A single word names a preset, and any other text is an address. */
const WORD = /^\s*[\w-]+\s*$/;
/** A map waits for its brand, so a server that never answers must not hold it up for good. */
const WAIT_SECONDS = 15;
/** An error shows no more of an address than this. */
const MAX_NAME = 200;

function urlOf(address: string, base: string): URL {
  try {
    return new URL(address, base);
  } catch {
    throw invalidArgument('brand', "a preset's name or an address", address);
  }
}

async function fetchBrand(given: string, base: string): Promise<Brand> {
  const response = await fetchMap(urlOf(given, base));
  const name = given.slice(0, MAX_NAME);
  if (!response.ok)
    throw new LanewayError('fetch-failed', `The brand ${name} could not be fetched (HTTP ${response.status}).`);
  const brand: unknown = await response.json().catch((cause: unknown): never => {
    throw new LanewayError('invalid-argument', `The brand ${name} is no JSON file (${messageOf(cause)}).`, { cause });
  });
  return brand as Brand;
}

export async function loadBrand(given: Brand | string, base: string): Promise<ResolvedBrand> {
  if (typeof given !== 'string') return resolveBrand(given);
  if (WORD.test(given)) return resolveBrand(given.trim().toLowerCase() as PresetName);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<never>((_, reject): void => {
    const message = `The brand ${given.slice(0, MAX_NAME)} did not arrive within ${WAIT_SECONDS} s.`;
    timer = setTimeout((): void => reject(new LanewayError('fetch-failed', message)), 1000 * WAIT_SECONDS);
  });
  return resolveBrand(await Promise.race([fetchBrand(given, base), timeUp]).finally((): void => clearTimeout(timer)));
}
