// A demo link and an exported page that the first release wrote. The app must open both whole.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { near, released } from '../support/maps.mjs';

const openPage = useBrowser();
const SMALL = { viewport: { width: 800, height: 500 } };

test('a demo link opens with its code, its settings and its first state', async () => {
  const page = await openPage(`/dist/app/#${released('demo-link.txt').toString().trim()}`, SMALL);
  await expect.poll(() => page.textContent('#playground [role=alert]')).toMatch(/when you press Run\..* may differ\.$/);
  const values = await Promise.all(
    ['Seed', 'Vehicles', 'Pedestrians', 'Example'].map((name) => page.getByLabel(name).inputValue()),
  );
  // An example is named only if the whole code equals it, and this is the example of that release.
  expect(values).toEqual(['42', '25', '12', '']);
  expect(await page.locator('.cm-line').first().textContent()).toBe(
    'function control({ speed, borders, radar, lane }) {',
  );
  expect(await page.textContent('#playground output')).toContain('5c497e9d4f9adfa9');
  const shown = await page.locator('laneway-viewer').evaluate(({ view, hud, ego }) => ({ view, hud, ego }));
  expect(shown).toMatchObject({ view: 'chase', hud: true, ego: near({ road: '7', lane: -1, s: 96.337 }, 2) });
});

// The fixture is the end of the page, from the element that holds the payload. Before it came the app of its day.
test("an exported page's payload opens with its map, view, route and scene", async () => {
  const page = await openPage('/dist/app/', SMALL);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await page.setInputFiles('#file', { name: 'a.html', mimeType: 'text/html', buffer: released('page-payload.html') });
  await expect.poll(() => page.textContent('h1')).toBe('junction.xodr');
  const shown = await page.locator('laneway-viewer').evaluate((viewer) => ({
    ...viewer.getState(),
    roads: viewer.map.roadIds,
    lanes: viewer.map.laneCount,
    remaining: viewer.egoStatus.remaining,
  }));
  expect(shown).toMatchObject({
    roads: ['1', '2', '3'],
    lanes: 6,
    view: 'free',
    theme: 'dark',
    layers: 'marks',
    laneColors: 'types',
    hud: true,
    units: 'imperial',
    camera: { target: near({ x: 30, y: -6, z: 0 }), ...near({ distance: 45, heading: 0.3, tilt: 0.5 }) },
    selection: near({ type: 'lane', road: '1', lane: -2, s: 30 }),
    route: {
      steps: [
        { road: '1', lane: -2, sStart: 10, sEnd: 40 },
        { road: '3', lane: -1, sStart: 0, sEnd: 20 },
      ],
      manoeuvres: [{ type: 'exit', direction: 'right' }],
    },
    remaining: expect.closeTo(49.2, 1),
    scene: { ego: { x: 10, y: -6, heading: 0, speed: 12 }, actors: [{ id: 'lorry', kind: 'truck', x: 40, y: -6 }] },
  });
});
