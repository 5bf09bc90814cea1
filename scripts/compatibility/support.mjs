// Asks MDN's browser-compat-data which of the oldest supported browsers lack a feature.
import { createRequire } from 'node:module';
import { FLOOR } from './floor.mjs';

/** @typedef {import('@mdn/browser-compat-data').Identifier} Feature */

/** @type {import('@mdn/browser-compat-data').CompatData} */
export const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** @type {[import('@mdn/browser-compat-data').BrowserName, string][]} */
const BROWSERS = [
  ['chrome', FLOOR.chrome],
  ['webview_android', FLOOR.android],
  ['firefox', FLOOR.firefox],
  ['safari', FLOOR.safari],
  ['safari_ios', FLOOR.ios_saf],
];

/**
 * @param {string | false | undefined} version such as `91` or `≤37`
 * @param {string} floor
 * @returns {boolean}
 */
function isReached(version, floor) {
  return !!version && version.replace('≤', '').localeCompare(floor, 'en', { numeric: true }) <= 0;
}

/**
 * Partial support counts as support, since the data marks much so that has only a quirk.
 * @param {Feature | undefined} feature
 * @param {{ allowsPrefix?: boolean }} [options] The bundler adds prefixes to the app's style sheets.
 * @returns {string} the browsers that lack it, as a list in words. It is empty if all have it, or the data does not know it.
 */
export function lackedBy(feature, { allowsPrefix = false } = {}) {
  const support = feature?.__compat?.support;
  if (!support) return '';
  const lacking = BROWSERS.filter(
    ([name, floor]) =>
      ![support[name] ?? []]
        .flat()
        .some(
          ({ version_added, version_removed, flags, prefix, alternative_name }) =>
            isReached(version_added, floor) &&
            !isReached(version_removed, floor) &&
            !(flags || alternative_name || (prefix && !allowsPrefix)),
        ),
  );
  return lacking.map(([name, floor]) => `${data.browsers[name].name} ${floor}`).join(', ');
}

/**
 * Follows names down from a group of features.
 * @param {Feature | undefined} group
 * @param {string[]} names
 * @returns {Feature | undefined}
 */
export function featureAt(group, ...names) {
  return names.reduce((at, name) => (at && Object.hasOwn(at, name) ? at[name] : undefined), group);
}

/**
 * Finds a class or a namespace, whether of the language, of WebAssembly or of the DOM.
 * @param {string} name
 * @returns {Feature | undefined}
 */
export function classNamed(name) {
  if (name === 'WebAssembly') return data.webassembly.api;
  const { builtins } = data.javascript;
  return featureAt(builtins, name) ?? featureAt(data.api, name) ?? featureAt(builtins.Intl, name);
}

/**
 * @param {string} name
 * @returns {Feature | undefined}
 */
export function globalNamed(name) {
  return classNamed(name) ?? featureAt(data.api.Window, name);
}

/**
 * A line that must use something newer, because it asks first or can do without, says why in a comment above it.
 * @param {string} text
 * @param {number} line counted from 1
 * @returns {boolean}
 */
export function isExcused(text, line) {
  return /(\/\/|\/\*) Optional: \w/.test(text.split('\n')[line - 2] ?? '');
}
