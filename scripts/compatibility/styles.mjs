// Finds the CSS that a supported browser lacks.
import { parse, walk } from 'css-tree';
import { data, featureAt, isExcused, lackedBy } from './support.mjs';

/** @typedef {import('./support.mjs').Feature} Feature */

const { properties, selectors, types } = data.css;

/** Without these properties a page only looks a little plainer. */
const COSMETIC = ['accent-color', 'cursor', 'forced-color-adjust'];
/** The bundler rewrites these. */
const COMPILED = ['nesting', 'light-dark()', 'a range in a query'];

/**
 * Functions stand among the types, or one level below, as `rgb` does under `color`.
 * @param {string} name
 * @returns {Feature | undefined}
 */
function functionNamed(name) {
  const groups = [
    types,
    types.color,
    types.gradient,
    types.image,
    types['transform-function'],
    types['easing-function'],
  ];
  return groups.map((group) => featureAt(group, name)).find(Boolean);
}

/**
 * @param {string} unit
 * @returns {Feature | undefined}
 */
function unitNamed(unit) {
  const size = { d: 'dynamic', l: 'large', s: 'small' }[/^([dls])v/.exec(unit)?.[1] ?? ''];
  if (size) return featureAt(types.length, `viewport_percentage_units_${size}`);
  return featureAt(types.length, unit.startsWith('cq') ? 'container_query_length_units' : unit);
}

/**
 * @param {import('css-tree').CssNode} node
 * @param {import('css-tree').WalkContext} context
 * @returns {[name: string, feature: Feature | undefined] | undefined}
 */
function featureOf(node, { declaration }) {
  switch (node.type) {
    case 'Declaration':
      return [node.property, featureAt(properties, node.property)];
    case 'Identifier':
      return [`the value ${node.name}`, featureAt(properties, declaration?.property ?? '', node.name)];
    case 'Function':
      return [`${node.name}()`, functionNamed(node.name)];
    case 'Dimension':
      return [`the unit ${node.unit}`, unitNamed(node.unit)];
    case 'PseudoClassSelector':
    case 'PseudoElementSelector':
      return [`:${node.name}`, featureAt(selectors, node.name)];
    case 'NestingSelector':
      return ['nesting', selectors.nesting];
    case 'Atrule':
      return [`@${node.name}`, featureAt(data.css['at-rules'], node.name)];
    case 'Feature':
      return [`the query ${node.name}`, featureAt(data.css['at-rules'].media, node.name)];
    case 'FeatureRange':
      return ['a range in a query', data.css['at-rules'].media.range_syntax];
    default:
      return undefined;
  }
}

/**
 * @param {string} path
 * @param {string} text
 * @param {{ isCompiled?: boolean }} [options] Only the app's sheets pass through the bundler.
 * @returns {string[]} one line for each use of what a supported browser lacks
 */
export function styleFaults(path, text, { isCompiled = false } = {}) {
  /** @type {string[]} */
  const faults = [];
  /** @type {(line: number, name: string, feature: Feature | undefined) => void} */
  const check = (line, name, feature) => {
    const browsers = isCompiled && COMPILED.includes(name) ? '' : lackedBy(feature, { allowsPrefix: isCompiled });
    if (browsers && !isExcused(text, line)) faults.push(`${path}:${line}: ${name} is missing in ${browsers}`);
  };
  const sheet = parse(text, {
    positions: true,
    parseCustomProperty: true,
    onParseError: ({ line, message }) => faults.push(`${path}:${line}: ${message}. Does a nested rule lack its &?`),
  });
  walk(sheet, function (node) {
    if (COSMETIC.includes((node.type === 'Declaration' ? node : this.declaration)?.property ?? '')) return;
    const found = featureOf(node, this);
    if (found) check(node.loc?.start.line ?? 0, ...found);
    if (node.type === 'Atrule' && this.rule) check(node.loc?.start.line ?? 0, 'nesting', selectors.nesting);
  });
  return faults;
}
