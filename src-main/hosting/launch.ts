import { join } from 'node:path'
import envPaths from 'env-paths'
import type { StoreOptions } from '../workbench/store/store-options'

export const defaultStoreOptions = {
  bind: '127.0.0.1',
  port: 6379,
  portRequired: false,
  // A folder of its own: on macOS, Electron keeps its caches in the parent.
  directory: join(envPaths('keyglass', { suffix: '' }).data, 'store'),
  load: null,
  settings: {},
} satisfies StoreOptions

/** Carries `StoreOptions` to Electron as JSON, since its arguments are mixed with Chromium's. */
export const storeOptionsVariable = 'KEYGLASS_STORE_OPTIONS'

/** Electron prints this to the command line that launched it, once it is able to show a window. */
export const desktopReadyLine = 'keyglass: desktop ready'

/** Set by `npm run dev`: the page on Vite's server, with a token that outlives the host's restarts. */
export const developmentPage = process.env.KEYGLASS_DEV_PAGE
