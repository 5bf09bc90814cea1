// What the bundlers need in order to compile for the oldest supported browsers.
import { join } from 'node:path';
import { browserslistToTargets, transform } from 'lightningcss';
import { build as rolldown } from 'rolldown';
import { parseSync, Visitor } from 'rolldown/utils';
import { root } from '../project.mjs';
import { FLOOR, TARGETS } from './floor.mjs';

/**
 * For an older Chrome than this, the bundler turns every private member into a WeakMap, which makes the first download
 * 7 kB larger. Of the syntax that came after Chrome 91 and up to this one, only static blocks need rewriting.
 */
const KEEPS_PRIVATE_MEMBERS = 98;

/** Rolldown's option `transform` for all that runs in a browser. It leaves static blocks to `staticBlocksAsFields`. */
export const FOR_FLOOR = {
  target: TARGETS.map((target) =>
    target.replace(/(?<=^chrome)\d+/, (version) => String(Math.max(Number(version), KEEPS_PRIVATE_MEMBERS))),
  ),
};

/**
 * Makes each static block the initialiser of a private static field, which runs at the same moment.
 * @type {import('rolldown').Plugin}
 */
export const staticBlocksAsFields = {
  name: 'static blocks as fields',
  transform: {
    filter: { id: /\.[jt]s$/, code: /\bstatic\s*\{/ },
    handler(code, id) {
      /** @type {{ start: number, end: number }[]} */
      const blocks = [];
      new Visitor({ StaticBlock: (block) => void blocks.push(block) }).visit(parseSync(id, code).program);
      return blocks.reduceRight(
        (text, { start, end }, index) =>
          `${text.slice(0, start)}static #block${index} = (() =>${text.slice(start + 'static'.length, end)})();${text.slice(end)}`,
        code,
      );
    },
  },
};

/**
 * Mends what the bundled packages ask of a browser, without touching its globals.
 * @type {import('rolldown').Plugin}
 */
export const mendedPackages = {
  name: 'mended packages',
  transform: {
    filter: { id: /node_modules[\\/](uplot|@gltf-transform)[\\/].*\.js$/ },
    handler: (code) =>
      code
        .replaceAll('Object.hasOwn(', 'Object.prototype.hasOwnProperty.call(')
        // In the C locale, WebKitGTK reports a language that Intl refuses. The app writes all numbers as in English.
        .replace('NumberFormat(domEnv ? nav.language : ', 'NumberFormat('),
  },
};

/**
 * @param {string} css
 * @returns {string}
 */
export function compileStyles(css) {
  const targets = browserslistToTargets(Object.entries(FLOOR).map((entry) => entry.join(' ')));
  return transform({ filename: 'page.css', code: Buffer.from(css), minify: true, targets }).code.toString();
}

/**
 * Builds the script that tells a browser that it is too old. A minifier would bring in newer syntax than its source has.
 * @returns {Promise<string>}
 */
export async function browserCheck() {
  const { output } = await rolldown({
    input: join(root, 'web/core/check-browser.ts'),
    write: false,
    output: { format: 'iife', minify: false, comments: false },
    experimental: { attachDebugInfo: 'none' },
  });
  return output[0].code;
}
