import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, fixture, road } from '../support/maps.mjs';

const MARKUP = '<img src=x onerror=document.title=1>';
const faulty = xodr(road({ id: MARKUP.replace('<', '&lt;'), junction: 9 }), road({ id: 2, y: '300,5' }));
const openPage = useBrowser({
  '/a+b.xodr': fixture('furniture'),
  '/layers.xodr': fixture('layers'),
});

async function openApp(hash = '', options = {}) {
  const page = await openPage(`/dist/app/${hash}`, { reducedMotion: 'reduce', ...options });
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  return page;
}

const onViewer = (page, script, input) => page.locator('laneway-viewer').evaluate(script, input);
const mapName = (page) => expect.poll(() => page.locator('h1').textContent(), { timeout: 20_000 });
const inspected = (page) =>
  page
    .locator('#inspector:visible dt')
    .evaluateAll((names) => Object.fromEntries(names.map((name) => [name.textContent, name.nextSibling.textContent])));

test('it opens the sample town, a link, a chosen file and a dropped one', async () => {
  const page = await openApp();
  await mapName(page).toBe('Sample town');
  await page.evaluate(() => void (location.hash = `map=${encodeURIComponent('/a+b.xodr')}`));
  await mapName(page).toBe('a+b.xodr');
  await page.locator('#file').setInputFiles({ name: 'saved.xml', mimeType: 'text/xml', buffer: fixture('marks') });
  await mapName(page).toBe('saved.xml');
  expect(page.url()).not.toContain('map=');
  const drop = (name, content) =>
    page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.content], file.name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      { name, content },
    );
  await drop('dropped.xodr', faulty);
  await mapName(page).toBe('dropped.xodr');
  await drop('page.xodr', '<html></html>');
  expect(await page.getByRole('alert').textContent()).toMatch(/HTML page/);
  await mapName(page).toBe('dropped.xodr');
});

test('the inspector follows the cursor, and keeps a selection', async () => {
  const page = await openApp('#map=/a+b.xodr');
  await onViewer(page, (viewer) => viewer.setCamera({ target: { x: 25, y: -1.5, z: 0 }, distance: 30 }));
  await page.mouse.move(400, 300);
  const expected = {
    Road: '1',
    Section: '0',
    Lane: '-1',
    Type: 'driving',
    s: '25.000 m',
    t: '-1.500 m',
    Width: '4.000 m',
    x: '25.000 m',
    y: '-1.500 m',
    z: '0.000 m',
    'Speed limit': '30 km/h',
  };
  await expect.poll(() => inspected(page), { timeout: 20_000 }).toMatchObject(expected);
  await onViewer(page, (viewer) =>
    viewer.setCamera({ target: { x: 78, y: -3, z: 5.5 }, distance: 10, heading: 0, tilt: 1.4 }),
  );
  await page.mouse.click(400, 300);
  await page.locator('#inspector.pinned').waitFor();
  await page.locator('h1').hover();
  await expect.poll(() => inspected(page)).toMatchObject({ Signal: 'light', Controllers: 'phase' });
});

test('the wheel zooms to the cursor, drags pan and orbit, and fit shows it all', async () => {
  const page = await openApp();
  const camera = () => onViewer(page, (viewer) => viewer.getCamera());
  const underCursor = () => onViewer(page, (viewer) => viewer.pick(600, 310));
  const drag = async (button) => {
    await page.mouse.down({ button });
    await page.mouse.move(button === 'left' ? 500 : 450, 300, { steps: 2 });
    await page.mouse.up({ button });
  };
  await onViewer(page, (viewer) => viewer.setCamera({ target: { x: 50, y: 0, z: 0 }, distance: 100, tilt: 0.5 }));
  const before = await underCursor();
  await page.mouse.move(600, 310);
  await page.mouse.wheel(0, -400);
  await expect.poll(async () => (await camera()).distance).toBeLessThan(80);
  expect(await underCursor()).toMatchObject({ x: expect.closeTo(before.x, 1), y: expect.closeTo(before.y, 1) });
  const zoomed = await camera();
  await drag('left');
  expect((await camera()).target.x).toBeGreaterThan(zoomed.target.x + 3);
  await drag('right');
  expect(Math.abs((await camera()).heading - zoomed.heading)).toBeGreaterThan(0.2);
  await page.getByRole('button', { name: 'Fit' }).click();
  expect((await camera()).distance).toBeGreaterThan(400);
});

test('temporary lanes can be switched on where a map has them', async () => {
  const page = await openApp('#map=/layers.xodr');
  await page.getByRole('button', { name: 'Layers' }).click();
  await page.getByLabel('Temporary lanes').check();
  await expect
    .poll(() => onViewer(page, (viewer) => viewer.map.road('1').sections.length), { timeout: 20_000 })
    .toBe(3);
});
