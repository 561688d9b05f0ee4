import { defineConfig } from 'vite'

// The store's thread is one self-contained CommonJS file: the only kind of worker that Electron's own tests
// cover inside an app archive.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: 'src-main/worker/main.ts',
    target: 'node20.19',
    outDir: 'out/worker',
    // ssh2 tries these native add-ons, and does without them.
    rolldownOptions: {
      external: ['cpu-features', /\.node$/],
      output: { format: 'cjs', entryFileNames: 'worker.cjs', codeSplitting: false },
    },
  },
})
