// The cache of compiled maps: what makes a hit, and that nothing wrong with it can give a wrong map.
import { expect, onTestFinished, test, vi } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, failureOf, open, road, trickle } from '../support/maps.mjs';

const TOWN = Buffer.from(sampleTown());

/** Says whether the file had to be parsed, and then waits until its entry has been stored. */
async function load(cache, source, options) {
  const set = vi.spyOn(cache, 'set');
  let isParsed = false;
  const map = await open(source, { cache, onRoads: () => (isParsed = true), ...options });
  if (isParsed) await expect.poll(() => set.mock.calls.length, { interval: 5 }).toBe(1);
  set.mockRestore();
  return {
    isParsed,
    summary: [map.header, map.diagnostics, map.signals, map.buildMesh().tiles[0].lanes.positions.join()],
  };
}

test('the same content is not parsed again, however it comes, and gives the same map', async () => {
  const cache = new Map();
  const { summary } = await load(cache, TOWN);
  for (const source of [TOWN, new Blob([TOWN]), trickle(TOWN, 5000)])
    expect(await load(cache, source)).toEqual({ isParsed: false, summary });
});

test('another content, layer, limit or catalogue has an entry of its own', async () => {
  const cache = new Map();
  const text = document(road());
  const signs = [{ type: 'a', meaning: 'stop' }];
  for (const options of [{}, { layer: 'temporary' }, { limits: { repeats: 1 } }, { signs }])
    await load(cache, text, options);
  await load(cache, text.replace('x="0"', 'x="1"'));
  expect(cache.size).toBe(5);
  expect((await failureOf(text, { cache, limits: { bytes: 100 } })).code).toBe('limit-bytes');
  expect((await failureOf('<a', { cache })).code).toBe((await failureOf('<a')).code);
  expect(cache.size).toBe(5);
});

test('a damaged entry, or that of another map, is rebuilt', async () => {
  const [cache, other] = [new Map(), new Map()];
  const { summary } = await load(cache, TOWN);
  await load(other, document(road()));
  const [[key, entry]] = cache;
  const flipped = (at) => new Blob([entry.slice(0, at), '\x07', entry.slice(at + 1)]);
  for (const damaged of [
    entry.slice(0, -1),
    flipped(12),
    flipped(entry.size >> 1),
    new Blob(),
    'text',
    ...other.values(),
  ]) {
    cache.set(key, damaged);
    expect(await load(cache, TOWN)).toEqual({ isParsed: true, summary });
  }
  expect((await load(cache, TOWN)).isParsed).toBe(false);
});

test('a store that fails is warned of, and the map loads', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const fail = () => Promise.reject(new Error('The disk is full.'));
  expect((await open(document(road()), { cache: { get: fail, set: fail } })).roadIds).toEqual(['1']);
  await expect.poll(() => warn.mock.calls.length).toBe(2);
});
