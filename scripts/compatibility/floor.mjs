// The oldest browsers that Laneway supports, as `browserslist` in package.json declares them.
import { readFileSync } from 'node:fs';

/** @type {{ browserslist: string[] }} */
const { browserslist } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

/**
 * The oldest version of each browser, by browserslist's name for it.
 * @type {Record<string, string>}
 */
export const FLOOR = Object.fromEntries(browserslist.map((query) => query.split(' >= ')));

/** The floor as the bundlers name it. They have no name for Android's WebView, which is Chrome. */
export const TARGETS = [
  `chrome${FLOOR.chrome}`,
  `firefox${FLOOR.firefox}`,
  `safari${FLOOR.safari}`,
  `ios${FLOOR.ios_saf}`,
];
