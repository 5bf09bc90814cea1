// This worker builds one navigation mesh. It is built as a classic script with no imports.
import { LanewayError, messageOf } from '../core/errors.ts';
import { bake, type Baked } from './bake.ts';
import type { Ground } from './ground.ts';
import { startRecast } from './recast.ts';
import type { Recipe } from './settings.ts';

export type NavRequest = { ground: Ground; recipe: Recipe };
export type NavReply = {
  progress?: [loaded: number, total: number];
  baked?: Baked;
  failure?: { code: string; message: string };
};

/** Progress is reported at most once in this many milliseconds. */
const REPORT_MS = 50;

const reply = (message: NavReply): void => postMessage(message);

addEventListener('message', ({ data: { ground, recipe } }: MessageEvent<NavRequest>): void => {
  let reportedAt = -Infinity;
  const step = (loaded: number, total: number): void => {
    if (performance.now() - reportedAt < REPORT_MS) return;
    reportedAt = performance.now();
    reply({ progress: [loaded, total] });
  };
  startRecast()
    .then((recast) => bake(recast, ground, recipe, step))
    .then(
      (baked): void => reply({ baked }),
      (error: unknown): void =>
        reply({
          failure: { code: error instanceof LanewayError ? error.code : 'internal', message: messageOf(error) },
        }),
    );
});
