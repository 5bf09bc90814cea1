// The page's end of the sandbox. Removing the frame ends its worker, even in an endless loop.
import { checkAnswer, type Control, type DrawnLine, type Observation } from 'laneway/sim';
import { t } from './chinese.ts';
import type { SandboxReply, SandboxStart } from './sandbox-worker.ts';
import { wordedError, type Wording } from './wording.ts';

/** The frame needs a page of its own, since `srcdoc` would inherit the host's policy. build.mjs makes it. */
const PAGE = './sandbox.html';
/** The page has this long to arrive, its worker and the code each this long to start, and each answer this long. */
const FETCH_MS = 30_000;
const START_MS = 10_000;
const ANSWER_MS = 3000;
const WAIT_MS = 100;
const MAX_ERROR_CHARACTERS = 500;
const MAX_IGNORED_NAMES = 8;

/** This is a controller's answer, checked on this side of the sandbox. */
export type Reply = { control: Control; plot?: Record<string, number>; draw?: DrawnLine[] };

/** The sandbox itself has failed, which is no fault of the code. */
export class SandboxFailure extends Error {}

const notFetched: Wording = () =>
  t(
    'The page that runs your code, sandbox.html, could not be fetched or is blocked. Check the connection, and press Run again.',
  );
const notStarted: Wording = () => t('The browser did not start the worker that runs your code.');
const looping = (ms: number): string =>
  t('The controller gave no answer within {} s. Is there an endless loop?', ms / 1000);

/** Whatever comes from the sandbox may be forged, so only text of a bounded length is taken from it. */
const textOf = (value: unknown): string => (typeof value === 'string' ? value.slice(0, MAX_ERROR_CHARACTERS) : '');

function faultIn({ thrown, line, lacksControl, wrong }: SandboxReply): Wording | undefined {
  if (typeof thrown === 'string')
    return () => (typeof line === 'number' ? t('Line {}: {}', line, textOf(thrown)) : textOf(thrown));
  if (lacksControl) return () => t('The code must define a function control(observation).');
  if (!wrong) return undefined;
  const shown = textOf(wrong.shown);
  if (wrong.name)
    return () => t('control returned {}: {}, but that must be a finite number.', textOf(wrong.name), shown);
  const returned = (): string => (shown === 'undefined' ? t('nothing') : shown);
  return () => t('control returned {}. It must return an object, such as { throttle: 1, steering: 0 }.', returned());
}

export class Sandbox {
  /** The controller has returned these names, which mean nothing to the car, or of which a part was left out. */
  readonly ignored: Set<string> = new Set();
  readonly #frame: HTMLIFrameElement = Object.assign(document.createElement('iframe'), { hidden: true });
  readonly #channel: MessageChannel = new MessageChannel();
  #settle?: (reply: SandboxReply, fault?: Wording) => void;
  #isDisposed: boolean = false;

  /** Waits for the next reply, and fails with `whenSilent` if none comes. */
  async #reply(ms: number, whenSilent: Wording): Promise<SandboxReply> {
    if (this.#isDisposed) return {};
    return new Promise((resolve, reject): void => {
      // The time is counted in short waits, so that a spell in which the page was blocked does not count against the controller.
      let waits = ms / WAIT_MS;
      const timer = setInterval((): void => {
        if (!--waits) this.#settle?.({}, whenSilent);
      }, WAIT_MS);
      this.#settle = (reply, fault = faultIn(reply)): void => {
        clearInterval(timer);
        this.#settle = undefined;
        if (fault === notFetched || fault === notStarted) reject(wordedError(fault, SandboxFailure));
        else if (fault) reject(wordedError(fault));
        else resolve(reply);
      };
    });
  }

  /** Waits for each stage in turn, so that a failure is blamed on the right one. */
  async start(start: SandboxStart): Promise<void> {
    const { port1, port2 } = this.#channel;
    port1.addEventListener('message', ({ data }: MessageEvent<SandboxReply | null>): void =>
      this.#settle?.(data ?? {}),
    );
    port1.start();
    this.#frame.sandbox.add('allow-scripts');
    this.#frame.src = PAGE;
    this.#frame.addEventListener('load', (): void => this.#settle?.({}), { once: true });
    document.body.append(this.#frame);
    await this.#reply(FETCH_MS, notFetched);
    // An error page loads too, but only the real one answers.
    this.#frame.contentWindow?.postMessage(start, '*', [port2]);
    await this.#reply(ANSWER_MS, notFetched);
    await this.#reply(START_MS, notStarted);
    await this.#reply(START_MS, () => looping(START_MS));
  }

  /** The code can forge its worker's reply, so that is checked again. */
  async ask(observation: Observation): Promise<Reply> {
    this.#channel.port1.postMessage(observation);
    const reply = await this.#reply(ANSWER_MS, () => looping(ANSWER_MS));
    const { throttle, brake, steering, reverse } = reply.control ?? {};
    const checked = checkAnswer({ throttle, brake, steering, reverse, plot: reply.plot, draw: reply.draw });
    const fault = faultIn(checked);
    if (fault) throw wordedError(fault);
    const { control = {}, plot, draw, ignored = [] } = checked;
    if (draw?.some(({ color }) => color !== undefined && !CSS.supports('color', color))) ignored.push('draw');
    const reported = Array.isArray(reply.ignored) ? reply.ignored.slice(0, MAX_IGNORED_NAMES) : [];
    for (const name of [...ignored, ...reported]) if (this.ignored.size < MAX_IGNORED_NAMES) this.ignored.add(textOf(name));
    return { control, plot, draw };
  }

  /** Ends the controller. A question that is still open gets an empty answer. */
  dispose(): void {
    this.#isDisposed = true;
    this.#settle?.({});
    this.#channel.port1.close();
    this.#frame.remove();
  }
}
