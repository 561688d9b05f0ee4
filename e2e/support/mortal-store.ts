import { join } from 'node:path'
import type { KeyglassProcess } from './keyglass-process'

/** The environment of a Keyglass whose store's thread `killStore` can end. */
export const mortalStore = {
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'mortal-worker.cjs'))}`,
}

/** Ends the thread at once, wherever it is, and leaves the process running. */
export function killStore({ pid }: KeyglassProcess) {
  process.kill(pid, 'SIGUSR2')
}
