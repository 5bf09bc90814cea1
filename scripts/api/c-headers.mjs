// What each installed C header declares, as Clang reads it: signatures, the layout of structs, and constants.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../project.mjs';
import { systemProgram } from '../toolchain/packages.mjs';
import { capture, SetupError } from '../toolchain/shell.mjs';
import { writeFacts } from './facts.mjs';

/**
 * A node of Clang's syntax tree.
 * @typedef {object} Node
 * @property {string} id
 * @property {string} kind
 * @property {string} [name]
 * @property {string} [storageClass]
 * @property {{ qualType: string }} [type]
 * @property {{ id: string }} [decl]
 * @property {Node[]} [inner]
 */

/** @typedef {[text: string, ...numbers: string[]]} Fact Each %lld in the text stands for one of the C expressions. */

const INCLUDE = join(root, 'xodr/include');
const WORK = join(root, 'build/api');
const FLAGS = ['-std=c17', `-I${INCLUDE}`];

/**
 * @param {Node} node
 * @param {string} kind
 * @returns {Node[]}
 */
const childrenOf = (node, kind) => node.inner?.filter((child) => child.kind === kind) ?? [];

/**
 * Clang spells `bool` in either way, depending on its version.
 * @param {Node} node
 * @returns {string}
 */
const typeOf = (node) => node.type?.qualType.replaceAll('_Bool', 'bool') ?? '';

/**
 * @param {Node} typedef
 * @param {Node[]} declarations
 * @returns {Fact[]}
 */
function typeFacts(typedef, declarations) {
  const { name } = typedef;
  /** @type {(node: Node) => string | undefined} */
  const tagOf = (node) =>
    node.kind === 'PointerType' ? undefined : (node.decl?.id ?? (node.inner && tagOf(node.inner[0])));
  const tag = declarations.find(({ id }) => id === tagOf(typedef));
  if (tag?.kind === 'EnumDecl') return [[`enum ${name}: %lld bytes`, `sizeof(${name})`]];
  const fields = tag ? childrenOf(tag, 'FieldDecl') : [];
  if (!fields.length) return [[`type ${name}: ${typeOf(typedef)}`]];
  // Later fields take their room from the one named `reserved`. Such a struct keeps only its size and its other fields.
  const used = fields.filter((field) => field.name !== 'reserved');
  const count = used.length < fields.length ? 'room to grow' : `${fields.length} fields`;
  return [
    [`struct ${name}: ${count} in %lld bytes`, `sizeof(${name})`],
    ...used.map(
      /** @returns {Fact} */
      (field) => [`field ${name}.${field.name} at %lld: ${typeOf(field)}`, `offsetof(${name}, ${field.name})`],
    ),
  ];
}

/**
 * @param {Node} node
 * @param {Node[]} declarations
 * @returns {Fact[]}
 */
function factsOf(node, declarations) {
  if (node.kind === 'EnumDecl')
    return childrenOf(node, 'EnumConstantDecl')
      .filter(({ name }) => name?.startsWith('XODR_'))
      .map(({ name = '' }) => [`constant ${name} = %lld`, name]);
  if (!node.name?.startsWith('xodr_')) return [];
  if (node.kind === 'TypedefDecl') return typeFacts(node, declarations);
  if (node.kind !== 'FunctionDecl' && node.kind !== 'VarDecl') return [];
  const linkage = node.storageClass === 'static' ? 'inline' : childrenOf(node, 'VisibilityAttr').length ? 'symbol' : '';
  if (!linkage) throw new SetupError(`${node.name} is in a public header, but lacks XODR_API`);
  return [[`${linkage} ${node.name}: ${typeOf(node)}`]];
}

/**
 * Gives all that a program can use after it includes this header alone. Sizes and offsets are the same on all 64-bit
 * systems, and come from a program that prints them.
 * @param {string} clang
 * @param {string} header
 * @returns {string[]}
 */
function readHeader(clang, header) {
  const source = join(WORK, 'facts.c');
  const program = join(WORK, 'facts');
  const include = `#include <xodr/${header}>\n`;
  writeFileSync(source, include);
  /** @type {{ inner: Node[] }} */
  const { inner } = JSON.parse(capture(clang, [...FLAGS, '-fsyntax-only', '-Xclang', '-ast-dump=json', source]));
  const macros = capture(clang, [...FLAGS, '-E', '-dM', source]).matchAll(/^#define (XODR_\S+ \S.*)/gm);
  const prints = inner
    .flatMap((node) => factsOf(node, inner))
    .map(([text, ...numbers]) => `printf(${[`"${text}\\n"`, ...numbers.map((each) => `(long long)${each}`)].join()});`);
  writeFileSync(
    source,
    `${include}#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n${prints.join('\n')}\n}\n`,
  );
  capture(clang, [...FLAGS, source, '-o', program]);
  return [
    ...Array.from(macros, (match) => `macro ${match[1]}`).toSorted(),
    ...new Set(capture(program, []).split('\n').filter(Boolean)),
  ];
}

/**
 * @param {string} header
 * @returns {string[]} The other headers of ours that it includes itself.
 */
function includesOf(header) {
  const text = readFileSync(join(INCLUDE, 'xodr', header), 'utf8');
  return Array.from(text.matchAll(/^#include (?:"(?:xodr\/)?|<xodr\/)(\w+\.h)/gm), (match) => match[1]);
}

/**
 * Gives the facts by header, with those of the headers that it includes. So a declaration may move into one of those.
 * @returns {Promise<import('./facts.mjs').Facts>}
 */
export async function readHeaders() {
  const clang = await systemProgram(['clang', 'clang-14'], ['clang']);
  if (!clang) throw new SetupError('the report of the C headers needs Clang');
  mkdirSync(WORK, { recursive: true });
  /** @type {(header: string) => string[]} */
  const reachedFrom = (header) => includesOf(header).flatMap((other) => [other, ...reachedFrom(other)]);
  const headers = readdirSync(join(INCLUDE, 'xodr')).filter(
    (name) => name.endsWith('.h') && !name.includes('unstable'),
  );
  return new Map(
    headers.toSorted().map((header) => {
      const includes = [...new Set(reachedFrom(header))].toSorted().map((other) => `includes ${other}`);
      return [header, [...includes, ...readHeader(clang, header)]];
    }),
  );
}

/**
 * Lists each fact once, under the header that declares it.
 * @param {import('./facts.mjs').Facts} headers
 * @returns {string}
 */
export function reportHeaders(headers) {
  const own = [...headers].map(([header, facts]) => {
    const included = new Set(includesOf(header).flatMap((other) => headers.get(other) ?? []));
    return /** @type {const} */ ([header, facts.filter((fact) => !included.has(fact))]);
  });
  return writeFacts(new Map(own));
}
