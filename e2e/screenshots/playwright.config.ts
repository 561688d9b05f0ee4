import { defineConfig } from '@playwright/test'
import specs from '../../playwright.config'

export default defineConfig({
  ...specs,
  testDir: '.',
  projects: undefined,
  globalSetup: '../support/choose-host.ts',
  use: { ...specs.use, viewport: { width: 1280, height: 760 } },
})
