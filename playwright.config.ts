import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e/window',
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/choose-host.ts',
  forbidOnly: Boolean(process.env.CI),
  // A spec that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // Generous, so that a slow machine fails nothing.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1360, height: 860 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.KEYGLASS_TEST_BROWSER },
  },
})
