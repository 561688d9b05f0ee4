import { defineConfig } from 'vite'
import { license } from './bundling.js'

// The thread that decodes values for the window: CommonJS, as the store's is.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: 'src-main/workbench/values/codec-thread-main.ts',
    target: 'node20.19',
    outDir: 'out/codecs',
    license,
    rolldownOptions: { output: { format: 'cjs', entryFileNames: 'codecs.cjs', codeSplitting: false } },
  },
})
