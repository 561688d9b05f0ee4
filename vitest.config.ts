import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{engine,language,src-main,src-renderer,e2e,build}/**/*.test.ts'],
    setupFiles: ['e2e/support/seed-properties.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
