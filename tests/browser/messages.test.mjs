import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, lane, road, section } from '../support/maps.mjs';

const DANGLING = '<successor elementType="road" elementId="nowhere" contactPoint="start"/>';
const MARK = '<roadMark sOffset="0" type="solid broken" color="yellow"/>';
const ONE_LINE = xodr(
  road({ lanes: section({ right: [lane(-1, { inner: MARK })] }) }),
  ...Array.from({ length: 9 }, (_, i) => road({ id: `r${i}`, y: 50 + 20 * i })),
  road({ id: 'last', y: 300, x: '0,5', inner: `<link>${DANGLING}</link>` }),
)
  .replaceAll('\n', '')
  .replace(/(<header[^>]*?)\/>/, '$1><geoReference>+proj=robin</geoReference></header>');
const BROKEN = '<OpenDRIVE><road></lane></OpenDRIVE>';
const MARKUP = '<img src=x onerror=document.title=1>';
const FAULTY = xodr(
  road({ id: MARKUP.replace('<', '&lt;'), junction: 9 }),
  road({ id: 2, y: '300,5' }),
  '<a/><extra/>',
);

const openPage = useBrowser({ '/faulty.xodr': FAULTY, '/one-line.xodr': gzipSync(ONE_LINE), '/broken.xodr': BROKEN });
const textOf = (locator) => expect.poll(() => locator.textContent(), { timeout: 20_000 });

test('a click on a problem flies there and shows its XML, all as text', async () => {
  const page = await openPage('/dist/app/#map=/faulty.xodr', { reducedMotion: 'reduce' });
  const viewer = page.locator('laneway-viewer');
  await page.getByRole('button', { name: 'Problems' }).click();
  await page.getByRole('button', { name: '<extra>' }).click();
  await textOf(page.locator('#problems mark')).toBe('4      <a/><extra/>');
  await page.getByRole('button', { name: 'odd-number' }).click();
  await textOf(page.locator('#problems mark')).toMatch(/^3 +<geometry [^<]*300,5/);
  expect(await viewer.evaluate((element) => element.getCamera().target.y)).toBeCloseTo(300.5, 3);
  await page.getByRole('button', { name: 'dangling-link' }).click();
  expect(await page.locator('#problems').textContent()).toContain(MARKUP);
  await viewer.evaluate((element) => element.setCamera({ target: { x: 50, y: 1, z: 0 }, distance: 10 }));
  await page.mouse.move(200, 300);
  await textOf(page.locator('#inspector dl')).toContain(MARKUP);
  expect(await page.locator('img').count()).toBe(1);
});

test("the problems of a map on one line show their own tags, in the user's language", async () => {
  const page = await openPage('/dist/app/#map=/one-line.xodr', { reducedMotion: 'reduce' });
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    );
  await textOf(page.locator('#problem-count')).toBe('2');
  expect(await fetched()).not.toMatch(/problem-list|chinese/);

  await page.getByRole('button', { name: 'Problems' }).click();
  await page.getByRole('button', { name: 'dangling-link' }).click();
  await textOf(page.locator('#problems mark')).toBe(`1      ${DANGLING}`);
  await textOf(page.locator('#problems pre b')).toBe(`Line 1, column ${ONE_LINE.indexOf(DANGLING) + 1}`);
  await page.getByRole('button', { name: 'odd-number' }).click();
  await textOf(page.locator('#problems mark')).toMatch(/^1 +<geometry [^<]*x="0,5"[^<]*$/);
  await textOf(page.locator('#geo-notes')).toBe('Georeference: +proj=robin is not supported.');

  await page.locator('#language').selectOption('zh-Hans', { force: true });
  await textOf(page.locator('#problems')).toContain('该道路的后继是道路“nowhere”，但它不在文件中。');
  await textOf(page.locator('#geo-notes')).toBe('地理参考：不支持 +proj=robin。');
  expect(await page.locator('#diagnostics [lang=en]').count()).toBe(0);

  await page.keyboard.press('Escape');
  await page.evaluate(() =>
    document.querySelector('laneway-viewer').setCamera({ target: { x: 50, y: -2, z: 0 }, distance: 30, tilt: 0 }),
  );
  await page.locator('canvas').press('Enter');
  await textOf(page.locator('#inspector dl')).toMatch(/行车道（driving）.*黄色实虚线（solid broken）/);
});

test('the element translates a load error, and marks what stays English', async () => {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(`import('/dist/cdn/laneway.js').then(() => {
    addEventListener('error', ({ detail }) => (window.failure = detail.message), true);
    document.body.innerHTML = '<laneway-viewer lang="zh-CN" src="/broken.xodr"></laneway-viewer>';
  })`);
  const alert = page.getByRole('alert').locator('p');
  await textOf(alert).toBe('XML 在第 1 行第 25 列有格式错误：第 1 行的开始标签 <road> 与结束标签 </lane> 不匹配。');
  expect(await page.evaluate('failure')).toMatch(/^The XML is malformed on line 1, column 25: Opening/);

  await page.evaluate(() => {
    const file = new Blob(['<OpenDRIVE/>']);
    file.stream = () => {
      throw new Error('Something rare.');
    };
    document.querySelector('laneway-viewer').open(file);
  });
  await textOf(alert).toBe('操作失败。Something rare.');
  expect(await alert.locator('[lang=en]').textContent()).toBe('Something rare.');
});
