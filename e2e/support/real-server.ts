import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort } from './keyglass-process'

/** A program that runs a reference release: `$KEYGLASS_REFERENCE redis-server …` is Redis 8.8. */
export const reference = process.env.KEYGLASS_REFERENCE

export interface RealServer {
  port: number
  pid: number
  /** Its working folder, removed when it stops. */
  directory: string
  stop(): Promise<void>
}

/** Starts redis-server or valkey-server on a free loopback port. Rejects with its log if it exits instead. */
export async function startRealServer(
  [program, ...leading]: string[],
  settings: string[] = [],
): Promise<RealServer> {
  const port = await freePort()
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-server-'))
  const defaults = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', directory]
  const child = spawn(program!, [...leading, ...defaults, ...settings], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close').finally(() => rm(directory, { recursive: true }))
  let log = ''
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => /Ready to accept connections/.test((log += chunk)) && resolve(null))
    closed.then(() => reject(new Error(`${program} exited:\n${log}`)), reject)
  })
  const stop = async () => {
    child.kill('SIGKILL')
    await closed
  }
  return { port, pid: child.pid!, directory, stop }
}

export function startReference(
  program: 'redis-server' | 'valkey-server' = 'redis-server',
  settings: string[] = [],
) {
  return startRealServer([reference!, program], ['--enable-debug-command', 'yes', ...settings])
}
