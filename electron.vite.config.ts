import { cpSync } from 'node:fs'
import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'
import { license, nativeAddOns, packageFile } from './build/bundling.js'

export default defineConfig({
  main: {
    plugins: [
      // `open` looks for this script beside itself.
      packageFile('open/xdg-open', 'xdg-open'),
      {
        // It declares a `__dirname`, and electron-vite adds another to any chunk that holds the word.
        name: 'rename-dirname',
        transform: {
          filter: { id: /node_modules\/open\/index\.js$/ },
          handler: (code) => code.replaceAll('__dirname', 'ownFolder'),
        },
      },
      {
        name: 'icons',
        writeBundle: () => cpSync('build/icons/running', 'out/main/icons', { recursive: true }),
      },
      { name: 'notices', writeBundle: () => cpSync('build/notices.md', 'out/notices.md') },
    ],
    build: {
      // The command line runs under plain Node, which may be older than Electron's.
      target: 'node20.19',
      externalizeDeps: false,
      license,
      rolldownOptions: {
        external: nativeAddOns,
        input: { desktop: 'src-main/desktop/main.ts', cli: 'src-main/cli/main.ts' },
        // Beside the entries, where hosting/built-files.ts expects to be.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload is one CommonJS file that can require nothing but `electron`.
      externalizeDeps: false,
      rolldownOptions: {
        input: 'src-main/desktop/preload.ts',
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [vue()],
    build: {
      // The same page runs in the user's own browser.
      target: 'es2023',
      minify: true,
      license,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: resolve('src-renderer/index.html') },
    },
  },
})
