import { mergeConfig } from 'vite'
import worker from './worker.vite.config.js'

// The thread that decodes values for the window, built as the store's is.
export default mergeConfig(worker, {
  build: {
    ssr: 'src-main/workbench/values/codec-thread-main.ts',
    outDir: 'out/codecs',
    rolldownOptions: { output: { entryFileNames: 'codecs.cjs' } },
  },
})
