// Holds the C files to the order of layers, and finds circles among them. clang-tidy has no such check.
import { posix } from 'node:path';
import { C_LAYERS, usableFrom } from './order.mjs';

/** @typedef {Map<string, string[]>} Graph Each file has the files that it uses. */

const PUBLIC = 'xodr/include/';
const PRIVATE = 'xodr/src/';
const BOUNDARY = 'wasm/';
const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g;
/** This relies on clang-format, which starts a definition in the first column. */
const SHARED_FUNCTION = /^(?!static\b)\w[\w *]*?\b([a-z]\w*)\([^;{]*\) \{/gm;
const OWN_FUNCTION = /^(?:__attribute__\S+ )?static [\w *]*?\b(\w+)\(/gm;

/**
 * @param {Map<string, string>} sources
 * @returns {Graph} Headers that are not ours are left out.
 */
function includeGraph(sources) {
  return new Map(
    Array.from(sources, ([file, text]) => [
      file,
      Array.from(text.matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)).flatMap(([, quote, name]) => {
        const places = [...(quote === '"' ? [posix.dirname(file)] : []), PUBLIC, PRIVATE, BOUNDARY, '.'];
        return places.map((place) => posix.join(place, name)).find((path) => sources.has(path)) ?? [];
      }),
    ]),
  );
}

/**
 * Two files may call each other through one shared header, which their #include lines would not show.
 * @param {Map<string, string>} sources
 * @returns {Graph} Each of the library's .c files has the others whose functions it names.
 */
function callGraph(sources) {
  const files = [...sources]
    .filter(([file]) => file.startsWith(PRIVATE) && file.endsWith('.c'))
    .map(([file, text]) => ({ file, code: text.replaceAll(COMMENT_OR_TEXT, '') }));
  const homes = new Map(
    files.flatMap(({ file, code }) => Array.from(code.matchAll(SHARED_FUNCTION), (match) => [match[1], file])),
  );
  return new Map(
    files.map(({ file, code }) => {
      const own = new Set(Array.from(code.matchAll(OWN_FUNCTION), (match) => match[1]));
      const names = Array.from(code.matchAll(/(?<![.>\w])(\w+)\(/g), (match) => match[1]);
      const called = names.filter((name) => !own.has(name)).flatMap((name) => homes.get(name) ?? []);
      return [file, [...new Set(called)].filter((other) => other !== file)];
    }),
  );
}

/**
 * @param {string} file
 * @returns {string | undefined} The file's folder within xodr/src, if it has one.
 */
const layerOf = (file) => /^xodr\/src\/([^/]+)\//.exec(file)?.[1];

/**
 * @param {string} file
 * @param {string} used
 * @returns {string | undefined} The rule that forbids this use, if any does.
 */
function ruleAgainst(file, used) {
  if (used.startsWith(PUBLIC)) return undefined;
  if (file.startsWith(BOUNDARY))
    return used.startsWith(BOUNDARY) ? undefined : 'wasm/ may include only <xodr/...> and its own headers';
  if (used.startsWith(BOUNDARY)) return 'the library knows nothing of wasm/';
  if (file.startsWith(PUBLIC)) return 'a public header may include only public headers';
  const layer = layerOf(file);
  const usable = layer && usableFrom(C_LAYERS, layer);
  return !usable || usable.includes(layerOf(used) ?? '') ? undefined : `${layer} may use only ${usable.join(', ')}`;
}

/**
 * @param {Graph} graph
 * @returns {string[]} Circles, each as a chain of files.
 */
function circlesIn(graph) {
  /** @type {Set<string>} */
  const done = new Set();
  /** @type {(file: string, trail: string[]) => string[]} */
  const visit = (file, trail) => {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(' -> ')];
    if (done.has(file)) return [];
    done.add(file);
    return (graph.get(file) ?? []).flatMap((used) => visit(used, [...trail, file]));
  };
  return [...graph.keys()].flatMap((file) => visit(file, []));
}

/**
 * @param {Map<string, string>} sources The text of each C file in xodr/ and wasm/, by its path from the project's root.
 * @returns {string[]} A sentence for each fault.
 */
export function layerFaults(sources) {
  const layers = new Set([...sources.keys()].flatMap((file) => layerOf(file) ?? []));
  const unplaced = [...layers].filter((layer) => !usableFrom(C_LAYERS, layer));
  const graphs = { includes: includeGraph(sources), calls: callGraph(sources) };
  return [
    ...unplaced.map((layer) => `${PRIVATE}${layer} has no place in the order`),
    ...Object.entries(graphs).flatMap(([verb, graph]) => [
      ...[...graph].flatMap(([file, all]) =>
        all.flatMap((used) => {
          const rule = ruleAgainst(file, used);
          return rule ? `${file} ${verb} ${used}, but ${rule}` : [];
        }),
      ),
      ...circlesIn(graph).map((circle) => `a circle of ${verb}: ${circle}`),
    ]),
  ];
}
