// The app by keyboard, with a screen reader, with reduced motion, and in Chinese.
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { openTool, useBrowser } from '../support/browser.mjs';

const openPage = useBrowser();

async function openApp(options) {
  const page = await openPage('/dist/app/', options);
  await page.waitForFunction(() => (window.viewer = document.querySelector('laneway-viewer')).map);
  return page;
}

const lookAt = (page, x, y) => page.evaluate((target) => viewer.setCamera({ target, distance: 40 }), { x, y, z: 0 });

test.each([
  ['light, on a desktop', { colorScheme: 'light' }],
  ['dark, on a phone, in Chinese', { colorScheme: 'dark', viewport: { width: 375, height: 667 }, locale: 'zh-CN' }],
])('axe finds nothing serious: %s', async (_, options) => {
  const page = await openApp(options);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  await lookAt(page, 60, -2);
  await page.locator('canvas').press('Enter');
  await page.evaluate(() => Object.assign(viewer, { hud: true, stats: true }).setEgo({ x: 50, y: -2, speed: 30 }));
  // The editor is last, since it disables other tools.
  const buttons = await page.locator('nav button:is([aria-controls], [aria-pressed]):not(#sketch):visible').all();
  for (const button of [...buttons, page.locator('#sketch')]) {
    await button.press('Enter');
    await button.and(page.locator('[aria-expanded=true], [aria-pressed=true]')).waitFor();
    const { violations } = await page.evaluate(() => axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' ')}`)).toEqual([]);
  }
});

test('the keyboard moves the camera, selects, and finds a route', async () => {
  const page = await openApp({ reducedMotion: 'reduce' });
  const camera = () => page.evaluate(() => viewer.getCamera());
  await page.keyboard.press('Tab');
  await lookAt(page, 60, -2);
  await page.keyboard.press('Enter');
  await expect.poll(() => page.locator('.announcer').textContent()).toBe('Road 2, lane -1');
  for (const key of ['ArrowRight', '+', 'Shift+ArrowLeft']) await page.keyboard.press(key);
  const moved = await camera();
  expect([moved.target.x > 61, moved.distance < 30, Math.abs(moved.heading - Math.PI / 2) > 0.01]).toEqual([
    true,
    true,
    true,
  ]);
  await page.keyboard.press('Home');
  // With reduced motion there is no flight to wait for.
  expect((await camera()).distance).toBeGreaterThan(300);

  await openTool(page, 'route');
  for (const [x, prompt] of [
    [30, 'Click the goal'],
    [80, '50 m'],
  ]) {
    await lookAt(page, x, -2);
    await page.locator('canvas').press('Enter');
    await expect.poll(() => page.textContent('#tool')).toContain(prompt);
  }
});

test('in Chinese no English is left, and the choice is kept', async () => {
  const page = await openApp();
  await page.getByRole('button', { name: 'Layers' }).click();
  await page.getByLabel('Language').selectOption('zh-Hans');
  await openTool(page, 'route');
  // The share panel makes its controls when it is first opened.
  await page.click('[aria-controls=sharing]');
  await page.locator('#save-page').waitFor();
  const words = await page.evaluate(() => {
    const labels = [...document.querySelectorAll('[title], [aria-label]')].flatMap(({ title, ariaLabel }) => [
      title,
      ariaLabel,
    ]);
    const texts = [...document.querySelectorAll('aside, section, #drop, #map-facts')].map(
      ({ textContent }) => textContent,
    );
    return [...labels, ...texts, viewer.shadowRoot.querySelector('canvas').ariaLabel].join(' ').match(/[A-Za-z]{3,}/g);
  });
  expect(new Set(words)).toEqual(new Set(['OpenDRIVE', 'HTML', 'CARLA', 'English']));
  await page.reload();
  await expect.poll(() => page.textContent('#open')).toBe('打开');
});
