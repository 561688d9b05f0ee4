import { createServer, isIPv6, type AddressInfo } from 'node:net'
import type { Engine } from '../../engine'
import type { PortState } from '../api/store'

/** Opens the store's port, or moves it. A failure is described for the user. */
export async function openPort(engine: Engine, host: string, port: number): Promise<PortState> {
  try {
    const opened = await engine.listen(host, port)
    return { state: 'listening', host, port: opened, url: `redis://${hostForClients(host)}:${opened}` }
  } catch (error) {
    const message = describeFailure(error as NodeJS.ErrnoException, host, port)
    return { state: 'failed', port, message, freePort: await findFreePort(host, port) }
  }
}

function hostForClients(host: string): string {
  if (host === '0.0.0.0') return '127.0.0.1'
  if (host === '::') return '[::1]'
  return isIPv6(host) ? `[${host}]` : host
}

function describeFailure(error: NodeJS.ErrnoException, host: string, port: number): string {
  switch (error.code) {
    case 'EADDRINUSE':
      return `Port ${port} is already in use, perhaps by a Redis server or another Keyglass.`
    case 'EACCES':
      return `The system does not let this user listen on port ${port}.`
    case 'EADDRNOTAVAIL':
      return `${host} is not an address of this machine.`
    default:
      return `Cannot listen on port ${port} of ${host}: ${error.message}.`
  }
}

/** A port just above the wanted one is easier to remember than one that the system picks. */
async function findFreePort(host: string, wanted: number): Promise<number | null> {
  for (let port = wanted + 1; port <= Math.min(wanted + 10, 65535); port++) {
    if (await tryPort(host, port)) return port
  }
  return tryPort(host, 0)
}

function tryPort(host: string, port: number): Promise<number | null> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy())
    server.once('error', () => resolve(null))
    server.listen(port, host, () => {
      const { port: found } = server.address() as AddressInfo
      server.close(() => resolve(found))
    })
  })
}
