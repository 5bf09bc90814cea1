import { createSimulation } from 'laneway/sim';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { open } from '../support/maps.mjs';

const openPage = useBrowser({ '/town.xodr': sampleTown() });

function drive(map, create) {
  const from = map.locate({ x: -90, y: -2 });
  const simulation = create(map, { seed: 5, vehicles: 30, ego: from });
  simulation.follow(map.route(from, map.locate({ x: 2, y: 60 })));
  simulation.step(120);
  return [simulation.hash(), simulation.ego, simulation.radar()];
}

test('Chromium reaches the same state as Node, bit for bit', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const script = `(async () => (${String(drive)})(await loadMap(new URL('/town.xodr', location.href)), (await import('/dist/lib/sim.js')).createSimulation))()`;
  expect(await page.evaluate(script)).toEqual(drive(await open(sampleTown()), createSimulation));
});
