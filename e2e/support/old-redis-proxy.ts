import { once } from 'node:events'
import { connect, createServer, type AddressInfo } from 'node:net'

const newerCommands =
  /^(HELLO|COMMAND|ACL|LPOS|BITFIELD_RO|COPY|GETDEL|GETEX|GEOSEARCH|SMISMEMBER|ZMSCORE|XAUTOCLAIM|ZDIFF(STORE)?|P?EXPIRETIME|HP?(EXPIRE|TTL|PERSIST)\w*)$/
const newerSyntax = [
  /^SCAN .* TYPE /,
  /^HSCAN .* NOVALUES$/,
  /^SET .* KEEPTTL$/s,
  /^ZRANGE .* (REV|BYSCORE|BYLEX)\b/,
  /^X(REV)?RANGE .* \(/,
  /^XPENDING .* (\(|IDLE)/,
  /^XTRIM .* MINID /,
  /^XGROUP .* ENTRIESREAD /,
]

/**
 * Makes a newer server pass for Redis 5: it says so, and answers newer commands and options with errors. A string
 * whose name starts with `json:` passes for a RedisJSON value, and a key under `zip:` for a ziplist.
 */
export async function startOldRedisProxy(target: number) {
  /** The commands that were rejected for an option, which a client that knows the version has no need to send. */
  const rejected: string[] = []

  function rewrite(words: string[]): string[] {
    const [name = '', key = ''] = words
    const line = words.join(' ')
    if (name === 'INFO' && key !== 'keyspace')
      return ['ECHO', '# Server\r\nredis_version:5.0.14\r\nredis_mode:standalone\r\nrole:master\r\n']
    if (name === 'TYPE' && key.startsWith('json:')) return ['ECHO', 'ReJSON-RL']
    if (line.startsWith('OBJECT ENCODING zip:')) return ['ECHO', 'ziplist']
    if (line === 'CONFIG GET hash-*') return ['CONFIG', 'GET', 'hash-max-ziplist-*']
    if (line === 'OBJECT ENCODING stream') return ['ECHO', 'unknown']
    if (name === 'JSON.GET') return ['GET', key]
    if (newerCommands.test(name)) return [`${name}-UNKNOWN`]
    if (!newerSyntax.some((syntax) => syntax.test(line))) return words
    rejected.push(line.slice(0, 200))
    return ['ECHO']
  }

  const server = createServer((client) => {
    const upstream = connect(target, '127.0.0.1')
    upstream.pipe(client.setNoDelay())
    for (const socket of [client, upstream.setNoDelay()])
      socket.on('error', () => undefined).on('close', () => (client.destroy(), upstream.destroy()))
    let unread = ''
    client.setEncoding('latin1').on('data', (chunk: string) => {
      unread += chunk
      for (let request; (request = firstRequest(unread)); unread = unread.slice(request.end)) {
        const words = rewrite(request.words)
        upstream.write(
          `*${words.length}\r\n${words.map((w) => `$${w.length}\r\n${w}\r\n`).join('')}`,
          'latin1',
        )
      }
    })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  return {
    address: { host: '127.0.0.1', port, db: 0 },
    secrets: {},
    rejected,
    stop: () => void server.close(),
  }
}

/** Undefined until all of it has come. */
function firstRequest(text: string) {
  let end = 0
  function header(): number {
    const [start, stop] = [end, text.indexOf('\r\n', end)]
    end = stop < 0 ? Infinity : stop + 2
    return stop < 0 ? 0 : Number(text.slice(start + 1, stop))
  }
  const words = Array.from({ length: header() }, () => {
    const length = header()
    return text.slice(end, (end += length + 2) - 2)
  })
  return end <= text.length ? { words, end } : undefined
}
