// Finds built-ins and DOM members that a supported browser lacks. The type checker tells what each name stands for.
import {
  isCallExpression,
  isIdentifier,
  isNewExpression,
  isObjectLiteralExpression,
  isPropertyAccessExpression,
  isRegularExpressionLiteral,
  isTypeNode,
  isStringLiteral,
  isBindingElement,
  isObjectBindingPattern,
} from 'typescript/ast/is';
import { API } from 'typescript/sync';
import { root } from '../project.mjs';
import { classNamed, data, featureAt, globalNamed, isExcused, lackedBy } from './support.mjs';

/** @typedef {import('typescript/ast').Node} Node */
/** @typedef {import('typescript/sync').Checker} Checker */
/** @typedef {import('typescript/sync').Symbol} Named */
/** @typedef {import('typescript/sync').Type} Type */
/** @typedef {import('./support.mjs').Feature} Feature */
/** @typedef {{ node: Node, name: string, feature: Feature | undefined }} Use */

/** These files declare what the platform has. Node's types repeat some of it. */
const PLATFORM = /\/lib\.[\w.]+\.d\.ts$|\/@types\/node\//;

/**
 * @param {Named | undefined} symbol
 * @returns {symbol is Named}
 */
function isOfPlatform(symbol) {
  return !!symbol?.declarations.some(({ path }) => PLATFORM.test(path));
}

/**
 * The data has no mixins and one entry for all typed arrays, and lists a member under the class that first has it.
 * @param {Type} type
 * @returns {string[]} the data's names for a type and for all that it inherits from
 */
function classesOf(type) {
  if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(classesOf);
  if (type.isTupleType()) return ['Array'];
  const declared = type.isTypeReference() ? type.getTarget() : type;
  const name = declared.getSymbol()?.name.replace(/^Readonly|Constructor$/g, '') ?? '';
  const bases = declared.isClassOrInterface() ? (declared.getBaseTypes() ?? []) : [];
  return [
    name.replace(/^(Big|Int|Uint|Float)\w+Array$/, 'TypedArray').replace('IteratorObject', 'Iterator'),
    name,
    ...bases.flatMap(classesOf),
  ];
}

/**
 * @param {Checker} checker
 * @param {Node} owner an expression, or a pattern that takes one apart
 * @param {Node} node the member's name
 * @returns {Use[]}
 */
function memberUse(checker, owner, node) {
  const name = node.getText();
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(owner)));
  if (!isOfPlatform(checker.getPropertyOfType(type, name))) return [];
  const ownerName = owner.getText();
  if (classesOf(type).includes('CSSStyleDeclaration')) {
    const property = name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return [{ node, name, feature: featureAt(data.css.properties, property) }];
  }
  const feature = /^(globalThis|window|self)$/.test(ownerName)
    ? globalNamed(name)
    : (featureAt(classNamed(ownerName), `${name}_static`) ??
      [...classesOf(type), ownerName].map((each) => featureAt(classNamed(each), name)).find(Boolean));
  return [{ node, name, feature }];
}

/**
 * Gives the members that `Object.assign` sets, and the options of any other call.
 * @param {Checker} checker
 * @param {import('typescript/ast').CallExpression | import('typescript/ast').NewExpression} call
 * @returns {Use[]}
 */
function argumentUses(checker, { expression, arguments: given }) {
  const values = [...(given ?? [])];
  const keys = values
    .filter(isObjectLiteralExpression)
    .flatMap(({ properties }) => properties.flatMap((each) => ('name' in each && each.name ? [each.name] : [])));
  if (!keys.length) return [];
  if (expression.getText() === 'Object.assign') return keys.flatMap((key) => memberUse(checker, values[0], key));
  const called = expression.getText().replace(/^super$|^(Range|Type|Syntax)Error$/, 'Error');
  if (called !== 'Error' && !isOfPlatform(checker.getSymbolAtLocation(expression))) return [];
  const callee = isPropertyAccessExpression(expression)
    ? memberUse(checker, expression.expression, expression.name)[0]?.feature
    : featureAt(classNamed(called), called);
  return keys.map((node) => {
    const option = `options_${node.getText()}_parameter`;
    return {
      node,
      name: `the option ${node.getText()}`,
      feature: featureAt(callee, option) ?? featureAt(callee, 'options_parameter', option),
    };
  });
}

/**
 * @param {Checker} checker
 * @param {Node} node
 * @returns {Generator<Use>}
 */
function* usesIn(checker, node) {
  if (isTypeNode(node)) return;
  const { parent } = node;
  if (isPropertyAccessExpression(node)) yield* memberUse(checker, node.expression, node.name);
  else if (isBindingElement(node) && isObjectBindingPattern(parent) && node.name)
    yield* memberUse(checker, parent, node.propertyName ?? node.name);
  else if (isCallExpression(node) || isNewExpression(node)) yield* argumentUses(checker, node);
  else if (isRegularExpressionLiteral(node) && /v\w*$/.test(node.text))
    yield { node, name: 'the flag v', feature: data.javascript.builtins.RegExp.unicodeSets };
  else if (isStringLiteral(node))
    // It may be a selector.
    for (const [, name] of node.text.matchAll(/:([a-z-]+)\(/g))
      yield { node, name: `:${name}()`, feature: featureAt(data.css.selectors, name) };
  else if (isIdentifier(node) && !(isPropertyAccessExpression(parent) && parent.name === node)) {
    const feature = globalNamed(node.text);
    if (feature && isOfPlatform(checker.getSymbolAtLocation(node))) yield { node, name: node.text, feature };
  }
  for (const child of node.childrenIter()) yield* usesIn(checker, child);
}

/**
 * @param {string[]} paths of TypeScript or JavaScript files
 * @returns {string[]} one line for each use of what a supported browser lacks
 */
export function scriptFaults(paths) {
  const api = new API({ cwd: root });
  try {
    const { options } = api.parseConfigFile(`${root}tsconfig.json`);
    // With the newest declarations, the newest names are recognised too.
    const lib = ['lib.esnext.d.ts', 'lib.dom.d.ts'];
    const program = api.createProgram([...paths, `${root}web/text-modules.d.ts`], { ...options, lib });
    const { checker } = program.getProject();
    return paths.flatMap((path) => {
      const file = program.getSourceFile(path);
      if (!file) throw new Error(`The type checker did not read ${path}.`);
      return [...usesIn(checker, file)].flatMap(({ node, name, feature }) => {
        const browsers = lackedBy(feature);
        if (!browsers) return [];
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        return isExcused(file.text, line) ? [] : `${path}:${line}: ${name} is missing in ${browsers}`;
      });
    });
  } finally {
    api.close();
  }
}
