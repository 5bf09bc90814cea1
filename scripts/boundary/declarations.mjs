// Asks the compiler what the C headers declare, so that no size, offset or value is ever written down a second time.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, SetupError } from '../toolchain/shell.mjs';

/**
 * @typedef {{ kind: 'scalar', name: string, size: number }} Scalar
 * @typedef {{ kind: 'enum', name: string, size: number, values: string[] }} Enum
 * @typedef {{ kind: 'struct', name: string, size: number, fields: Field[] }} Struct
 * @typedef {{ kind: 'opaque', name: string, size: number }} Opaque
 * @typedef {{ kind: 'pointer', to: Type, isConst: boolean, size: number }} Pointer
 * @typedef {{ kind: 'array', of: Type, length: number, size: number }} FixedArray
 * @typedef {Scalar | Enum | Struct | Opaque | Pointer | FixedArray} Type
 * @typedef {{ name: string, type: Type, offset: number }} Field
 * @typedef {{ name: string, result: Type, parameters: { name: string, type: Type }[] }} CFunction
 * @typedef {{ functionNamed: (name: string) => CFunction, enums: Enum[], constants: Map<string, number> }} Declarations
 */

/**
 * The parts of a node of Clang's syntax tree that are read here.
 * @typedef {object} Node
 * @property {string} id
 * @property {string} kind
 * @property {string} [name]
 * @property {string} [value]
 * @property {{ qualType: string }} [type]
 * @property {{ id: string }} [decl]
 * @property {Node[]} [inner]
 */

/** @typedef {{ program: string, env: NodeJS.ProcessEnv, includes: string[] }} Clang */

const POINTER_BYTES = 4;
/** The sizes of the scalars that may cross the boundary, in 32-bit wasm. */
const SCALAR_BYTES = new Map(
  Object.entries({
    void: 0,
    bool: 1,
    char: 1,
    int8_t: 1,
    uint8_t: 1,
    uint16_t: 2,
    int32_t: 4,
    uint32_t: 4,
    size_t: 4,
    uint64_t: 8,
    float: 4,
    double: 8,
  }),
);
/** Clang's own spellings of some of them. */
const SPELLINGS = new Map(Object.entries({ _Bool: 'bool', 'unsigned long': 'size_t', __size_t: 'size_t' }));

/**
 * Runs the compiler on a text, and returns what it prints.
 * @param {Clang} clang
 * @param {string} source
 * @param {string[]} flags
 * @returns {string}
 */
function compile({ program, env, includes }, source, flags) {
  const folder = mkdtempSync(join(tmpdir(), 'laneway-boundary-'));
  try {
    const file = join(folder, 'boundary.c');
    writeFileSync(file, source);
    return capture(program, ['-std=c17', ...includes.map((path) => `-I${path}`), ...flags, file], { env });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {(clang: Clang, source: string) => Node[]} */
const topLevelNodes = (clang, source) =>
  JSON.parse(compile(clang, source, ['-fsyntax-only', '-Xclang', '-ast-dump=json'])).inner;

/** @type {(node: Node | undefined, kind: string) => Node[]} */
const childrenOf = (node, kind) => node?.inner?.filter((child) => child.kind === kind) ?? [];

/** @type {(node: Node) => Node[]} */
const withDescendants = (node) => [node, ...(node.inner ?? []).flatMap(withDescendants)];

/**
 * Finds the struct or enum behind each typedef of ours.
 * @param {Node[]} nodes
 * @returns {Map<string, Node>}
 */
function namedTypes(nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  /** @type {Map<string, Node>} */
  const types = new Map();
  for (const node of nodes) {
    if (node.kind !== 'TypedefDecl' || !/^(xodr|boundary)_/.test(node.name ?? '')) continue;
    const target = byId.get(withDescendants(node).find(({ decl }) => decl)?.decl?.id ?? '');
    if (target && node.name) types.set(node.name, target);
  }
  return types;
}

/**
 * Has the compiler evaluate every size, offset and enumerator, and returns the values by their expressions.
 * @param {Clang} clang
 * @param {string} source
 * @param {Map<string, Node>} types
 * @returns {Map<string, number>}
 */
function measure(clang, source, types) {
  const expressions = [...types].flatMap(([name, node]) => {
    const members = [
      ...childrenOf(node, 'FieldDecl').map((field) => `offsetof(${name}, ${field.name})`),
      ...childrenOf(node, 'EnumConstantDecl').map((value) => `${value.name}`),
    ];
    return members.length ? [`sizeof(${name})`, ...members] : [];
  });
  if (!expressions.length) return new Map();
  const probe = `#include <stddef.h>\nenum { ${expressions.map((expression, i) => `PROBE_${i} = ${expression}`).join(', ')} };`;
  const answers = childrenOf(topLevelNodes(clang, `${source}\n${probe}\n`).at(-1), 'EnumConstantDecl');
  return new Map(
    answers.map((answer, i) => [
      expressions[i],
      Number(withDescendants(answer).find(({ kind }) => kind === 'ConstantExpr')?.value),
    ]),
  );
}

/**
 * Returns a function that turns a type, as Clang spells it, into its description.
 * @param {Map<string, Node>} types
 * @param {Map<string, number>} measured
 * @returns {(spelling: string) => Type}
 */
function typeReader(types, measured) {
  /** @type {Map<string, Type>} */
  const known = new Map();

  /** @type {(name: string, node: Node) => Type} */
  function named(name, node) {
    const size = measured.get(`sizeof(${name})`);
    if (size === undefined) return { kind: 'opaque', name, size: 0 };
    if (node.kind === 'EnumDecl') {
      const values = childrenOf(node, 'EnumConstantDecl').map((value) => `${value.name}`);
      if (values.some((value, index) => measured.get(value) !== index))
        throw new SetupError(`${name} crosses the boundary, so its values must count up from 0`);
      return { kind: 'enum', name, size, values };
    }
    const fields = childrenOf(node, 'FieldDecl').map((field) => ({
      name: `${field.name}`,
      type: read(field.type?.qualType ?? ''),
      offset: Number(measured.get(`offsetof(${name}, ${field.name})`)),
    }));
    return { kind: 'struct', name, size, fields };
  }

  /** @type {(spelling: string) => Type} */
  function read(spelling) {
    if (spelling.includes('(*)')) return read('void *'); // JavaScript can only pass NULL for a function.
    const [, element, length, inner] = /^([^[]+?) ?\[(\d+)\](.*)$/.exec(spelling) ?? [];
    if (element) {
      const of = read(element + inner);
      return { kind: 'array', of, length: Number(length), size: Number(length) * of.size };
    }
    const [, target] = /^(.*?) ?\*(?:const)?$/.exec(spelling) ?? [];
    if (target)
      return { kind: 'pointer', to: read(target), isConst: /^const [^*]*$|\*const$/.test(target), size: POINTER_BYTES };
    const plain = spelling.replace(/^const /, '');
    const name = SPELLINGS.get(plain) ?? plain;
    const size = SCALAR_BYTES.get(name);
    if (size !== undefined) return { kind: 'scalar', name, size };
    const node = types.get(name);
    if (!node) throw new SetupError(`the type "${spelling}" cannot cross the boundary`);
    const type = known.get(name) ?? named(name, node);
    known.set(name, type);
    return type;
  }
  return read;
}

/**
 * Reads the macros of ours that are plain numbers.
 * @param {Clang} clang
 * @param {string} source
 * @returns {Map<string, number>}
 */
function readConstants(clang, source) {
  const macros = compile(clang, source, ['-E', '-dM']).matchAll(/^#define (XODR_\w+) (0x[\dA-F]+|\d[\d.e-]*)U?$/gm);
  return new Map([...macros].map(([, name, value]) => [name, Number(value)]));
}

/**
 * @param {Clang} clang
 * @param {string[]} headers Their full paths.
 * @returns {Declarations}
 */
export function readDeclarations(clang, headers) {
  const source = headers.map((path) => `#include ${JSON.stringify(path)}`).join('\n');
  const nodes = topLevelNodes(clang, source);
  const types = namedTypes(nodes);
  const typeOf = typeReader(types, measure(clang, source, types));
  return {
    enums: [...types].flatMap(([name, { kind }]) => (kind === 'EnumDecl' ? [/** @type {Enum} */ (typeOf(name))] : [])),
    constants: readConstants(clang, source),
    functionNamed(name) {
      const node = nodes.findLast((each) => each.kind === 'FunctionDecl' && each.name === name);
      if (!node?.type) throw new SetupError(`${name} is exported, but no header declares it`);
      return {
        name,
        result: typeOf(node.type.qualType.replace(/ ?\(.*/, '')),
        parameters: childrenOf(node, 'ParmVarDecl').map((parameter, index) => ({
          name: parameter.name ?? `argument${index}`,
          type: typeOf(parameter.type?.qualType ?? ''),
        })),
      };
    },
  };
}
