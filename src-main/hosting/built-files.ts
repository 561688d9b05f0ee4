import { join } from 'node:path'

/** The build puts every chunk of the hosts directly in out/main. */
export const packageRoot = join(import.meta.dirname, '../..')

export const workerFile = join(packageRoot, 'out/worker/worker.cjs')
export const preloadFile = join(packageRoot, 'out/preload/preload.cjs')
export const pageDirectory = join(packageRoot, 'out/renderer')
