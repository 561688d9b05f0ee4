import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { WireClient } from '../../engine/testing/wire-client'
import { KeyglassProcess } from '../support/keyglass-process'
import { startRealServer } from '../support/real-server'

export const run = promisify(execFile)

/** A running server that logs its writes, and syncs the log each second. */
export interface Contender {
  name: 'Keyglass' | 'Redis'
  port: number
  pid: number
  directory: string
  client: WireClient
  stop(): Promise<unknown>
}

/** With `--ui` among the flags, `process.pageUrl()` is the window's address. */
export async function startKeyglass(...flags: string[]): Promise<Contender & { process: KeyglassProcess }> {
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-bench-'))
  const process = new KeyglassProcess(['serve', '--dir', directory, '--port', '0', ...flags])
  const port = await process.storePort()
  const stop = async () => {
    await process.stop('SIGKILL')
    await rm(directory, { recursive: true })
  }
  const client = await WireClient.connect(port)
  return { name: 'Keyglass', port, pid: process.pid, directory, client, stop, process }
}

export async function startRedis(): Promise<Contender> {
  const server = await startRealServer(['redis-server'], ['--appendonly', 'yes', '--appendfsync', 'everysec'])
  return { name: 'Redis', ...server, client: await WireClient.connect(server.port) }
}

/** Runs `measure` on a fresh Keyglass and a fresh Redis, in that order. */
export async function withBoth<Result>(measure: (both: Contender[]) => Promise<Result>): Promise<Result> {
  const redis = await startRedis()
  try {
    const keyglass = await startKeyglass()
    return await measure([keyglass, redis]).finally(keyglass.stop)
  } finally {
    await redis.stop()
  }
}

export async function isSaving({ client }: Contender): Promise<boolean> {
  return /(aof_rewrite|rdb_bgsave)_in_progress:1/.test(String(await client.call('INFO persistence')))
}

/** Waits for a rewrite or a save to end, so that it does not run during the other server's turn. */
export async function cameToRest(contender: Contender): Promise<void> {
  while (await isSaving(contender)) await setTimeout(20)
}

export async function residentMegabytes({ pid }: Contender): Promise<number> {
  return Number((await run('ps', ['-o', 'rss=', '-p', String(pid)])).stdout) / 1024
}

/** Other work on the machine disturbs this less than it does a time by the clock. */
export async function cpuMilliseconds({ client }: Contender): Promise<number> {
  const times = String(await client.call('INFO cpu')).matchAll(/^used_cpu_(?:sys|user):(.*)$/gm)
  return 1000 * [...times].reduce((sum, [, seconds]) => sum + Number(seconds), 0)
}
