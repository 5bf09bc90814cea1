// Any change to a scenario either gives a clear error, or a run that stays finite and repeats itself.
import { expect, test } from 'vitest';
import { seeded } from '../support/random.mjs';
import { load, scenarioFixture } from '../support/scenarios.mjs';

const FILES = Object.fromEntries(
  ['busy.xosc', 'parts.xosc', 'variations.xosc'].map((name) => [name, scenarioFixture(name)]),
);
const VALUES = [
  '',
  '0',
  '-1',
  '2',
  '0.5',
  '1e-300',
  '1e9',
  '-1e12',
  'INF',
  'NaN',
  'true',
  'Ego',
  'Cart',
  '$pace',
  '${1 / 3}',
];
const CODES = /^((invalid|limit|missing)-(scenario|catalog|map)|malformed-xml|(unknown-)?parameter(-constraint)?)$/;

/** Replaces a value, or drops or repeats an element. */
function mutated(text, pick) {
  const isValue = pick([true, true, false]);
  const { 0: old, index } = pick([
    ...text.matchAll(isValue ? /(?<==")[^"]*/g : /<\w+[^<>]*\/>|<(Event|Private|Waypoint) [^]*?<\/\1>/g),
  ]);
  return text.slice(0, index) + pick(isValue ? VALUES : ['', old + old]) + text.slice(index + old.length);
}

test('200 seeded mutants', async () => {
  const random = seeded(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let played = 0;
  for (let i = 0; i < 200; i++) {
    const name = pick(['busy.xosc', 'busy.xosc', ...Object.keys(FILES)]);
    const files = { ...FILES, [name]: mutated(FILES[name], pick) };
    try {
      const loaded = await load(files['variations.xosc'], { files });
      const run = loaded.createRun({ tick: 0.1 });
      run.seek(10);
      const hash = run.hash();
      const numbers = run.entities.flatMap((entity) =>
        Object.values(entity).filter((value) => typeof value === 'number'),
      );
      expect(numbers.every(Number.isFinite), `mutant ${i}`).toBe(true);
      for (const time of [1, 10]) run.seek(time);
      expect(run.hash(), `mutant ${i}`).toBe(hash);
      run.dispose();
      loaded.dispose();
      played++;
    } catch (error) {
      if (error.name !== 'LanewayError') throw error;
      expect(error).toMatchObject({
        code: expect.stringMatching(CODES),
        message: expect.stringMatching(/^\w+\.xosc, line [1-9]/),
      });
    }
  }
  expect(played).toBeGreaterThan(50);
}, 60_000);
