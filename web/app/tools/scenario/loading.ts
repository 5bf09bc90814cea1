// Loads the scenario that the user has asked for, and finds out what it still lacks.
import { LanewayError } from 'laneway';
import { loadScenario, type Scenario, type ScenarioEntry, type Variant } from 'laneway/scenario';
import type { Files } from './files.ts';

/**
 * `address` is as a link names it. Without `files`, all is read from there, and otherwise it is that of their archive.
 * `choices` are the scenarios that came together with this one, and `borrowed` the files that were taken from earlier ones.
 */
export type Wish = Variant & {
  address?: string;
  files?: Files;
  path?: string;
  choices?: ScenarioEntry[];
  borrowed?: string[];
};

/** The search for a variation that can be played goes on by this factor, for this many tries. */
const STRIDE = 1.4;
const MAX_TRIES = 40;

export const urlOf = (address: string): URL => new URL(address, document.baseURI);

const codeOf = (error: unknown): string => (error instanceof LanewayError ? error.code : '');

export const isLeftOut = (error: unknown): boolean => codeOf(error) === 'parameter-constraint';
export const isMissing = (error: unknown): boolean => /^missing-(map|catalog|scenario)$/.test(codeOf(error));

function loadExactly({ address = '', files, path = '', variation, parameters }: Wish): Promise<Scenario> {
  const source = files?.[path];
  return loadScenario(source ?? urlOf(address), { ...(files && { files, path }), variation, parameters });
}

/** A distribution's first variation may break a constraint. Unless that one was asked for, a later one is loaded then. */
export async function load(wish: Wish): Promise<Scenario> {
  try {
    return await loadExactly(wish);
  } catch (error) {
    let canGoOn = isLeftOut(error) && wish.variation === undefined;
    for (let tries = 0, variation = 1; canGoOn && tries < MAX_TRIES; tries++, variation = Math.ceil(STRIDE * variation))
      try {
        return await loadExactly({ ...wish, variation });
      } catch (later) {
        if (isMissing(later)) throw later;
        canGoOn = isLeftOut(later);
      }
    throw error;
  }
}
