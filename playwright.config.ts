import { availableParallelism } from 'node:os'
import { defineConfig } from '@playwright/test'
import { hasPrograms, hasReference } from './e2e/support/real-server'

const hasServers = hasPrograms('redis-server')

export default defineConfig<{ onServer: boolean }>({
  testDir: 'e2e/window',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'local' },
    // The editors' specs again, on a real server. Field expiries need the reference server.
    {
      name: 'server',
      testMatch: hasServers ? 'editors/*.spec.ts' : [],
      grepInvert: hasReference() ? /@local/ : /@local|@newest/,
      use: { onServer: true },
    },
  ],
  globalSetup: './e2e/support/choose-host.ts',
  workers: Math.max(2, availableParallelism() >> 1),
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
