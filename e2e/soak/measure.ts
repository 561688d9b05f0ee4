import { join } from 'node:path'
import { expect, type CDPSession } from '@playwright/test'
import type { KeyglassProcess } from '../support/keyglass-process'

// V8 lets some 64 MB of dead buffers gather, which would hide a slow leak. So both sides collect before a reading.

export const collecting = {
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'collector.cjs'))}`,
}

const megabytes = (bytes: number) => Number((bytes / 2 ** 20).toFixed(1))

/** Of a Keyglass that runs with `collecting` in its environment. */
export async function measureServer(keyglass: KeyglassProcess) {
  const readings = () => keyglass.stdout.match(/(?<=^Memory: ).*\n/gm) ?? []
  const { length } = readings()
  process.kill(keyglass.pid, 'SIGUSR2')
  await expect.poll(() => readings().length, { timeout: 60_000 }).toBeGreaterThan(length)
  const { rss, peak, heapUsed, arrayBuffers } = JSON.parse(readings()[length])
  return {
    uncollectedMB: megabytes(peak),
    residentMB: megabytes(rss),
    storeHeapMB: megabytes(heapUsed),
    storeBuffersMB: megabytes(arrayBuffers),
  }
}

export async function measureWindow(renderer: CDPSession) {
  await renderer.send('HeapProfiler.collectGarbage')
  const { usedSize } = await renderer.send('Runtime.getHeapUsage')
  const { nodes, jsEventListeners } = await renderer.send('Memory.getDOMCounters')
  return { windowHeapMB: megabytes(usedSize), nodes, listeners: jsEventListeners }
}
