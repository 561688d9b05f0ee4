import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { encodeCommand } from '../../engine/testing/wire-client'
import { padded, VALUE } from './load'

const CLIENTS = 50
const REPLY_BYTES = '+OK\r\n'.length

interface Client {
  socket: Socket
  /** When each request that awaits its reply was sent. */
  sentAt: number[]
}

async function connectClient(port: number, latencies: number[]): Promise<Client> {
  const sentAt: number[] = []
  let unread = 0
  const callback = (bytes: number) => {
    const now = performance.now()
    for (unread += bytes; unread >= REPLY_BYTES; unread -= REPLY_BYTES) latencies.push(now - sentAt.shift()!)
    return true
  }
  const socket = connect({
    port,
    host: '127.0.0.1',
    noDelay: true,
    onread: { buffer: Buffer.alloc(4096), callback },
  })
  await once(socket, 'connect')
  return { socket, sentAt }
}

/**
 * Sends SETs at a steady rate until `until` settles, and returns their latencies in milliseconds. A request does not
 * wait for the one before it, so a server that stalls is charged for all that it holds up.
 */
export async function pacedLatencies(
  port: number,
  perSecond: number,
  nextKey: () => number,
  until: () => Promise<unknown>,
): Promise<number[]> {
  const latencies: number[] = []
  const clients = await Promise.all(Array.from({ length: CLIENTS }, () => connectClient(port, latencies)))
  const start = performance.now()
  let sent = 0
  const timer = setInterval(() => {
    for (const due = ((performance.now() - start) * perSecond) / 1000; sent < due; sent++) {
      const { socket, sentAt } = clients[sent % CLIENTS]
      const request = encodeCommand(['SET', `key:${padded(nextKey())}`, VALUE])
      sentAt.push(performance.now())
      socket.write(request)
    }
  }, 1)
  await until().finally(() => clearInterval(timer))
  while (latencies.length < sent) await setTimeout(1)
  for (const { socket } of clients) socket.destroy()
  return latencies
}
