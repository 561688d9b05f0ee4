import { defineConfig } from 'vite'
import { license, nativeAddOns, packageFile } from './bundling.js'
import { constantClasses } from './constant-classes.js'
import { declarations } from './declarations.js'

// The store's thread is CommonJS, the only kind of worker that Electron's own tests cover inside an app archive.
// What it imports late is in chunks of its own, which an idle store never reads. The library shares them.
export default defineConfig({
  ssr: { noExternal: true },
  plugins: [
    constantClasses(),
    packageFile('wasmoon-lua5.1/dist/liblua5.1.wasm', 'lua.wasm'),
    packageFile('wasmoon-lua5.1/LICENSE', 'lua.wasm.license'),
    declarations('src-main/library/index.ts', 'library.d.cts'),
  ],
  build: {
    ssr: true,
    target: 'node20.19',
    outDir: 'out/worker',
    license,
    rolldownOptions: {
      input: {
        worker: 'src-main/worker/main.ts',
        library: 'src-main/library/index.ts',
        'library-thread': 'src-main/library/thread-main.ts',
      },
      external: nativeAddOns,
      makeAbsoluteExternalsRelative: false,
      output: {
        topLevelVar: false,
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
      },
    },
  },
})
