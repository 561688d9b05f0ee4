import { once } from 'node:events'
import { connect } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { client } from '../cli/support'
import { KeyglassProcess } from '../support/keyglass-process'

export const MB = 2 ** 20
export const OOM = "OOM command not allowed when used memory > 'maxmemory'."
export const patiently = { timeout: 60_000, interval: 50 }

/** Runs the built command line as in a container of this size, which kills it if it ever takes more. */
export function contained(megabytes: number, line: string) {
  const running = new KeyglassProcess(line.split(' '), {
    NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'container.cjs'))}`,
    CONTAINER_MEGABYTES: String(megabytes),
  })
  onTestFinished(async () => {
    expect(await running.stop(), running.stderr).not.toBeNull()
  })
  return running
}

/** A store that must end the test alive, and with nothing to report. */
export async function serve(megabytes: number, flags = '--memory') {
  const running = contained(megabytes, `serve --port 0 ${flags}`)
  onTestFinished(() => expect(running.stderr).toBe(''))
  const port = await running.storePort()
  const redis = client(port)
  const info = async (field: string) => Number(new RegExp(`^${field}:(.*)`, 'm').exec(await redis.info())![1])
  return { running, port, redis, info }
}

/** It reads nothing until it is resumed. */
export async function bareSocket(port: number) {
  const socket = connect(port, '127.0.0.1').pause()
  socket.on('error', () => socket.destroy())
  onTestFinished(() => void socket.destroy())
  await once(socket, 'connect')
  return socket
}

/** Resolves to how many calls succeeded before the first OOM error. */
export async function untilRefused(call: (index: number) => Promise<unknown>) {
  for (let index = 0; ; index++) {
    const error = await call(index).then(
      () => undefined,
      (error: Error) => error,
    )
    if (!error) continue
    expect(error.message).toContain(OOM)
    return index
  }
}
