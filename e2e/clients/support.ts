import { Redis } from 'ioredis'
import { onTestFinished } from 'vitest'
import { KeyglassProcess } from '../support/keyglass-process'

/** The built command line, on a free port and in memory, until the test ends. */
export async function serve(...settings: string[]) {
  const keyglass = new KeyglassProcess(['serve', '--memory', '--port', '0', ...settings])
  onTestFinished(async () => void (await keyglass.stop()))
  return { keyglass, port: await keyglass.storePort() }
}

export function connectIoredis(port: number, options = {}) {
  const client = new Redis({ host: '127.0.0.1', port, ...options })
  onTestFinished(() => client.disconnect())
  return client
}
