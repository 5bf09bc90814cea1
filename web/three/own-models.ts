// The user's own models. The code that reads them is fetched with the first.
import type { Object3D } from 'three';
import { LanewayError } from '../core/errors.ts';
import type { Model } from './late/vehicles/model.ts';
import type { ModelOptions, ModelSource } from './types.ts';

export class OwnModels {
  /** These replace the stock models, by kind or `ego`. */
  readonly byKind: Map<string, Model> = new Map();
  /** This numbers the calls of `set` for each kind, so that a slow one cannot undo a later one. */
  readonly turns: Map<string, { begun: number; shown: number }> = new Map();
  /** These were given to `addObject`, and may need light. One that has lost its parent has been removed. */
  readonly objects: Set<Object3D> = new Set();

  /** An address is relative to `base`. */
  async set(kind: string, source: ModelSource | null, options: ModelOptions | undefined, base: string): Promise<void> {
    const { setModel } = await import('./late/vehicles/own/set-model.ts').catch((cause: unknown): never => {
      throw new LanewayError('engine-unavailable', 'The code that reads models could not be fetched.', { cause });
    });
    return setModel(this, kind, source, options, base);
  }
}
