import { defineConfig } from 'vite'
import { license, nativeAddOns, packageFile } from './bundling.js'

// The store's thread is CommonJS, the only kind of worker that Electron's own tests cover inside an app archive.
// What it imports late is in chunks of its own, which an idle store never reads.
export default defineConfig({
  ssr: { noExternal: true },
  plugins: [
    packageFile('wasmoon-lua5.1/dist/liblua5.1.wasm', 'lua.wasm'),
    packageFile('wasmoon-lua5.1/LICENSE', 'lua.wasm.license'),
  ],
  build: {
    ssr: 'src-main/worker/main.ts',
    target: 'node20.19',
    outDir: 'out/worker',
    license,
    rolldownOptions: {
      external: nativeAddOns,
      makeAbsoluteExternalsRelative: false,
      output: { format: 'cjs', entryFileNames: 'worker.cjs', chunkFileNames: '[name]-[hash].cjs' },
    },
  },
})
