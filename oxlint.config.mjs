// The settings with which `npm run lint` runs oxlint: those of .oxlintrc.json, and the order of web's layers.
// Editors read only the JSON file, which cannot compute that order.
import { readdirSync, readFileSync } from 'node:fs';
import { usableFrom, WEB_LAYERS } from './scripts/layers/order.mjs';

const settings = JSON.parse(readFileSync(new URL('.oxlintrc.json', import.meta.url), 'utf8'));
const folders = readdirSync(new URL('web', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** The rule sees only an import's text, so each depth of subfolder needs a pattern of its own. */
const DEPTHS = [0, 1, 2, 3, 4, 5];

const overrides = folders.flatMap((folder) => {
  const isApp = folder === 'app';
  const usable = isApp ? [folder] : usableFrom(WEB_LAYERS, folder);
  if (!usable) throw new Error(`Give web/${folder} its place in scripts/layers/order.mjs.`);
  const forbidden = folders.filter((other) => !usable.includes(other)).join('|');
  const message = isApp
    ? "The app uses only the package's entry points, such as 'laneway/sim'."
    : `web/${folder} may import only ${usable.join(', ')}, by relative paths. See scripts/layers/order.mjs.`;
  return DEPTHS.map((depth) => {
    const byPath = `^(\\.\\./){${depth + 1}}(${forbidden})/`;
    const regex = isApp ? byPath : `${byPath}|^laneway(/|$)`;
    return {
      files: [`web/${folder}/${'*/'.repeat(depth)}*.ts`],
      rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
    };
  });
});

export default { ...settings, overrides: [...settings.overrides, ...overrides] };
