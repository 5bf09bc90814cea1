// Generates the TypeScript side of the boundary. Each file wasm/modules/NAME.h becomes web/NAME/boundary.generated.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { declareCall } from './calls.mjs';
import { readDeclarations } from './declarations.mjs';
import { upperCase } from './names.mjs';
import { declareAccessors, declareEnum, declareStruct, isNamed, listItems } from './values.mjs';

/** @typedef {import('./declarations.mjs').Type} Type */

/**
 * Collects these types, and all that they hold or point to.
 * @param {Type[]} types
 * @param {Set<Type>} [found]
 * @returns {Set<Type>}
 */
function reachable(types, found = new Set()) {
  for (const type of types) {
    if (found.has(type)) continue;
    found.add(type);
    if (type.kind === 'struct')
      reachable(
        type.fields.map((field) => field.type),
        found,
      );
    if (type.kind === 'pointer') reachable([type.to], found);
    if (type.kind === 'array') reachable([type.of], found);
  }
  return found;
}

const THROW_IF_FAILED = `function throwIfFailed(wasm: Memory, at: number): void {
  if (getUint32(wasm, at + ERROR_OFFSETS.code)) wasm.fail(readError(wasm, at));
}`;

/**
 * Every module gets all constants and enums, since a number in a buffer may stand for one. Bundling drops the unused.
 * @param {string} name
 * @param {string[]} exported The names of its functions.
 * @param {import('./declarations.mjs').Declarations} declarations
 * @returns {string}
 */
function moduleText(name, exported, { functionNamed, enums, constants }) {
  const functions = exported.map(functionNamed);
  const calls = functions.map(declareCall);
  const types = [
    ...reachable(functions.flatMap(({ result, parameters }) => [result, ...parameters.map(({ type }) => type)])),
  ];
  // A caller may also write into a buffer that it passes by its address.
  const buffers = functions.flatMap(({ parameters }) =>
    parameters.filter(
      ({ name: parameter, type }) => type.kind === 'pointer' && !type.isConst && !['out', 'error'].includes(parameter),
    ),
  );
  const written = reachable([...calls.flatMap((call) => call.written), ...buffers.map(({ type }) => type)]);
  const body = [
    `export interface Exports {\n  ${calls.map(({ signature }) => signature).join('\n  ')}\n}`,
    'export type Wasm = WasmInstance<Exports>;',
    // A call works on an instance of any module that exports its function, and a reader or writer on any at all.
    'type Exporting<Name extends keyof Exports> = WasmInstance<Pick<Exports, Name>>;',
    'type Memory = WasmInstance<unknown>;',
    [...constants].map(([constant, value]) => `export const ${upperCase(constant)} = ${value};`).join('\n'),
    ...declareAccessors(),
    ...enums.map(declareEnum),
    ...types.flatMap((type) =>
      type.kind === 'struct' && !listItems(type) ? [declareStruct(type, written.has(type))] : [],
    ),
    ...(types.some((type) => isNamed(type, 'xodr_error')) ? [THROW_IF_FAILED] : []),
    ...calls.map(({ caller }) => caller),
    '',
  ].join('\n\n');
  return [
    `// The build generates this file from wasm/modules/${name}.h. The C headers that it includes explain every name here.`,
    `import type { Instance as WasmInstance${body.includes('Pointer<') ? ', Pointer' : ''} } from '${name === 'core' ? '.' : '../core'}/instance.ts';`,
    body,
  ].join('\n\n');
}

/**
 * Returns the TypeScript for each module in a folder, by the module's name.
 * @param {import('./declarations.mjs').Clang} clang
 * @param {string} folder
 * @returns {Map<string, string>}
 */
export function generateBoundary(clang, folder) {
  const headers = readdirSync(folder).map((name) => join(folder, name));
  const declarations = readDeclarations(clang, headers);
  return new Map(
    headers.map((path) => {
      const name = basename(path, '.h');
      const text = readFileSync(path, 'utf8').replace(/^#include "(\w+\.h)"/m, (_, other) =>
        readFileSync(join(folder, other), 'utf8'),
      );
      const exported = [...text.matchAll(/^EXPORT\((\w+)\);/gm)];
      return [
        name,
        moduleText(
          name,
          exported.map((match) => match[1]),
          declarations,
        ),
      ];
    }),
  );
}
