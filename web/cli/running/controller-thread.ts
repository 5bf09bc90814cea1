// The script of the thread in which a controller runs. It evaluates the code as the playground does, but is no sandbox.
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { compileFunction } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { checkAnswer, type CheckedAnswer, createMath, type Observation } from '../../sim/index.ts';

/** `file` names the code in messages. No more is passed on once `maxOutput` characters have been printed. */
export type ThreadStart = { code: string; file: string; seed: number; maxOutput: number };
/**
 * The thread replies when it has started, when the code has been evaluated, and then once to each observation. A message
 * with `printed` is no reply.
 */
export type ThreadMessage = Pick<CheckedAnswer, 'control' | 'ignored'> & { fault?: string; printed?: string };

/** Stacks give the code this name, which unlike a file's needs no escaping. */
const SOURCE = 'laneway-controller';
const LINE_IN_STACK = new RegExp(`${SOURCE}:(\\d+)`);
const MAX_FAULT_CHARACTERS = 500;
/** V8 says this of code that was written as a module. */
const AS_MODULE =
  /Unexpected token 'export'|import statement|import\.meta|dynamic import|top level bodies of modules|^ReferenceError: (module|exports|require) is not defined/;
const PLAIN_SCRIPT =
  'A controller is one plain script, as in the playground: write function control(observation), without import, export, require or module.exports.';

const { code, file, seed, maxOutput } = workerData as ThreadStart;
const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

function faultOf(error: unknown): ThreadMessage {
  const line = error instanceof Error ? LINE_IN_STACK.exec(error.stack ?? '')?.[1] : undefined;
  const text = String(error).slice(0, MAX_FAULT_CHARACTERS);
  const explained = AS_MODULE.test(text) ? `${text.replace(/\.?$/, '.')} ${PLAIN_SCRIPT}` : text;
  return { fault: `${file}${line ? `:${line}` : ''}: ${explained}` };
}

function replyFor(answer: unknown): ThreadMessage {
  const { control, ignored, wrong } = checkAnswer(answer);
  if (!wrong) return { control, ignored };
  const shown = wrong.shown.slice(0, MAX_FAULT_CHARACTERS);
  if (wrong.name)
    return { fault: `${file}: control returned ${wrong.name}: ${shown}, but that must be a finite number.` };
  const returned = shown === 'undefined' ? 'nothing' : shown;
  return {
    fault: `${file}: control returned ${returned}. It must return an object, such as { throttle: 1, steering: 0 }.`,
  };
}

/** A thread's own console would lose its last lines when the thread is ended, and those tell most about a failure. */
function postingConsole(): Console {
  let length = 0;
  const write = (printed: string, _: string, done: () => void): void => {
    if (length <= maxOutput) post({ printed: printed.slice(0, maxOutput + 1) });
    length += printed.length;
    done();
  };
  return new Console(new Writable({ write, decodeStrings: false }));
}

function evaluate(): ThreadMessage {
  // Compiled by itself first, code that ends too early is not blamed on the line that is added to it.
  compileFunction(code, [], { filename: SOURCE });
  const body = `${code}\n;return typeof control === 'function' ? control : undefined;`;
  const control = (compileFunction(body, [], { filename: SOURCE }) as () => unknown)();
  if (typeof control !== 'function') return { fault: `${file}: The code must define a function control(observation).` };
  const answer = async (observation: Observation): Promise<ThreadMessage> =>
    replyFor(await (control as (seen: Observation) => unknown)(observation));
  parentPort?.on('message', (observation: Observation): void => void answer(observation).catch(faultOf).then(post));
  return {};
}

globalThis.Math = createMath(seed);
Object.assign(globalThis, { console: postingConsole(), self: globalThis });
process.on('uncaughtException', (error): void => post(faultOf(error)));
post({});
try {
  post(evaluate());
} catch (error) {
  post(faultOf(error));
}
