import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'

export const repositoryRoot = join(import.meta.dirname, '../..')

/** The built command line, running. */
export class KeyglassProcess {
  stdout = ''
  stderr = ''
  /** The exit code, or null after a fatal signal. */
  readonly exited: Promise<number | null>
  private readonly child

  constructor(args: string[], env: NodeJS.ProcessEnv = {}) {
    this.child = spawn(process.execPath, [join(repositoryRoot, 'out/main/cli.js'), ...args], {
      env: { ...process.env, FORCE_COLOR: undefined, BROWSER: 'none', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text))
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text))
    this.exited = once(this.child, 'close').then(([code]) => code)
  }

  get pid() {
    return this.child.pid!
  }

  async storePort() {
    return Number(await this.printed(/^Store: .*:(\d+)\n/m))
  }

  pageUrl() {
    return this.printed(/^UI: (.+)\n/m)
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal)
    return this.exited
  }

  private async printed(pattern: RegExp) {
    while (!pattern.test(this.stdout)) {
      const more = await Promise.race([once(this.child.stdout, 'data'), this.exited.then(() => null)])
      if (!more) throw new Error(`keyglass ended before it printed ${pattern}:\n${this.stdout}${this.stderr}`)
    }
    return pattern.exec(this.stdout)![1]!
  }
}

/** Holds a loopback port, as another program would. */
export async function occupyPort() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { port: (server.address() as AddressInfo).port, release: () => once(server.close(), 'close') }
}

export async function freePort() {
  const { port, release } = await occupyPort()
  await release()
  return port
}
