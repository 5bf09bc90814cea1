// The page's end of the sandbox. Removing the frame ends its worker, even in an endless loop.
import type { Control, Observation } from 'laneway/sim';
import { t } from './chinese.ts';
import type { SandboxReply, SandboxStart } from './sandbox-worker.ts';

/** The frame needs a page of its own, since `srcdoc` would inherit the host's policy. build.mjs makes it. */
const PAGE = './sandbox.html';
/** A controller has this long to start, and then this long for each answer. */
const START_MS = 10_000;
const ANSWER_MS = 3000;
const WAIT_MS = 100;
const MAX_ERROR_CHARACTERS = 500;

export class Sandbox {
  readonly #frame: HTMLIFrameElement = Object.assign(document.createElement('iframe'), { hidden: true });
  readonly #channel: MessageChannel = new MessageChannel();
  #settle?: (reply: SandboxReply) => void;

  #reply(ms: number): Promise<SandboxReply> {
    return new Promise((resolve, reject): void => {
      // The time is counted in short waits, so that a spell in which the page was blocked does not count against the controller.
      let waits = ms / WAIT_MS;
      const timer = setInterval((): void => {
        if (!--waits)
          this.#settle?.({
            error: t('The controller gave no answer within {} s. Is there an endless loop?', ms / 1000),
          });
      }, WAIT_MS);
      this.#settle = (reply): void => {
        clearInterval(timer);
        this.#settle = undefined;
        // Whatever comes from the sandbox may be forged.
        if (typeof reply?.error === 'string') reject(new Error(reply.error.slice(0, MAX_ERROR_CHARACTERS)));
        else resolve(reply ?? {});
      };
    });
  }

  async start(start: SandboxStart): Promise<void> {
    const { port1, port2 } = this.#channel;
    port1.addEventListener('message', ({ data }: MessageEvent<SandboxReply>): void => this.#settle?.(data));
    port1.start();
    this.#frame.sandbox.add('allow-scripts');
    this.#frame.src = PAGE;
    this.#frame.addEventListener('load', (): void => this.#frame.contentWindow?.postMessage(start, '*', [port2]), {
      once: true,
    });
    document.body.append(this.#frame);
    await this.#reply(START_MS);
  }

  /** The answer is not checked here, since the simulation does that. */
  async ask(observation: Observation): Promise<Control> {
    this.#channel.port1.postMessage(observation);
    return (await this.#reply(ANSWER_MS)).control ?? {};
  }

  /** Ends the controller. A question that is still open gets an empty answer. */
  dispose(): void {
    this.#settle?.({});
    this.#channel.port1.close();
    this.#frame.remove();
  }
}
