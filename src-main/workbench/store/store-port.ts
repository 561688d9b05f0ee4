import { createServer, type AddressInfo } from 'node:net'
import type { Engine } from '../../../engine'
import { t } from '../../../language'
import type { PortState } from '../../api/store'
import { spellEndpoint } from '../../sources/remote/endpoint'

/** Opens the store's port, or moves it. A failure is described for the user. */
export async function openPort(engine: Engine, host: string, port: number): Promise<PortState> {
  try {
    const opened = await engine.listen(host, port)
    const url = `redis://${spellEndpoint({ host: hostForClients(host), port: opened })}`
    return { state: 'listening', host, port: opened, url }
  } catch (error) {
    const message = describeFailure(error as NodeJS.ErrnoException, host, port)
    return { state: 'failed', port, message, freePort: await findFreePort(host, port) }
  }
}

export function hostForClients(bind: string): string {
  if (bind === '0.0.0.0') return '127.0.0.1'
  return bind === '::' ? '::1' : bind
}

function describeFailure(error: NodeJS.ErrnoException, host: string, port: number): string {
  switch (error.code) {
    case 'EADDRINUSE':
      return t('Port {port} is already in use, perhaps by a Redis server or another Keyglass.', { port })
    case 'EACCES':
      return t('The system does not let this user listen on port {port}.', { port })
    case 'EADDRNOTAVAIL':
      return t('{host} is not an address of this machine.', { host })
    default:
      return t('Cannot listen on port {port} of {host}: {cause}.', { port, host, cause: error.message })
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
