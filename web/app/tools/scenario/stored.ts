// What a link holds of a scenario. docs/sharing.md gives the format.
import type { ParameterValues, Scenario } from 'laneway/scenario';
import { t } from './chinese.ts';
import { textOf } from './files.ts';

const VERSION = 1;
/** A scenario may never stop, so a link takes it at most this many seconds from its start. */
const MAX_SECONDS = 3600;

export type Stored = {
  path?: string;
  mapPath?: string | null;
  files?: Record<string, string>;
  variation?: number;
  parameters: ParameterValues;
  time: number;
};

/** The map that is shown goes beside the state. A map of another variation goes among the files, unless it is packed. */
export function storeScenario(scenario: Scenario, parameters: ParameterValues, time: number): object {
  const { path, mapPath, distribution } = scenario;
  const others = Object.entries(scenario.files).filter(([name]) => name !== mapPath && !/(z|\.gz)$/i.test(name));
  const files = Object.fromEntries(others.map(([name, bytes]) => [name, textOf(bytes)]));
  return { version: VERSION, path, mapPath, files, variation: distribution?.variation, parameters, time };
}

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && !!value;

/** Throws a message for the user. The library checks the variation and the parameters. */
export function readStored(saved: unknown): Stored {
  const { version, path, mapPath, files, variation, parameters, time } = isRecord(saved)
    ? saved
    : ({} as Record<string, unknown>);
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('The scenario’s link was made by a newer Laneway, as version {}.', version));
  const hasTexts = isRecord(files) && Object.values(files).every((text) => typeof text === 'string');
  return {
    path: typeof path === 'string' ? path : undefined,
    mapPath: typeof mapPath === 'string' ? mapPath : undefined,
    files: hasTexts ? (files as Record<string, string>) : undefined,
    variation: (variation ?? undefined) as number | undefined,
    parameters: isRecord(parameters) ? (parameters as ParameterValues) : {},
    time: typeof time === 'number' && time > 0 ? Math.min(time, MAX_SECONDS) : 0,
  };
}
