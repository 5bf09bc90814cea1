// Runs a controller. It is a worker of the sandboxed frame, and so has that frame's opaque origin and its policy.
import { createMath, type Observation } from 'laneway/sim';

export type SandboxStart = { code: string; seed: number };
/** The worker replies once to the start, and once to each observation. */
export type SandboxReply = { error?: string; control?: Record<string, unknown> };

/** Function() puts this many lines before the user's code. */
const HEADER_LINES = 2;

function describe(error: unknown): string {
  const line = error instanceof Error ? /(?:<anonymous>|Function):(\d+):/.exec(error.stack ?? '')?.[1] : undefined;
  return String(error) + (line ? ` (line ${Number(line) - HEADER_LINES})` : '');
}

addEventListener(
  'message',
  ({ data: { code, seed }, ports: [port] }: MessageEvent<SandboxStart>): void => {
    const attempt = async (job: () => SandboxReply | Promise<SandboxReply>): Promise<void> => {
      try {
        port.postMessage(await job());
      } catch (error) {
        port.postMessage({ error: describe(error) });
      }
    };
    let control: (observation: Observation) => unknown;
    port.addEventListener(
      'message',
      ({ data }: MessageEvent<Observation>): void =>
        void attempt(async (): Promise<SandboxReply> => {
          const answer = await control(data);
          if (typeof answer !== 'object' || !answer)
            throw new TypeError('control must return { throttle, brake, steering }.');
          const { throttle, brake, steering, reverse } = answer as Record<string, unknown>;
          if ([throttle, brake, steering].some(Number.isNaN)) throw new RangeError('control returned NaN.');
          return { control: { throttle, brake, steering, reverse } };
        }),
    );
    port.start();
    void attempt((): SandboxReply => {
      globalThis.Math = createMath(seed);
      // oxlint-disable-next-line typescript/no-implied-eval
      const defined: unknown = new Function(`${code}\n;return typeof control === 'function' ? control : undefined;`)();
      if (!defined) throw new TypeError('The code must define a function control(observation).');
      control = defined as typeof control;
      return {};
    });
  },
  { once: true },
);
