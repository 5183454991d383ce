import { defineConfig } from '@playwright/test';
import { findChromium } from './bin/programs.js';

export default defineConfig({
  testDir: 'test/browser',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'list',
  use: {
    viewport: { width: 1400, height: 900 },
    launchOptions: { executablePath: findChromium() },
  },
});
