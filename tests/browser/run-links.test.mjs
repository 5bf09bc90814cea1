// The links that `laneway run` gives take the playground to the same state.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { COMMAND, workspace } from '../support/command.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { factsOf, message } from '../support/playground.mjs';

const openPage = useBrowser();
const ROAD = xodr(road({ length: 400 }));
const NOISE = createHash('shake256', { outputLength: 50_000 }).digest('hex');
const CODE =
  'function control({ time }) {\r\n  return { throttle: Math.random(), steering: Math.sin(time) / 50 };\r\n}';

test('a link that has no room for its map replays in laneway view', async () => {
  const { run, folder } = workspace({ 'road.xodr': `${ROAD}<!-- ${NOISE} -->`, 'c.js': `\uFEFF${CODE}` });
  const { out } = await run('run road.xodr --controller c.js --seed 5 --vehicles 4 --time-limit 3 --json');
  const [{ link, hash }] = JSON.parse(out).runs;
  expect(link).toContain('&map=');
  const view = spawn(process.execPath, [COMMAND, 'view', 'road.xodr', '--json'], { cwd: folder });
  onTestFinished(() => view.kill());
  const address = new URL(link);
  address.port = new URL(JSON.parse(await once(view.stdout, 'data')).url).port;
  const page = await openPage(address.href);
  await page.getByRole('button', { name: /^Run to 3/ }).click();
  await expect.poll(() => factsOf(page)).toContain(hash);
  expect(await message(page)).toBe('');
});
