// Calls functions with one wrong argument at a time. It runs in Node and on a page.

const WRONG = {
  undefined: undefined,
  null: null,
  number: 7,
  string: 'text',
  object: { a: 1 },
  array: [null],
};
/** Marks an argument that may be left out. */
export const optional = (value) => ({ [optional.mark]: value });
optional.mark = Symbol('optional');

const isPlain = (value) => value?.constructor === Object;
const kindOf = (value) => (Array.isArray(value) ? 'array' : typeof value);

/** Gives copies of the value in which one member or the first item is wrong, at any depth. */
function* withWrongParts(value, path) {
  const keys = Array.isArray(value) ? [0] : isPlain(value) ? Object.keys(value) : [];
  for (const key of keys) {
    const copy = (part) => Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    for (const [kind, wrong] of Object.entries(WRONG)) yield [`${path}.${key} = ${kind}`, copy(wrong)];
    for (const [label, inner] of withWrongParts(value[key], `${path}.${key}`)) yield [label, copy(inner)];
  }
}

async function outcomeOf(call, values) {
  try {
    const result = await call(...values);
    result?.remove?.();
    result?.dispose?.();
    return 'accepted';
  } catch (error) {
    if (error.name !== 'LanewayError') return `raw ${error.name}: ${error.message}`;
    // The message must start with the argument's name.
    return error.code === 'invalid-argument' && !/^\S.* must /.test(error.message) ? error.message : error.code;
  }
}

/** Gives the outcomes that are right for a whole argument, or undefined if it may well be valid. */
function rightOutcomes(good, isOptional, kind) {
  if (kind === 'undefined') return [isOptional ? 'accepted' : 'invalid-argument'];
  if (kind === 'null') return isOptional ? (isPlain(good) ? ['accepted'] : undefined) : ['invalid-argument'];
  if (kindOf(WRONG[kind]) !== kindOf(good)) return ['invalid-argument'];
  return isPlain(good) || typeof good !== 'object' ? undefined : ['invalid-argument'];
}

/**
 * `calls` has, by name, a function and valid arguments for it. Gives a line for each call that goes wrong. A wrong member
 * of an argument may be accepted, since many are optional, but it must never cause a raw error. `allowed` has, by name, a
 * pattern for the outcomes that are right too.
 */
export async function sweep(calls, allowed = {}) {
  const faults = [];
  for (const [name, [call, ...marked]] of Object.entries(calls)) {
    const isOptional = marked.map((value) => isPlain(value) && optional.mark in value);
    const good = marked.map((value, i) => (isOptional[i] ? value[optional.mark] : value));
    const check = async (label, values, right) => {
      const outcome = await outcomeOf(call, values);
      const line = `${name}: ${label}: ${outcome}`;
      if ((right ? !right.includes(outcome) : /^(raw|internal)/.test(outcome)) && !allowed[name]?.test(line))
        faults.push(line);
    };
    await check('valid', good, ['accepted']);
    for (const [i, value] of good.entries()) {
      for (const [kind, wrong] of Object.entries(WRONG))
        await check(`${i} = ${kind}`, good.with(i, wrong), rightOutcomes(value, isOptional[i], kind));
      for (const [label, wrong] of withWrongParts(value, i)) await check(label, good.with(i, wrong));
    }
  }
  return faults;
}

/** Gives the object's methods as calls, from their arguments by name. */
export function methodsOf(prefix, object, argumentLists) {
  return Object.fromEntries(
    Object.entries(argumentLists).map(([name, values]) => [
      `${prefix}${name}`,
      [(...all) => object[name](...all), ...values],
    ]),
  );
}

/** Gives the functions and methods that take arguments, but are not among the calls. */
export function unswept(prefix, object, calls) {
  const holders = [object, Object.getPrototypeOf(object)].filter((holder) => holder && holder !== Object.prototype);
  return holders
    .flatMap((holder) => Object.entries(Object.getOwnPropertyDescriptors(holder)))
    .filter(([name, { value }]) => typeof value === 'function' && value.length && /^(?!constructor)[a-z]/.test(name))
    .map(([name]) => prefix + name)
    .filter((name) => !(name in calls));
}
