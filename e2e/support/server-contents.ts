import { plain } from '../../engine/testing/plain-reply'
import { WireClient, type Words } from '../../engine/testing/wire-client'

const DATABASES = 16
/** How a server arranges a stream's nodes is no part of its contents. */
const LAYOUT_FIELDS = ['radix-tree-keys', 'radix-tree-nodes']

type Ask = (...commands: Words[]) => Promise<unknown[]>

interface KeyContents {
  type: string
  expiry: unknown
  value: unknown
  encoding?: string
}

/**
 * Everything that the server on this port holds, by `database:key`, in a form that is equal for equal data.
 * It only reads, and works on Keyglass, Redis and Valkey alike.
 */
export async function contentsOf(
  port: number,
  { encodings = false } = {},
): Promise<Record<string, KeyContents>> {
  const client = await WireClient.connect(port)
  const ask: Ask = async (...commands) => (await client.pipeline(commands)).map(plain)
  const contents: Record<string, KeyContents> = {}
  try {
    for (let db = 0; db < DATABASES; db++) {
      const [, keys] = await ask(['SELECT', db], ['KEYS', '*'])
      const read = async (key: string) => {
        const [type, expiry, encoding] = (await ask(
          ['TYPE', key],
          ['PEXPIRETIME', key],
          ['OBJECT', 'ENCODING', key],
        )) as string[]
        contents[`${db}:${key}`] = { type: type!, expiry, value: await valueOf(ask, type!, key) }
        // Redis 8.8 counts the key's length towards embstr, and Keyglass does not.
        if (encodings) contents[`${db}:${key}`]!.encoding = encoding === 'embstr' ? 'raw' : encoding
      }
      await Promise.all((keys as string[]).map(read))
    }
    return contents
  } finally {
    client.close()
  }
}

async function valueOf(ask: Ask, type: string, key: string): Promise<unknown> {
  const one = async (...words: Words) => {
    const [reply] = await ask(words)
    if (reply instanceof Object && 'error' in reply) throw new Error(`${words.join(' ')}: ${reply.error}`)
    return reply as string[]
  }
  switch (type) {
    case 'string':
      return one('GET', key)
    case 'list':
      return one('LRANGE', key, 0, -1)
    case 'set':
      return (await one('SMEMBERS', key)).sort()
    case 'zset':
      return pairs(await one('ZRANGE', key, 0, -1, 'WITHSCORES')).map(([member, score]) => [
        member,
        Number(score.replace('inf', 'Infinity')),
      ])
    case 'hash': {
      const fields = pairs(await one('HGETALL', key)).sort(([a], [b]) => (a < b ? -1 : 1))
      const [expiries] = await ask([
        'HPEXPIRETIME',
        key,
        'FIELDS',
        fields.length,
        ...fields.map(([name]) => name),
      ])
      // A server without the command has no field expiries either.
      return fields.map((field, index) => [...field, Array.isArray(expiries) ? expiries[index] : -1])
    }
    case 'stream':
      return pairs(await one('XINFO', 'STREAM', key, 'FULL', 'COUNT', 0)).filter(
        ([name]) => !LAYOUT_FIELDS.includes(name),
      )
    default:
      // What is opaque here goes by its bytes, without the payload's version and checksum.
      return (await one('DUMP', key)).slice(0, -10)
  }
}

function pairs(items: string[]): [string, string][] {
  return items.flatMap((item, index) => (index % 2 === 0 ? [[item, items[index + 1]!]] : []))
}
