// Usage: node header-filter.mjs HEADER. Prints a C header with its plain comments turned into Doxygen's.
//
// The opening comment describes the file, and a line `// ---- Title` starts a section. Any other comment describes the
// declaration below it, or the one on its own line.
import { readFileSync } from 'node:fs';

/** These are fields that share a type, such as `const char *code, *message;`. */
const SHARED_FIELDS = /^ +((?:const )?\w+) ([\w*[\] ]+(?:, [\w*[\] ]+)+);$/;

/**
 * Outside `code`, Doxygen would read some characters as HTML or as its own commands.
 * @param {string} text
 * @returns {string}
 */
function escaped(text) {
  return text.replaceAll(/`[^`]*`|[\\@<>&#%]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

/**
 * Doxygen gives a comment to only one of the fields that share a declaration, so each gets its own.
 * @param {string} code
 * @returns {string[]}
 */
function declarationsOf(code) {
  const [, type, names] = SHARED_FIELDS.exec(code) ?? [];
  return names?.split(', ').map((name) => `${type} ${name};`) ?? [code];
}

/**
 * @param {string[]} lines
 * @returns {string[]}
 */
function convert(lines) {
  /** @type {string[]} */
  const output = [];
  /** @type {string[]} */
  let comment = [];
  let isInSection = false;
  for (const line of lines) {
    const [, code, remark] = /^(.*?)\s*(?:\/\/ ?(.*))?$/.exec(line) ?? [];
    if (!code && remark !== undefined) {
      comment.push(escaped(remark));
      continue;
    }
    const text = comment.join('\n');
    const [, title, introduction] = /^---- ([^.:\n]*)[.:]?\s?(.*)$/s.exec(text) ?? [];
    const declarations = declarationsOf(code);
    if (!output.length) output.push(`/** @file\n${text} */ ${code}`);
    else if (title) output.push(`${isInSection ? '/** @} */' : ''} /** @name ${title}\n${introduction} @{ */ ${code}`);
    else if (text || remark) {
      const description = `/** ${text}${text && '\n'}${escaped(remark ?? '')} */`;
      output.push(declarations.map((declaration) => `${description} ${declaration}`).join(' '));
    } else output.push(code);
    isInSection ||= !!title;
    comment = [];
  }
  return isInSection ? [...output, '/** @} */'] : output;
}

console.log(convert(readFileSync(process.argv[2], 'utf8').split('\n')).join('\n'));
