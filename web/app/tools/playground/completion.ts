// Offers the names of what a controller sees, and of what it returns.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { Control, Observation } from 'laneway/sim';
import { type Phrase, t } from './chinese.ts';

/** A value has named `members`, or is a list of `items`, or is a number. */
type Shape = { about: Phrase; members?: Members; items?: Shape };
type Members<Name extends string = string> = Record<Name, Shape>;

const POINTS: Shape = {
  about: 'List of points',
  items: { about: 'List of points', members: { x: { about: 'm ahead' }, y: { about: 'm to the left' } } },
};
const LANE: Members<keyof NonNullable<Observation['lane']>> = {
  lateral: { about: 'm to the left' },
  headingError: { about: 'rad to the left' },
  speedLimit: { about: 'm/s, or null' },
};
const ECHO: Members<keyof Observation['radar'][number]> = {
  range: { about: 'm from the bumper' },
  azimuth: { about: 'rad to the left' },
  radialSpeed: { about: 'm/s away' },
  intensity: { about: '0 to 1' },
};
const OBSERVATION: Members<keyof Observation> = {
  time: { about: 's since the start' },
  speed: { about: 'm/s' },
  yawRate: { about: 'rad/s' },
  lane: { about: 'Place in the lane, or null', members: LANE },
  borders: { about: 'The lane’s borders', members: { left: POINTS, right: POINTS } },
  radar: { about: 'List of echoes', items: { about: 'List of echoes', members: ECHO } },
  gap: { about: 'm to what is ahead, or null' },
  route: POINTS,
  distanceToGoal: { about: 'm/s' },
  objects: POINTS,
  horizon: POINTS,
  neighbours: POINTS,
};
const COMMAND: Members<keyof Control> = {
  throttle: { about: '0 to 1' },
  brake: { about: '0 to 1' },
  steering: { about: '-1 to 1, positive to the left' },
  reverse: { about: 'true or false' },
};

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
  return memberOf({ ...OBSERVATION, ...OBSERVATION.borders.members }, name);
}

function shapeOf(path: string, code: string, depth: number = 0): Shape | undefined {
  const [name, ...steps] = path.replaceAll(/\[[^\]]*\]|\.at\(-?\d+\)/g, '.0').split(/[?.]+/);
  let shape = depth < MAX_DEPTH && /^\w+$/.test(name) ? shapeOfName(name, code, depth) : undefined;
  for (const step of steps) shape = step === '0' ? shape?.items : memberOf(shape?.members, step);
  return shape;
}

/** `before` and `after` are the code on either side of the word that is being typed. */
function membersAt(before: string, after: string, code: string): Members | undefined {
  const path = new RegExp(`\\b(${PATH})\\??\\.$`).exec(before)?.[1];
  if (path) return shapeOf(path, code)?.members;
  if (new RegExp(HEAD + IN_BRACES).test(before)) return OBSERVATION;
  if (new RegExp(String.raw`(?:\breturn|=>\s*\()\s*${IN_BRACES}`).test(before)) return COMMAND;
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
