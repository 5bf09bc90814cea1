// Finds the templates of the engine's messages in its C and TypeScript source. Each value becomes a {}.
import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'rolldown/parseAst';

const root = new URL('../../', import.meta.url);

/** Comments and characters are matched only so that their quotes are passed over. Strings in a row are one string. */
const C_TOKEN = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^'])'|_?[sS]tatic_assert\([^;]*;|((?:"(?:\\.|[^"\\])*"\s*)+)/g;
const C_STRING = /"((?:\\.|[^"\\])*)"/g;
const C_FORMAT = /%[-+\d.*]*[lz]*[a-z]/g;

const textsInC = (source) =>
  [...source.matchAll(C_TOKEN)].flatMap(([, strings]) => {
    if (!strings) return [];
    const text = [...strings.matchAll(C_STRING)].map(([, part]) => part).join('');
    return text.replaceAll('\\"', '"').replaceAll(C_FORMAT, '{}');
  });

function textsInTree(node) {
  if (!node || typeof node !== 'object') return [];
  if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
  const own = node.type === 'TemplateLiteral' ? [node.quasis.map(({ value }) => value.cooked).join('{}')] : [];
  return [...own, ...Object.values(node).flatMap(textsInTree)];
}

/** Gives each string of the files below these folders, with its file. A hint after a full stop is a message of its own. */
export function sourceTexts(...folders) {
  return folders
    .flatMap((folder) =>
      readdirSync(new URL(folder, root), { recursive: true }).map((name) => `${folder}/${String(name)}`),
    )
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.(c|h|ts)$/.test(file) && !/\.(d|generated)\.ts$|^web\/(app|cli|core\/messages)\//.test(file))
    .flatMap((file) => {
      const source = readFileSync(new URL(file, root), 'utf8');
      const texts = file.endsWith('.ts') ? textsInTree(parseAst(source, { lang: 'ts' })) : textsInC(source);
      return texts.map((text) => ({ file, text: text.trim().replace(/\.\{\}$/, '.') }));
    });
}
