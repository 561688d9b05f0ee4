import { once } from 'node:events'
import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { Redis } from 'ioredis'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { KeyglassProcess } from '../support/keyglass-process'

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
  const socket = new WebSocket(pageUrl.replace('http', 'ws').replace('/?', '/host/link?'))
  onTestFinished(() => socket.terminate())
  const events = []
  const { call } = createBirpc(
    { emit: (name, payload) => events.push({ name, payload }) },
    {
      post: (message) => socket.send(message),
      on: (listener) => void socket.on('message', (data, binary) => binary && listener(data)),
      serialize: encode,
      deserialize: decode,
    },
  )
  await once(socket, 'message')
  return { call, events, socket }
}
