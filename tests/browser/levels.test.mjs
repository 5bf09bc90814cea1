// The element keeps each actor on its level, by its id.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { flyovers } from '../support/flyovers.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const openPage = useBrowser({ '/flyovers.xodr': flyovers });

test('of two actors that drive into the same stretch, the one on the deck is seen from above', async () => {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), { src: '/flyovers.xodr' });
  const seen = await page.evaluate(async () => {
    for (let step = 0; step <= 40; step++) {
      const actors = [
        { id: 'low', x: 150 + 4 * step, y: -2 },
        { id: 'high', x: 490 - 4 * step, y: 2 },
      ];
      viewer.setActors(step % 2 ? actors : actors.toReversed());
    }
    const ids = [];
    for (const target of [
      { x: 310, y: -2, z: 7 },
      { x: 330, y: 2, z: 7 },
    ]) {
      viewer.setCamera({ target, distance: 30, pitch: Math.PI / 2 });
      await viewer.settled();
      ids.push((await viewer.pickFeature(400, 200))?.actor?.id ?? null);
    }
    return ids;
  });
  expect(seen).toEqual([null, 'high']);
});
