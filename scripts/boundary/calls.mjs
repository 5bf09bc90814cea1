// Writes the TypeScript function that calls one C function.
//
// It takes its arguments by name, so their order in C is of no concern to its callers. Some parameters are not among
// them: the instance supplies its map, an `error` is thrown, and `out` is the result.
import { SetupError } from '../toolchain/shell.mjs';
import { camelCase } from './names.mjs';
import {
  arrayName,
  fromNumber,
  isCountedBy,
  isNamed,
  lending,
  listItems,
  plus,
  reading,
  readingMember,
  toNumber,
  typeName,
  writing,
} from './values.mjs';

/** @typedef {import('./declarations.mjs').Type} Type */
/** @typedef {import('./declarations.mjs').CFunction} CFunction */
/** @typedef {{ type: Type, at: string }} Slot A struct in the call's frame. */

/** No type needs a larger alignment than this many bytes. */
const FRAME_ALIGNMENT = 8;

/** Gathers the parts of one call, parameter by parameter. */
class Call {
  /** @type {string[]} The members of the object of arguments. */
  members = [];
  /** @type {string[]} The statements that put the arguments in place. */
  before = [];
  /** @type {string[]} What is passed to wasm. */
  passed = [];
  /** @type {Type[]} The types that are written into wasm's memory. */
  written = [];
  frameBytes = 0;
  /** So many of them must start as zeros: the reserved words of what is written, and a list. C fills the rest. */
  zeroedBytes = 0;
  /** @type {Slot | undefined} */
  out;
  /** @type {Slot | undefined} */
  error;

  /**
   * Makes room for a value in the frame.
   * @param {Type} type
   * @returns {Slot}
   */
  reserve(type) {
    const at = plus('frame', this.frameBytes);
    this.frameBytes += FRAME_ALIGNMENT * Math.ceil(type.size / FRAME_ALIGNMENT);
    if (listItems(type)) this.zeroedBytes = this.frameBytes;
    return { type, at };
  }

  /**
   * @param {string} name
   * @param {Type} item
   */
  passArray(name, item) {
    const { address, count } = lending(item, `args.${name}`);
    this.members.push(`${name}: ${arrayName(item)}`);
    this.written.push(item);
    this.passed.push(address, count);
  }

  /**
   * Both a struct and a pointer to a constant one are passed by address. The pointer may be null.
   * @param {string} name
   * @param {Type} struct
   * @param {boolean} isPointer
   */
  passStruct(name, struct, isPointer) {
    const { at } = this.reserve(struct);
    this.zeroedBytes = this.frameBytes;
    this.members.push(`${name}: ${typeName(struct)}${isPointer ? ' | null' : ''}`);
    this.written.push(struct);
    this.before.push(`${isPointer ? `if (args.${name}) ` : ''}${writing(struct, at, `args.${name}`)};`);
    this.passed.push(isPointer ? `args.${name} ? ${at} : 0` : at);
  }

  /**
   * @param {string} name
   * @param {Type} type
   */
  pass(name, type) {
    const target = type.kind === 'pointer' ? type.to : undefined;
    if (target && isNamed(target, 'xodr_map')) this.passed.push('wasm.map');
    else if (target && isNamed(target, 'xodr_error')) this.passed.push((this.error = this.reserve(target)).at);
    else if (target && name === 'out') this.passed.push((this.out = this.reserve(target)).at);
    else if (type.kind === 'struct') this.passStruct(name, type, false);
    else if (type.kind === 'pointer' && type.isConst && type.to.kind === 'struct') this.passStruct(name, type.to, true);
    else {
      this.members.push(`${name}: ${typeName(type)}`);
      this.passed.push(toNumber(type, `args.${name}`));
    }
  }
}

/**
 * @param {CFunction} declared
 * @returns {Call}
 */
function planCall({ name, result, parameters }) {
  const call = new Call();
  if (result.kind === 'struct') {
    // wasm returns a struct through a first parameter, unless it has a single member.
    if (result.fields.length < 2) throw new SetupError(`${name} must not return a struct of one member`);
    call.passed.push((call.out = call.reserve(result)).at);
  }
  for (let i = 0; i < parameters.length; i++) {
    const { name: parameter, type } = parameters[i];
    if (type.kind === 'struct' && type.fields.length < 2)
      throw new SetupError(`${name} must not take a struct of one member`);
    if (type.kind === 'pointer' && type.isConst && isCountedBy(parameter, parameters[i + 1]?.name ?? '')) {
      call.passArray(camelCase(parameter), type.to);
      i++;
    } else {
      call.pass(camelCase(parameter), type);
    }
  }
  return call;
}

/**
 * Gives the type of what a call returns, and the statements that get it from `result` and the frame.
 * @param {Call} call
 * @param {Type} result
 * @returns {{ type: string, after: string[] }}
 */
function planResult({ out, error }, result) {
  const check = error ? [`throwIfFailed(wasm, ${error.at});`] : [];
  const items = out && listItems(out.type);
  if (out && items) {
    return {
      type: arrayName(items.type),
      after: [
        `const list = ${readingMember(items, out.at)};`,
        `wasm.exports.free(getUint32(wasm, ${out.at}));`,
        ...check,
        'return list;',
      ],
    };
  }
  if (out && isNamed(result, 'bool'))
    return {
      type: `${typeName(out.type)} | undefined`,
      after: [...check, `return result ? ${reading(out.type, out.at)} : undefined;`],
    };
  if (out) return { type: typeName(out.type), after: [...check, `return ${reading(out.type, out.at)};`] };
  if (isNamed(result, 'void') || (error && isNamed(result, 'bool'))) return { type: 'void', after: check };
  // JavaScript takes every integer from wasm as signed.
  const raw = isNamed(result, 'uint32_t')
    ? 'result >>> 0'
    : isNamed(result, 'uint64_t')
      ? 'BigInt.asUintN(64, result)'
      : 'result';
  return { type: typeName(result), after: [...check, `return ${fromNumber(result, raw)};`] };
}

/** @type {(type: Type) => string} */
const rawType = (type) => (isNamed(type, 'uint64_t') ? 'bigint' : 'number');

/**
 * Returns the function's signature as wasm exports it, the function that calls it, and the types that this one writes.
 * @param {CFunction} declared
 * @returns {{ signature: string, caller: string, written: Type[] }}
 */
export function declareCall(declared) {
  const { name, result, parameters } = declared;
  const call = planCall(declared);
  const { type, after } = planResult(call, result);
  const invocation = `wasm.exports.${name}(${call.passed.join(', ')});`;
  const statements = [
    ...(call.frameBytes
      ? [`const frame = wasm.beginCall(${call.frameBytes}${call.zeroedBytes ? `, ${call.zeroedBytes}` : ''});`]
      : invocation.includes('.lend')
        ? ['wasm.beginCall(0);']
        : []),
    ...call.before,
    after.some((statement) => /\bresult\b/.test(statement)) ? `const result = ${invocation}` : invocation,
    ...after,
  ];
  const raw = parameters.map((parameter) => `${camelCase(parameter.name)}: ${rawType(parameter.type)}`);
  const isVoid = result.kind === 'struct' || isNamed(result, 'void');
  const args = call.members.length ? `, args: { ${call.members.join('; ')} }` : '';
  return {
    signature: `${name}(${[...(result.kind === 'struct' ? ['result: number'] : []), ...raw].join(', ')}): ${isVoid ? 'void' : rawType(result)};`,
    caller: `export function ${camelCase(name)}(wasm: Exporting<'${name}'>${args}): ${type} {\n  ${statements.join('\n  ')}\n}`,
    written: call.written,
  };
}
