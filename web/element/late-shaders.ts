// The copy of three.js in dist/cdn fetches the shaders of lit materials only when a page's own object needs them.
import type { WebGLRenderer } from 'three';
import { LanewayError } from '../core/errors.ts';

/** If the renderer has had to pass over an object since the last call, this resolves once it can be drawn. */
export function lateShaders(renderer: WebGLRenderer & { lateShaders?: Promise<void> }): Promise<void> | undefined {
  const fetching = renderer.lateShaders;
  renderer.lateShaders = undefined;
  return fetching?.catch((cause: unknown): never => {
    throw new LanewayError('engine-unavailable', 'The shaders for an added object could not be fetched.', { cause });
  });
}
