// npm run api: writes the reports of the public API to tests/api/current, and fails if a released one is broken.
// With --check it writes nothing, and also fails if the reports are out of date. It reads the built package.
//
// Every other folder of tests/api is the copy of `current` that was made for a release, and never changes.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readHeaders, reportHeaders } from './api/c-headers.mjs';
import { missingFacts, writeFacts } from './api/facts.mjs';
import { readNames } from './api/names.mjs';
import { breaksBetween } from './api/type-breaks.mjs';
import { reportTypes } from './api/type-report.mjs';
import { root } from './project.mjs';
import { main, say, SetupError } from './toolchain/shell.mjs';

const FOLDER = join(root, 'tests/api');
const CURRENT = 'current';

/**
 * @param {string} version
 * @param {string} name
 * @returns {string} The text of a report, which is empty if there is none.
 */
function readReport(version, name) {
  const path = join(FOLDER, version, name);
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

await main(async () => {
  if (!existsSync(join(root, 'dist/types'))) throw new SetupError('the package is not built. Run `npm run build`.');
  const headers = await readHeaders();
  const names = await readNames();
  const reports = { 'types.d.ts': reportTypes(), 'c.txt': reportHeaders(headers), 'names.txt': writeFacts(names) };

  const releases = readdirSync(FOLDER).filter((name) => name !== CURRENT);
  const breaks = releases.flatMap((release) =>
    [
      ...breaksBetween(readReport(release, 'types.d.ts'), reports['types.d.ts']),
      ...missingFacts(readReport(release, 'c.txt'), headers),
      ...missingFacts(readReport(release, 'names.txt'), names),
    ].map((text) => `  since ${release}: ${text}`),
  );
  if (breaks.length)
    throw new SetupError(`what is released must keep working. Add to it, and restore these:\n${breaks.join('\n')}`);

  const stale = Object.entries(reports).filter(([name, text]) => readReport(CURRENT, name) !== text);
  const staleNames = stale.map(([name]) => name).join(', ');
  if (stale.length && process.argv.includes('--check'))
    throw new SetupError(`the API has changed. Run \`npm run api\`, and review and commit ${staleNames} in tests/api.`);
  mkdirSync(join(FOLDER, CURRENT), { recursive: true });
  for (const [name, text] of stale) writeFileSync(join(FOLDER, CURRENT, name), text);
  say(`the API keeps all of ${releases.join(', ')}${stale.length ? `; updated ${staleNames}` : ''}`);
});
