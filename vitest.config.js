import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,cli}/**/*.test.ts'],
    setupFiles: ['test/support/seed-properties.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    // Node runs the TypeScript itself: the default runner's import getters slow numeric loops.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
