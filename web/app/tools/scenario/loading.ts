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

export const urlOf = (address: string): URL => new URL(address, document.baseURI);

export const isMissing = (error: unknown): boolean =>
  error instanceof LanewayError && /^missing-(map|catalog|scenario)$/.test(error.code);

export function load({ address = '', files, path = '', variation, parameters }: Wish): Promise<Scenario> {
  const source = files?.[path];
  return loadScenario(source ?? urlOf(address), { ...(files && { files, path }), variation, parameters });
}
