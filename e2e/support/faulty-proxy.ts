import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'

/** Stands before a loopback server, and fails as networks do. */
export async function startFaultyProxy(target: number) {
  const sockets = new Set<Socket>()
  let fatalRequest: RegExp | undefined
  let mode: 'open' | 'down' | 'silent' = 'open'

  const server = createServer((client) => {
    if (mode === 'down') return void client.destroy()
    const upstream = connect(target, '127.0.0.1')
    let isDoomed = false
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(socket.setNoDelay())
      socket.on('error', () => undefined).on('close', () => (sockets.delete(socket), other.destroy()))
    }
    client.on('data', (chunk) => {
      if (fatalRequest?.test(chunk.toString('latin1'))) [isDoomed, fatalRequest] = [true, undefined]
      if (mode !== 'silent') upstream.write(chunk)
    })
    upstream.on('data', (chunk) => (isDoomed ? client.destroy() : mode !== 'silent' && client.write(chunk)))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  const cut = () => sockets.forEach((socket) => socket.destroy())

  return {
    port,
    address: { host: '127.0.0.1', port, db: 0 },
    url: `redis://127.0.0.1:${port}`,
    /** Drops every connection, once. */
    cut,
    /** The next request that matches reaches the server, and its connection is dropped in place of the reply. */
    dropReplyTo: (request: RegExp) => void (fatalRequest = request),
    /** `down` drops connections, old and new. `silent` keeps them, and passes nothing on. */
    set(next: typeof mode) {
      mode = next
      if (mode === 'down') cut()
    },
    async stop() {
      cut()
      await once(server.close(), 'close')
    },
  }
}
