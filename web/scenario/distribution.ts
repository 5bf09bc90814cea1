// Gives the variations of a distribution.
import { invalidArgument } from '../core/arguments.ts';
import { known } from '../core/instance.ts';
import { whole } from '../sim/options.ts';
import * as c from './boundary.generated.ts';
import { fileSetOf, type OpenFile } from './library.ts';
import { createInstance } from './module.ts';
import type { Distribution } from './types.ts';

export type OpenDistribution = Omit<Distribution, 'variation'> & { scenarioPath: string };

/** It keeps a small instance with the parsed file, which goes when nothing refers to the distribution any more. */
export async function openDistribution(file: OpenFile): Promise<OpenDistribution> {
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const files = fileSetOf(wasm, [file]);
  const { count, scenarioPath } = known(c.getVariation(wasm, { files, file: 0, index: 0 }));
  return {
    count,
    scenarioPath,
    valuesOf(variation): Record<string, string> {
      if (whole('variation', variation, 0) >= count)
        throw invalidArgument('variation', `from 0 to ${count - 1}`, variation);
      const { values } = known(c.getVariation(wasm, { files, file: 0, index: variation }));
      return Object.fromEntries(values.map(({ name, value }) => [name, value]));
    },
  };
}
