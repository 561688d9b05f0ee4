import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { KeyglassProcess } from '../support/keyglass-process'
import { startRealServer } from '../support/real-server'

export const run = promisify(execFile)

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >>> 1]!

export interface Contender {
  port: number
  pid: number
  stop(): Promise<unknown>
}

/** Each keeps its data in memory only. */
export const CONTENDERS = {
  async Keyglass(): Promise<Contender> {
    const keyglass = new KeyglassProcess(['serve', '--memory', '--port', '0'])
    return { port: await keyglass.storePort(), pid: keyglass.pid, stop: () => keyglass.stop() }
  },
  Redis: (): Promise<Contender> => startRealServer(['redis-server']),
}

/** Runs `measure` on a fresh server of each kind, side by side. */
export async function withBoth<Result>(
  measure: (keyglass: Contender, redis: Contender) => Promise<Result>,
): Promise<Result> {
  const redis = await CONTENDERS.Redis()
  try {
    const keyglass = await CONTENDERS.Keyglass()
    return await measure(keyglass, redis).finally(keyglass.stop)
  } finally {
    await redis.stop()
  }
}

export async function residentBytes({ pid }: Contender): Promise<number> {
  return Number((await run('ps', ['-o', 'rss=', '-p', String(pid)])).stdout) * 1024
}
