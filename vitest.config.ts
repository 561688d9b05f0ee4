import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

/** These replace modules, or use the window's, which hold state. */
const isolated = ['e2e/desktop/**/*.test.ts', 'src-renderer/**/*.test.ts']

export default defineConfig({
  test: {
    setupFiles: ['e2e/support/seed-properties.ts'],
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['{engine,language,src-main,e2e,build,examples}/**/*.test.ts'],
          exclude: isolated,
          // Loading the engine for each file would take longer than most files' tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: isolated } },
    ],
  },
})
