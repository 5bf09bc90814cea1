// Writes the TypeScript that stands for C's values: their types, and how they are read from memory and written to it.
//
// An enum is its value's name, a `const char *` is a string, and a struct is an object. A pointer that has a count beside
// it is an array, and an array of points is one flat Float64Array. Any other pointer stays an address.
import { camelCase, pascalCase, upperCase, valueNames } from './names.mjs';

/** @typedef {import('./declarations.mjs').Type} Type */
/** @typedef {import('./declarations.mjs').Struct} Struct */
/** @typedef {import('./declarations.mjs').Field} Field */
/**
 * A field as TypeScript sees it. A counted pointer has the type of its items, and the field that counts them.
 * @typedef {Field & { count?: Field }} Member
 */

/**
 * The methods of a DataView for each scalar, without their "get" or "set".
 * @type {Record<string, string>}
 */
const ACCESSORS = {
  bool: 'Uint8',
  int8_t: 'Int8',
  uint8_t: 'Uint8',
  uint16_t: 'Uint16',
  int32_t: 'Int32',
  uint32_t: 'Uint32',
  size_t: 'Uint32',
  uint64_t: 'BigUint64',
  float: 'Float32',
  double: 'Float64',
};

/** @type {(type: Type, ...names: string[]) => boolean} */
export const isNamed = (type, ...names) => 'name' in type && names.includes(type.name);
/** @type {(type: Type) => boolean} */
const isString = (type) => type.kind === 'pointer' && isNamed(type.to, 'char');
/** @type {(base: string, offset: number) => string} */
export const plus = (base, offset) => (offset ? `${base} + ${offset}` : base);

/**
 * A list is a struct of `items`, `count` and `capacity`. This returns its one member, or undefined for another type.
 * @type {(type: Type) => Member | undefined}
 */
export const listItems = (type) =>
  type.kind === 'struct' && type.fields.map(({ name }) => name).join() === 'items,count,capacity'
    ? membersOf(type)[0]
    : undefined;

/**
 * `steps` is counted by `step_count`, `validities` by `validity_count`, and `items` by `count`.
 * @type {(pointer: string, count: string) => boolean}
 */
export function isCountedBy(pointer, count) {
  const stem = /^(.+)_count$/.exec(count)?.[1];
  if (!stem) return (pointer === 'items' && count === 'count') || (pointer === 'bytes' && count === 'size');
  return [`${stem}s`, `${stem}es`, stem.replace(/y$/, 'ies')].includes(pointer);
}

/** @type {(struct: Struct) => Member[]} */
function membersOf({ fields }) {
  /** @type {Member[]} */
  const members = fields.map((field) => {
    const count = fields.find(({ name }) => isCountedBy(field.name, name));
    return field.type.kind === 'pointer' && count ? { ...field, type: field.type.to, count } : field;
  });
  return members.filter(({ name }) => name !== 'reserved' && !members.some(({ count }) => count?.name === name));
}

/** @type {(type: Type) => string} */
export function typeName(type) {
  switch (type.kind) {
    case 'scalar':
      return { void: 'void', bool: 'boolean', uint64_t: 'bigint' }[type.name] ?? 'number';
    case 'pointer':
      return isString(type) ? 'string' : `Pointer<'${'name' in type.to ? type.to.name : 'pointer'}'>`;
    case 'array':
      return isNamed(type.of, 'char') ? 'string' : `${typeName(type.of)}[]`;
    default:
      return pascalCase(type.name);
  }
}

/** @type {(item: Type) => string} */
export const arrayName = (item) =>
  isNamed(item, 'xodr_point')
    ? 'Float64Array'
    : isNamed(item, 'void', 'uint8_t')
      ? 'Uint8Array'
      : `${typeName(item)}[]`;

/**
 * Turns the number that wasm holds for a scalar, an enum or a pointer into its value in TypeScript.
 * @type {(type: Type, raw: string) => string}
 */
export function fromNumber(type, raw) {
  if (type.kind === 'enum') return `${upperCase(type.name)}_NAMES[${raw}]`;
  if (isString(type)) return `wasm.readString(${raw})`;
  return isNamed(type, 'bool') ? `${raw} !== 0` : raw;
}

/**
 * This is the reverse of fromNumber.
 * @type {(type: Type, value: string) => string}
 */
export function toNumber(type, value) {
  if (type.kind === 'enum') return `${upperCase(type.name)}_NAMES.indexOf(${value})`;
  if (isString(type)) return `wasm.lendString(${value})`;
  return isNamed(type, 'bool') ? `Number(${value})` : value;
}

/**
 * The expression that reads a value at an address.
 * @type {(type: Type, at: string) => string}
 */
export function reading(type, at) {
  if (type.kind === 'struct') return `read${pascalCase(type.name)}(wasm, ${at})`;
  if (type.kind === 'array')
    return isNamed(type.of, 'char') ? `wasm.readString(${at})` : readingArray(type.of, at, String(type.length));
  const accessor = type.kind === 'scalar' ? ACCESSORS[type.name] : 'Uint32';
  return fromNumber(type, `get${accessor}(wasm, ${at})`);
}

/** @type {(item: Type, at: string, count: string) => string} */
function readingArray(item, at, count) {
  if (isNamed(item, 'xodr_point')) return `wasm.copy(Float64Array, ${at}, 3 * ${count})`;
  if (isNamed(item, 'uint8_t')) return `wasm.copy(Uint8Array, ${at}, ${count})`;
  return `wasm.readArray(${at}, ${count}, ${item.size}, (item) => ${reading(item, 'item')})`;
}

/** @type {(member: Member, base: string) => string} */
export function readingMember({ type, offset, count }, base) {
  if (!count) return reading(type, plus(base, offset));
  return readingArray(type, `getUint32(wasm, ${plus(base, offset)})`, reading(count.type, plus(base, count.offset)));
}

/**
 * The expression that writes a value to an address.
 * @type {(type: Type, at: string, value: string) => string}
 */
export function writing(type, at, value) {
  if (type.kind === 'struct') return `write${pascalCase(type.name)}(wasm, ${at}, ${value})`;
  if (type.kind === 'array')
    return `wasm.writeArray(${at}, ${value}.slice(0, ${type.length}), ${type.of.size}, (item, each) => ${writing(type.of, 'item', 'each')})`;
  const accessor = type.kind === 'scalar' ? ACCESSORS[type.name] : 'Uint32';
  return `set${accessor}(wasm, ${at}, ${toNumber(type, value)})`;
}

/**
 * The expressions for the address of a copy of an array, which lasts for one call, and for the number of its items.
 * @type {(item: Type, array: string) => { address: string, count: string }}
 */
export function lending(item, array) {
  if (arrayName(item).endsWith('Array'))
    return {
      address: `wasm.lendBytes(${array})`,
      count: `${array}.length${isNamed(item, 'xodr_point') ? ' / 3' : ''}`,
    };
  return {
    address: `wasm.lendArray(${array}, ${item.size}, (item, each) => ${writing(item, 'item', 'each')})`,
    count: `${array}.length`,
  };
}

/** @type {(member: Member) => string} */
function writingMember({ name, type, offset, count }) {
  const value = `value.${camelCase(name)}`;
  if (!count) return `${writing(type, plus('at', offset), value)};`;
  const copy = lending(type, value);
  return `if (${value}) {
    setUint32(wasm, ${plus('at', offset)}, ${copy.address});
    ${writing(count.type, plus('at', count.offset), copy.count)};
  }`;
}

/**
 * Declares a struct's type, layout and reader. One that is written gets a writer, and may leave out an array for NULL.
 * @type {(struct: Struct, isWritten: boolean) => string}
 */
export function declareStruct(struct, isWritten) {
  const name = pascalCase(struct.name);
  const members = membersOf(struct);
  /** @type {(line: (member: Member, key: string) => string) => string} */
  const lines = (line) => members.map((member) => `  ${line(member, camelCase(member.name))}`).join('\n');
  const writer = `
export function write${name}(wasm: Memory, at: number, value: ${name}): void {
${lines(writingMember)}
}`;
  return `export type ${name} = {
${lines(({ type, count }, key) => (count ? `${key}${isWritten ? '?' : ''}: ${arrayName(type)};` : `${key}: ${typeName(type)};`))}
};
export const ${upperCase(struct.name)}_BYTES = ${struct.size};
export const ${upperCase(struct.name)}_OFFSETS = {
${lines(({ offset }, key) => `${key}: ${offset},`)}
} as const;
export function read${name}(wasm: Memory, at: number): ${name} {
  return {
${lines((member, key) => `  ${key}: ${readingMember(member, 'at')},`)}
  };
}${isWritten ? writer : ''}`;
}

/** @type {(type: import('./declarations.mjs').Enum) => string} */
export function declareEnum({ name, values }) {
  const names = valueNames(values).map((value) => `'${value}'`);
  return `export const ${upperCase(name)}_NAMES = [${names.join(', ')}] as const;
export type ${pascalCase(name)} = (typeof ${upperCase(name)}_NAMES)[number];`;
}

/**
 * Declares the functions that read and write one scalar. A bundler can shorten their names, but not those of methods.
 * Each takes its view only after its arguments are known, since lending a string or an array may grow the memory.
 * @returns {string[]}
 */
export function declareAccessors() {
  return [...new Set(Object.values(ACCESSORS))].map((name) => {
    const type = name.startsWith('Big') ? 'bigint' : 'number';
    const order = name.endsWith('8') ? '' : ', true';
    return `export const get${name} = (wasm: Memory, at: number): ${type} => wasm.view.get${name}(at${order});
export const set${name} = (wasm: Memory, at: number, value: ${type}): void => wasm.view.set${name}(at, value${order});`;
  });
}
