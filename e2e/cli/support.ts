import { Redis } from 'ioredis'
import { onTestFinished } from 'vitest'
import { KeyglassProcess } from '../support/keyglass-process'
import { linkWindow } from '../support/window-link'

export { temporaryFolder } from '../../engine/testing/temporary-folder'

/** Runs the built command line until the test ends. */
export function keyglass(line: string, env = {}) {
  const running = new KeyglassProcess(line.split(' '), env)
  onTestFinished(() => running.stop().then(() => {}))
  return running
}

export function client(port: number, options = {}) {
  const redis = new Redis({ host: '127.0.0.1', port, retryStrategy: null, ...options })
  onTestFinished(() => redis.disconnect())
  return redis
}

/** Talks to the workbench as the page does. */
export async function attachWindow(pageUrl: string) {
  const events = []
  const { call, socket, opened } = linkWindow(pageUrl, (name, payload) => events.push({ name, payload }))
  onTestFinished(() => socket.terminate())
  await opened
  return { call, events, socket }
}
