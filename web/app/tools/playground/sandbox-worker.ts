// Runs a controller. It is a worker of the sandboxed frame, and so has that frame's opaque origin and its policy.
import { checkAnswer, type CheckedAnswer, createMath, type Observation } from 'laneway/sim';

export type SandboxStart = { code: string; seed: number };
/** The worker replies when it has started, when the code has been evaluated, and then once to each observation. */
export type SandboxReply = CheckedAnswer & { thrown?: string; line?: number; lacksControl?: boolean };

/** Function() puts this many lines before the user's code. */
const HEADER_LINES = 2;

function describe(error: unknown): SandboxReply {
  const line = error instanceof Error ? /(?:<anonymous>|Function):(\d+):/.exec(error.stack ?? '')?.[1] : undefined;
  return { thrown: String(error), line: line ? Number(line) - HEADER_LINES : undefined };
}

addEventListener(
  'message',
  ({ data: { code, seed }, ports: [port] }: MessageEvent<SandboxStart>): void => {
    const attempt = async (job: () => SandboxReply | Promise<SandboxReply>): Promise<void> => {
      try {
        port.postMessage(await job());
      } catch (error) {
        port.postMessage(describe(error));
      }
    };
    let control: (observation: Observation) => unknown;
    port.addEventListener(
      'message',
      ({ data }: MessageEvent<Observation>): void => void attempt(async () => checkAnswer(await control(data))),
    );
    port.start();
    port.postMessage({});
    void attempt((): SandboxReply => {
      globalThis.Math = createMath(seed);
      // oxlint-disable-next-line typescript/no-implied-eval
      const defined: unknown = new Function(`${code}\n;return typeof control === 'function' ? control : undefined;`)();
      control = defined as typeof control;
      return { lacksControl: !defined };
    });
  },
  { once: true },
);
