// Finds what a supported browser lacks in the code of other packages, as far as that ends up in the app. There are no
// types here, so a method is judged by its name alone.
import { join } from 'node:path';
import { build as rolldown } from 'rolldown';
import { parseSync, Visitor } from 'rolldown/utils';
import { root } from '../project.mjs';
import { trimmedThree } from '../trim-three.mjs';
import { classNamed, data, featureAt, globalNamed, lackedBy } from './support.mjs';

/** @typedef {import('./support.mjs').Feature} Feature */

/**
 * Each of these uses has been read, and is harmless.
 * @type {Record<string, string[]>}
 */
const REVIEWED = {
  // The package's own classes have methods of these names.
  three: ['.toArray', '.dispose', '.union', '.at', /* It asks first: */ 'AbortSignal.any'],
  'property-graph': ['.dispose'],
  '@gltf-transform/extensions': ['.dispose'],
  '@lezer/common': ['.move'],
  uplot: ['.move'],
  'heap-js': ['.toArray'],
  '@recast-navigation/wasm': ['.grow'],
  // These ask before they use it.
  fflate: ['Error.captureStackTrace', '.captureStackTrace'],
  fzstd: ['Error.captureStackTrace', '.captureStackTrace'],
  geotiff: ['Error.captureStackTrace', '.captureStackTrace'],
  acorn: ['Object.hasOwn', /* Its own class has this method: */ '.at'],
  '@codemirror/language': ['requestIdleCallback', 'cancelIdleCallback'],
  // The build replaces hasOwn, and Laneway writes no half floats.
  '@gltf-transform/core': ['.dispose', 'Object.hasOwn', '.hasOwn', '.getFloat16', '.setFloat16'],
  // Only animations and palettes need it, and web/terrain/read-heights.ts gives a palette its own.
  'fast-png': ['.at'],
};

/**
 * Gives the members that no built-in or DOM class of the oldest browsers has under that name.
 * @returns {Map<string, Feature>}
 */
function newMembers() {
  /** @type {(group: object) => [string, Feature][]} */
  const membersOf = (group) => Object.values(group).flatMap((owner) => Object.entries(owner));
  const { Temporal: _, ...builtins } = data.javascript.builtins;
  const members = [...membersOf(builtins), ...membersOf(data.api)];
  const old = new Set(members.filter(([, feature]) => !lackedBy(feature)).map(([name]) => name));
  const { AbortSignal, Element, HTMLElement, CanvasRenderingContext2D } = data.api;
  const common = membersOf({ ...builtins, AbortSignal, Element, HTMLElement, CanvasRenderingContext2D });
  return new Map(common.filter(([name]) => !old.has(name)));
}

/**
 * @param {string} code
 * @param {Map<string, Feature>} members
 * @returns {Map<string, Feature | undefined>} the globals, their members and the methods that the code uses, by name
 */
function platformUses(code, members) {
  const { program } = parseSync('module.js', code);
  /** @type {Map<string, Feature | undefined>} */
  const uses = new Map();
  const own = new Set();
  /** @type {(node: import('rolldown/utils').ESTree.CallExpression | import('rolldown/utils').ESTree.NewExpression) => void} */
  const call = ({ callee }) => {
    if (callee.type === 'Identifier') uses.set(callee.name, globalNamed(callee.name));
    else if (callee.type === 'MemberExpression' && !callee.computed)
      uses.set(`.${callee.property.name}`, members.get(callee.property.name));
  };
  new Visitor({
    CallExpression: call,
    NewExpression: call,
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== 'Identifier' || property.type !== 'Identifier') return;
      const owner = /^[A-Z]/.test(object.name) ? classNamed(object.name) : undefined;
      uses.set(
        `${object.name}.${property.name}`,
        featureAt(owner, `${property.name}_static`) ?? featureAt(owner, property.name),
      );
    },
    FunctionDeclaration: ({ id }) => void own.add(id?.name),
    ClassDeclaration: ({ id }) => void own.add(id?.name),
    VariableDeclarator: ({ id }) => void own.add(id.type === 'Identifier' && id.name),
  }).visit(program);
  return new Map([...uses].filter(([name]) => !own.has(name.split('.')[0])));
}

/** @returns {Promise<string[]>} one line for each use that has not been reviewed */
export async function dependencyFaults() {
  const { output } = await rolldown({
    cwd: root,
    input: ['web/app/main.ts', 'web/geometry/index.ts', 'web/recording/index.ts', 'web/scenario/index.ts'].map((path) =>
      join(root, path),
    ),
    platform: 'browser',
    external: /^(laneway|node):|\.(css|glsl)$|\?raw$/,
    plugins: [trimmedThree('element')],
    write: false,
  });
  const members = newMembers();
  const modules = output.flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []));
  const faults = modules.flatMap(([id, { code }]) => {
    const name = /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(id)?.[1];
    if (!name || !code) return [];
    return [...platformUses(code, members)]
      .filter(([use, feature]) => lackedBy(feature) && !REVIEWED[name]?.includes(use))
      .map(([use, feature]) => `${name}: ${use} is missing in ${lackedBy(feature)}`);
  });
  return [...new Set(faults)];
}
