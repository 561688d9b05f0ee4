import { defineConfig } from 'vitest/config'

// One at a time, since each trial takes gigabytes.
export default defineConfig({
  test: { include: ['e2e/limits/*.trial.ts'], fileParallelism: false, testTimeout: 120_000 },
})
