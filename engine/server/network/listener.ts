import { once } from 'node:events'
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net'
import type { Store } from '../store'
import { Connection } from './connection'
import { WriteBatch } from './write-batch'

/** The store's TCP port. */
export class Listener {
  private server: Server | undefined
  private readonly sockets = new Set<Socket>()
  private readonly batch = new WriteBatch(() => this.store.log?.commit())

  constructor(private readonly store: Store) {}

  /** Resolves to the port. An earlier port closes once this one is open; its clients stay. */
  async listen(host: string, port: number): Promise<number> {
    const options = {
      pauseOnConnect: true,
      noDelay: true,
      allowHalfOpen: true,
      keepAlive: true,
      keepAliveInitialDelay: 300_000,
    }
    const server = createServer(options, (socket) => this.accept(socket))
    await once(server.listen({ host, port, backlog: 4096 }), 'listening')
    // Failing to accept one client, as when file descriptors run out, must not end the store.
    server.on('error', (error) => this.store.reportBug(error))
    this.server?.close()
    this.server = server
    const { values } = this.store.settings
    values.bind = host
    values.port = (server.address() as AddressInfo).port
    return values.port
  }

  async close(): Promise<void> {
    const closed = [...this.sockets].map((socket) => once(socket.destroy(), 'close'))
    if (this.server) closed.push(once(this.server.close(), 'close'))
    this.server = undefined
    await Promise.allSettled(closed)
  }

  private accept(accepted: Socket): void {
    const { store } = this
    if (store.clients.size < store.settings.values.maxclients) {
      store.statistics.connectionsReceived++
      this.keep(new Connection(store, accepted, this.batch).socket)
    } else {
      store.statistics.connectionsRejected++
      this.keep(accepted)
      accepted.resume().end('-ERR max number of clients reached\r\n')
    }
  }

  private keep(socket: Socket): void {
    this.sockets.add(socket)
    socket.on('close', () => this.sockets.delete(socket))
    // A reset by the client needs nothing but the close that follows.
    socket.on('error', () => socket.destroy())
  }
}
