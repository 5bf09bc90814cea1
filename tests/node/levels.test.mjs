// Actors and the ego keep to their level where roads lie above each other, though their poses have no z.
import { expect, test } from 'vitest';
import { engineOf } from '../../web/core/engine.ts';
import { standOnRoad } from '../../web/core/locate.ts';
import { Ego } from '../../web/element/ego.ts';
import { normal } from '../support/drives.mjs';
import { flyovers } from '../support/flyovers.mjs';
import { open } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

const along = (count, at) => Array.from({ length: count }, (_, i) => at(i));

const FOLLOWERS = {
  'an actor'(map) {
    let place;
    return (fix) => (place = standOnRoad(engineOf(map).instance, [fix], [place])[0].position).z;
  },
  'the ego'(map) {
    const ego = new Ego(map);
    let time = 0;
    return (fix) => ego.update({ ...fix, time: (time += 0.1) }).pose.z;
  },
};

/** Each drive has its fixes, and the heights that it must pass through, in order. */
const DRIVES = {
  'passes under a bridge': [along(60, (i) => ({ x: 20 + i, y: -2 })), [0]],
  'passes over a road': [along(60, (i) => ({ x: 52, y: -30 + i })), [6]],
  'starts under a bridge with a heading': [along(9, (i) => ({ x: 48 + i, y: -2, heading: 0.1 })), [0]],
  'starts on a bridge with a heading': [along(9, (i) => ({ x: 52, y: -2 + i, heading: 1.5 })), [6]],
  'drives in under a parallel deck, and out again': [along(220, (i) => ({ x: 150 + i, y: -2, heading: 0 })), [0]],
  'does so with few fixes': [along(10, (i) => ({ x: 150 + 24 * i, y: -2 })), [0]],
  'drives out over a parallel road': [along(140, (i) => ({ x: 490 - i, y: 2 })), [7]],
  'leaves the lanes under a bridge': [
    along(40, (i) => ({ x: Math.min(30 + i, 52), y: Math.min(-2, 14 - 0.8 * i) })),
    [0],
  ],
};

for (const [who, follow] of Object.entries(FOLLOWERS)) {
  test.each(Object.keys(DRIVES))(`${who} keeps its level as it %s`, async (name) => {
    const map = await open(flyovers);
    const [fixes, heights] = DRIVES[name];
    for (const noise of [0, 0.5]) {
      const draw = normal(seeded(2));
      const heightAt = follow(map);
      const found = fixes.map((fix) => heightAt({ ...fix, x: fix.x + noise * draw(), y: fix.y + noise * draw() }));
      expect([...new Set(found)]).toEqual(heights);
    }
  });

  test(`${who} comes down from a wrong first guess, and obeys a z and a jump`, async () => {
    const heightAt = follow(await open(flyovers));
    expect(along(15, (i) => heightAt({ x: 50 + i, y: -2 })).at(-1)).toBe(0);
    expect(along(3, () => heightAt({ x: 52, y: -2, z: 6 })).at(-1)).toBe(6);
    expect(heightAt({ x: 150, y: -2 })).toBe(0);
    expect(heightAt({ x: 450, y: -2 })).toBe(7);
  });

  test(`${who} climbs a ramp that lies over another road`, async () => {
    const heightAt = follow(await open(flyovers));
    for (let x = 620; x < 790; x++) expect(heightAt({ x, y: -2 })).toBeCloseTo(0.05 * (x - 600), 6);
  });
}
