// The full check in the problems panel.
import { readFileSync } from 'node:fs';
import { openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { openMap, ready } from '../support/app.mjs';
import { press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const link = (id) => `<link><successor elementType="road" elementId="${id}" contactPoint="start"/></link>`;
/** Each pair of roads is linked from one side only. */
const pair = (i) => [
  road({ id: 2 * i, y: 50 * i }).replace('<planView>', `${link(2 * i + 1)}<planView>`),
  road({ id: 2 * i + 1, x: 100, y: 50 * i }),
];
const PAIRS = 60;
const MAP = xodr(...Array.from({ length: PAIRS }, (_, i) => pair(i)).flat());
const RULE = 'laneway:link.one_sided';
const openPage = useBrowser({ '/map.xodr': MAP });

test('findings are filtered, shown, fixed, checked again and reported', async () => {
  const document = await openDocument(MAP);
  const findings = await document.check();
  document.dispose();
  const oneSided = findings.filter(({ rule }) => rule === RULE);
  expect(oneSided).toHaveLength(PAIRS);

  const page = await ready(
    await openPage('/dist/app/#map=/map.xodr', { viewport: { width: 1000, height: 700 }, reducedMotion: 'reduce' }),
  );
  const counts = () => page.locator('#findings summary b').allTextContents();
  const total = () =>
    expect.poll(async () => (await counts()).reduce((sum, text) => sum + Number(text.replace(',', '')), 0));
  const rows = page.locator('.finding');
  await press(page, 'Problems in the file');
  await total().toBe(findings.length);
  await page.getByLabel('Errors').uncheck();
  await total().toBe(findings.filter(({ severity }) => severity !== 'error').length);
  await page.getByLabel('Errors').check();
  await page.getByLabel('Rule', { exact: true }).selectOption(RULE);
  await total().toBe(PAIRS);
  expect(await rows.count()).toBe(50);
  await press(page, 'Show more (10 left)');
  await rows.nth(55).click();
  expect(await page.textContent('#findings mark')).toMatch(new RegExp(`^${oneSided[55].line} +<`));
  expect(await page.evaluate(() => viewer.getCamera().target.y)).toBeCloseTo(oneSided[55].position.y);

  const [report] = await Promise.all([page.waitForEvent('download'), press(page, 'Save the report')]);
  expect(readFileSync(await report.path(), 'utf8')).toContain(oneSided[55].xpath);

  await page.getByRole('button', { name: 'Fix', exact: true }).first().click();
  await total().toBe(PAIRS - 1);
  expect(await page.evaluate(() => ['1', '3'].map((id) => viewer.map.road(id).predecessor?.id))).toEqual([
    '0',
    undefined,
  ]);
  await page.getByText('Fixed: 1', { exact: true }).click();
  expect(await page.textContent('#findings .outcome li span')).toBe(oneSided[0].message);
  await press(page, 'Undo');
  await total().toBe(PAIRS);

  await rows.first().click();
  await press(page, 'Edit the XML');
  await expect.poll(() => page.innerText('.cm-content')).toMatch(/^<road id="[01]"/);
  await press(page, 'Problems in the file');
  await page.getByLabel('Rule', { exact: true }).selectOption('');
  await page.getByRole('button', { name: 'Fix all' }).click();
  await page.getByRole('button', { name: 'Fix all' }).waitFor({ state: 'hidden' });
  expect(await page.evaluate(() => viewer.map.road('119').predecessor.id)).toBe('118');

  await openMap(page, 'other.xodr', xodr(road()));
  await page.locator('#findings[aria-busy=false]').waitFor();
  expect(await page.textContent('#findings')).not.toMatch(/Fixed|one_sided/);
});
