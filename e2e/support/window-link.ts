import { once } from 'node:events'
import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { WebSocket } from 'ws'

/** Talks to the workbench as the page does, from when `opened` resolves. */
export function linkWindow(pageUrl: string, onEvent: (name: string, payload: unknown) => unknown) {
  const socket = new WebSocket(pageUrl.replace('http', 'ws').replace('/?', '/host/link?'))
  const { call } = createBirpc(
    { emit: onEvent },
    {
      post: (message) => socket.send(message),
      on: (listener) => void socket.on('message', (data, binary) => binary && listener(data)),
      serialize: encode,
      deserialize: decode,
    },
  )
  return { call, socket, opened: once(socket, 'message') }
}
