import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** These take long although they are short, so a checkout without earlier timings would start them last. */
const SLOW = /\/(package|leaks|native-install|traffic|pedestrians)\.test\.mjs$/;

/** Starts the slow files first, so that no worker is left alone with one at the end. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    // oxlint-disable-next-line unicorn/no-array-sort -- This is the sequencer's own method, and not an array's.
    return (await super.sort(files)).toSorted((a, b) => SLOW.test(b.moduleId) - SLOW.test(a.moduleId));
  }
}

// The tests import the built package by its name, so they test what ships.
export default defineConfig({
  test: {
    include: ['tests/{node,browser}/*.test.mjs'],
    server: { deps: { external: [/\/dist\/lib\//] } },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    // A worker keeps its modules, its compiled wasm and its browser from one file to the next.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    expect: { poll: { timeout: 30_000 } },
  },
});
