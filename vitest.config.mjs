import { defineConfig } from 'vitest/config';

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
    expect: { poll: { timeout: 30_000 } },
  },
});
