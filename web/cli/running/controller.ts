// Asks a controller that runs in a thread of its own, so that it starts afresh and can be ended even in an endless loop.
import { Worker } from 'node:worker_threads';
import type { Control, Observation } from '../../sim/index.ts';
import type { ThreadMessage, ThreadStart } from './controller-thread.ts';

/** `file` names the code in messages, and `answerLimit` is in seconds of real time. */
export type ControllerSource = { code: string; file: string; answerLimit: number };

/** This is the controller's own failure, which ends only its run. */
export class ControllerFault extends Error {}

/** The code has at least this many seconds to be evaluated, as in the playground. */
const START_LIMIT = 10;
/** Time is counted in waits of this length, so that a spell in which the process was suspended does not count. */
const WAIT_MS = 100;
/** A controller's objects may take this many MiB, and all that it holds, typed arrays included, that many. */
const MAX_HEAP_MIB = 512;
const MAX_MEMORY_MIB = 1024;
const MIB = 1 << 20;
const MAX_OUTPUT_CHARACTERS = 100_000;
const MAX_IGNORED_NAMES = 8;

export class Controller {
  /** The controller has returned these names, which mean nothing to the car. */
  readonly ignored: Set<string> = new Set();
  readonly #source: ControllerSource;
  readonly #thread: Worker;
  readonly #watchdog: NodeJS.Timeout = setInterval((): void => this.#watch(), WAIT_MS);
  readonly #memoryBefore: number = process.memoryUsage.rss();
  /** These replies have not been taken yet. */
  readonly #replies: ThreadMessage[] = [];
  #awaited?: { wake: () => void; limit: number; waits: number };
  #isStarted: boolean = false;
  #output: string = '';

  constructor(source: ControllerSource, seed: number) {
    const { code, file } = (this.#source = source);
    const workerData: ThreadStart = { code, file, seed, maxOutput: MAX_OUTPUT_CHARACTERS };
    // Every built script lies in dist/lib.
    this.#thread = new Worker(new URL('./cli-controller.js', import.meta.url), {
      workerData,
      stdout: true,
      stderr: true,
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
    });
    for (const stream of [this.#thread.stdout, this.#thread.stderr])
      stream.setEncoding('utf8').on('data', (printed: string): void => this.#take({ printed }));
    this.#thread.on('message', (message: ThreadMessage): void => this.#take(message));
    this.#thread.on('error', ({ code: cause, message }: NodeJS.ErrnoException): void =>
      this.#fail(cause === 'ERR_WORKER_OUT_OF_MEMORY' ? 'The controller ran out of memory.' : message),
    );
    this.#thread.on('exit', (status): void => this.#fail(`The controller called process.exit(${status}).`));
  }

  /** This is what the controller has printed. */
  get output(): string {
    if (this.#output.length <= MAX_OUTPUT_CHARACTERS) return this.#output;
    return `${this.#output.slice(0, MAX_OUTPUT_CHARACTERS)}\n(Only the first ${MAX_OUTPUT_CHARACTERS} characters are kept.)\n`;
  }

  #take(message: ThreadMessage): void {
    if (message.printed === undefined) {
      this.#replies.push(message);
      this.#awaited?.wake();
    } else if (this.#output.length <= MAX_OUTPUT_CHARACTERS) this.#output += message.printed;
  }

  #fail(reason: string): void {
    this.#take({ fault: `${this.#source.file}: ${reason}` });
  }

  #watch(): void {
    const awaited = this.#awaited;
    if (process.memoryUsage.rss() - this.#memoryBefore > MAX_MEMORY_MIB * MIB)
      this.#fail('The controller ran out of memory.');
    else if (awaited && awaited.waits-- <= 0)
      this.#fail(
        `The controller gave no answer within ${awaited.limit} s. Is there an endless loop, or a promise that never settles?`,
      );
  }

  /** Waits for the next reply for `limit` seconds. */
  async #reply(limit: number): Promise<ThreadMessage> {
    if (!this.#replies.length)
      await new Promise<void>((wake): void => void (this.#awaited = { wake, limit, waits: (1000 * limit) / WAIT_MS }));
    this.#awaited = undefined;
    const reply = this.#replies.shift() ?? {};
    if (reply.fault) throw new ControllerFault(reply.fault);
    return reply;
  }

  /** Rejects with a `ControllerFault`. */
  async ask(observation: Observation): Promise<Control | undefined> {
    const { answerLimit } = this.#source;
    if (!this.#isStarted) {
      await this.#reply(Infinity); // Until its first reply, the thread runs none of the user's code.
      await this.#reply(Math.max(START_LIMIT, answerLimit));
      this.#isStarted = true;
    }
    this.#thread.postMessage(observation, []);
    const { control, ignored = [] } = await this.#reply(answerLimit);
    for (const name of ignored) if (this.ignored.size < MAX_IGNORED_NAMES) this.ignored.add(name);
    return control;
  }

  async dispose(): Promise<void> {
    clearInterval(this.#watchdog);
    await this.#thread.terminate();
  }
}
