import { defineConfig } from '@playwright/test';

const LIVE = '**/live.spec.ts';

export default defineConfig({
  testDir: '.',
  // Only scripts/test-live.mjs sets this, so a key in the environment never makes `npm test` go online.
  ...(process.env.POLLUX_LIVE_TEST ? { testMatch: LIVE } : { testMatch: '**/*.spec.ts', testIgnore: LIVE }),
  outputDir: '../../test-results/editor',
  workers: 1,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
