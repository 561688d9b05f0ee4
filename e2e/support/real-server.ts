import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort } from './keyglass-process'

/** A program that runs a reference release: `$KEYGLASS_REFERENCE redis-server …` is Redis 8.8. */
export const reference = process.env.KEYGLASS_REFERENCE

/** Whether tests that need these programs can run. If not, it says why; in CI it fails instead. */
export function hasPrograms(...programs: string[]) {
  const missing = programs.filter((program) => spawnSync(program, ['--version']).error)
  return isThere(missing.length === 0, `${missing.join(' and ')} must be installed`)
}

/** As `hasPrograms`, for Redis 8.8 and Valkey 9.1. */
export function hasReference() {
  return isThere(Boolean(reference), 'KEYGLASS_REFERENCE must name a program that runs the reference servers')
}

function isThere(isFound: boolean, need: string) {
  if (!isFound && process.env.CI) throw new Error(`CI skips no test: ${need}.`)
  if (!isFound) console.warn(`Skipping tests against real servers: ${need}.`)
  return isFound
}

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
  { port = 0, configuration = '' } = {},
): Promise<RealServer> {
  port ||= await freePort()
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-server-'))
  const defaults = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--dir', directory]
  const file = join(directory, 'server.conf')
  if (configuration) await writeFile(file, configuration)
  const child = spawn(program!, [...leading, ...(configuration ? [file] : []), ...defaults, ...settings], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close').finally(() => rm(directory, { recursive: true }))
  let log = ''
  await new Promise((resolve, reject) => {
    child.stdout.on(
      'data',
      (chunk) => /Ready to accept connections|\+monitor master/.test((log += chunk)) && resolve(null),
    )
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
