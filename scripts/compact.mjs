// Shaders and the element's styles ship as strings, which no minifier looks into. This drops what only a reader needs.
import { readFileSync } from 'node:fs';

/**
 * Preprocessor lines stay as they are, and each on a line of its own. Spaces beside + and - stay, since `- -` is no `--`.
 * @param {string} source
 * @returns {string}
 */
export function compactShader(source) {
  const lines = source.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
  const parts = lines.map((line) =>
    line.startsWith('#') ? `\n${line}\n` : line.replaceAll(/ ?([=,;*/<>?:{}()&|]) ?/g, '$1'),
  );
  return `${parts
    .join(' ')
    .replaceAll(/\s*\n\s*/g, '\n')
    .replaceAll(/([;{}]) +/g, '$1')
    .trim()}\n`;
}

/**
 * @param {string} source
 * @returns {string}
 */
function compactStyles(source) {
  return source
    .replaceAll(/\/\*.*?\*\//gs, '')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ ?([;{}]) ?/g, '$1')
    .replaceAll(/([:,]) /g, '$1')
    .replaceAll(';}', '}');
}

/** @type {import('rolldown').Plugin} */
export const compactText = {
  name: 'compact shaders and styles',
  load: {
    filter: { id: /\.(glsl|css)$/ },
    handler: (path) => (path.endsWith('.glsl') ? compactShader : compactStyles)(readFileSync(path, 'utf8')),
  },
};
