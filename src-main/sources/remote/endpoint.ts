import type { Endpoint } from '../../api/server-address'

export function spellEndpoint({ host, port }: Endpoint): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`
}

/** As a cluster names a node. One that does not know its own host is where `teller` is. */
export function announcedEndpoint(host: string, port: number, teller: Endpoint): Endpoint {
  return { host: host === '' || host === '?' ? teller.host : host, port }
}
