// Lit lamps glow, and more so at night.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';

const light = signal({ id: 'walk', type: 1000002, dynamic: 'yes', zOffset: 3, height: 1, hOffset: 0.93 });
const openPage = useBrowser({ '/road.xodr': xodr(road({ x: 6e5, y: 54e5, inner: signals(light) })) });

test('a halo surrounds only the lamp that is lit', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const seen = await page.evaluate(async () => {
    const { map, layer, renderer, camera, look, colorAt } = await createScene('/road.xodr');
    const { x, y, z } = map.signals[0].position;
    look({ x, y, z: z + 0.5 }, 4, Math.PI / 2);
    await layer.prepare(renderer, camera);
    const besideLamps = (states, style = {}) => {
      layer.setStyle(style);
      layer.setSignalStates(states);
      const [top, bottom] = [0.75, 0.25].map((up) => colorAt({ x: x + 0.28, y: y - 0.21, z: z + up }));
      return { red: top[0] - top[1], green: bottom[1] - bottom[0] };
    };
    return [
      besideLamps({}),
      besideLamps({ walk: 'red' }),
      besideLamps({ walk: 'green' }),
      besideLamps({ walk: 'green' }, { theme: 'dark' }),
    ];
  });
  const [none, red, green, night] = seen;
  expect([red.red > none.red + 8, green.green > none.green + 8, night.green > 2 * green.green]).toEqual([
    true,
    true,
    true,
  ]);
  expect([green.red <= none.red, red.green <= none.green]).toEqual([true, true]);
});
