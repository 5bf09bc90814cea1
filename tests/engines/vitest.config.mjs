import { defineConfig } from 'vitest/config';

// One engine runs at a time. Every wait is for a condition, so these limits only end a test that has failed.
export default defineConfig({
  test: {
    include: ['tests/engines/*.test.mjs'],
    server: { deps: { external: [/\/dist\/lib\//] } },
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 1,
    bail: 3,
    expect: { poll: { timeout: 90_000, interval: 200 } },
  },
});
