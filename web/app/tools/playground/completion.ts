// Offers the names of what a controller sees, and of what it returns.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { t } from './chinese.ts';
import { ANSWER, LINE, type Members, OBSERVATION, type Shape } from './shapes.ts';

// The code is unfinished while it is typed, so these patterns read it and not the syntax tree.
/** This is the head of the function `control`, up to its parameter. */
const HEAD = String.raw`\bcontrol\s*(?:\(|=\s*(?:async\s*)?(?:function\s*\w*\s*)?\(?)\s*`;
/** This is a name with members and indices, such as `seen.radar[0]`. */
const PATH = String.raw`\w+(?:\??\.\w+|(?:\?\.)?\[[^\]]*\]|\(-?\d+\))*`;
/** The cursor is where a name can start inside braces. */
const IN_BRACES = String.raw`\{(?:[^{}]*,)?\s*$`;
/** Only this many characters before the cursor are searched, and this many variables are followed. */
const LOOK_BACK = 400;
const MAX_DEPTH = 4;

const memberOf = (members: Members | undefined, name: string): Shape | undefined =>
  Object.entries(members ?? {}).find(([known]) => known === name)?.[1];

/** Works out what a variable holds, from where the code binds it, or else from its name. */
function shapeOfName(name: string, code: string, depth: number): Shape | undefined {
  const found = (pattern: string): string | undefined => new RegExp(pattern).exec(code)?.[1];
  if (found(`${HEAD}(\\w+)`) === name) return { about: 'm/s', members: OBSERVATION };
  const list =
    found(`\\b${name}\\s+of\\s+(${PATH})`) ?? found(`\\b(${PATH})\\.\\w+\\(\\s*\\(?${name}\\b[^()]*\\)?\\s*=>`);
  if (list) return shapeOf(list, code, depth + 1)?.items;
  const value = found(`\\b(?:const|let|var)\\s+${name}\\s*=\\s*(${PATH})`);
  if (value) return shapeOf(value, code, depth + 1);
  const picked = found(`\\b(?:const|let|var)\\s*\\{[^{}]*\\b${name}\\b[^{}]*\\}\\s*=\\s*(${PATH})`);
  const member = picked ? memberOf(shapeOf(picked, code, depth + 1)?.members, name) : undefined;
  return member ?? memberOf({ ...OBSERVATION, ...OBSERVATION.borders.members }, name);
}

function shapeOf(path: string, code: string, depth: number = 0): Shape | undefined {
  const [name, ...steps] = path.replaceAll(/\[[^\]]*\]|\.at\(-?\d+\)/g, '.0').split(/[?.]+/);
  let shape = depth < MAX_DEPTH && /^\w+$/.test(name) ? shapeOfName(name, code, depth) : undefined;
  for (const step of steps) {
    if (step === '0' || step === 'find') shape = shape?.items;
    else if (step !== 'filter') shape = memberOf(shape?.members, step);
  }
  return shape;
}

/** `before` and `after` are the code on either side of the word that is being typed. */
function membersAt(before: string, after: string, code: string): Members | undefined {
  const path = new RegExp(`\\b(${PATH})\\??\\.$`).exec(before)?.[1];
  if (path) return shapeOf(path, code)?.members;
  if (new RegExp(HEAD + IN_BRACES).test(before)) return OBSERVATION;
  if (new RegExp(String.raw`(?:\breturn|=>\s*\()\s*${IN_BRACES}`).test(before)) return ANSWER;
  if (new RegExp(String.raw`\bdraw:\s*\[(?:[^[\]]*,)?\s*${IN_BRACES}`).test(before)) return LINE;
  const source = new RegExp(String.raw`^[\w\s,]*\}\s*=\s*(${PATH})`).exec(after)?.[1];
  return source ? shapeOf(source, code)?.members : undefined;
}

export function completeController(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  if (/Comment|String/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const from = context.matchBefore(/\w*/)?.from ?? pos;
  const before = state.sliceDoc(Math.max(0, from - LOOK_BACK), from);
  if (from === pos && !explicit && !before.endsWith('.')) return null;
  const members = membersAt(before, state.sliceDoc(pos, pos + LOOK_BACK), state.doc.toString());
  const options = Object.entries(members ?? {}).map(([label, { about }]): Completion => ({
    label,
    detail: t(about),
    type: 'property',
    boost: 1,
  }));
  return members ? { from, options, validFor: /^\w*$/ } : null;
}
