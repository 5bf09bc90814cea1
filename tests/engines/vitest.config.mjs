import { defineConfig } from 'vitest/config';

// Each file has a screen of its own. Every wait is for a condition, so these limits only end a test that has failed.
export default defineConfig({
  test: {
    include: ['tests/engines/*.test.mjs'],
    server: { deps: { external: [/\/dist\/lib\//] } },
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    bail: 3,
    expect: { poll: { timeout: 45_000, interval: 200 } },
  },
});
