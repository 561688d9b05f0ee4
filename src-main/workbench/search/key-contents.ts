import type { KeyType } from '../../api/common'
import type { MatchPlace } from '../../api/search'
import { pairsOf, toExcerpt } from '../editors/items'
import type { OpenKey, Size } from '../editors/open-key'
import { originCursor, scanStep } from '../editors/scan'
import { idBeside } from '../editors/stream/stream-ids'

/** What a search of each type cannot do without. */
export const readingCommands: Record<KeyType, string[]> = {
  string: ['GETRANGE'],
  list: ['LLEN', 'LRANGE'],
  set: ['SCARD', 'SSCAN'],
  zset: ['ZCARD', 'ZSCAN'],
  hash: ['HLEN', 'HSCAN'],
  stream: ['XLEN', 'XRANGE'],
}

/** One element, member, field or value. Its place is worked out only if it matches. */
type Piece = [bytes: Buffer, place: () => MatchPlace]

/** All that a collection holds, a batch at a time. One that keeps growing is read as far as it reached at first. */
export async function* contentsOf(key: OpenKey): AsyncGenerator<Piece[]> {
  const size = await key.size()
  if (key.type === 'list') yield* elements(key, size)
  else if (key.type === 'hash') yield* fields(key, size)
  else if (key.type === 'stream') yield* entries(key, size)
  else yield* members(key, size)
}

async function* elements(key: OpenKey, { length, batch }: Size): AsyncGenerator<Piece[]> {
  for (let first = 0; first < length; first += batch) {
    const found = await key.read<Buffer[]>('LRANGE', first, first + batch - 1)
    yield found.map((element, at) => [element, () => ({ in: 'element', index: first + at })])
  }
}

async function* members(key: OpenKey, { batch }: Size): AsyncGenerator<Piece[]> {
  let cursor = originCursor
  do {
    const { next, names } = await scanStep(key, cursor, batch, null)
    yield names.map((member) => [member, () => ({ in: 'member' })])
    cursor = next
  } while (cursor !== originCursor)
}

async function* fields(key: OpenKey, { batch }: Size): AsyncGenerator<Piece[]> {
  let cursor = originCursor
  do {
    const [next, found] = await key.read<[Buffer, Buffer[]]>('HSCAN', cursor, 'COUNT', batch)
    yield pairsOf(found).flatMap(([field, value]): Piece[] => [
      [field, () => ({ in: 'field' })],
      [value, () => ({ in: 'value', field: toExcerpt(field) })],
    ])
    cursor = next.toString()
  } while (cursor !== originCursor)
}

async function* entries(key: OpenKey, { length, batch }: Size): AsyncGenerator<Piece[]> {
  let start = '-'
  for (let passed = 0; passed < length; passed += batch) {
    const found = await key.read<[Buffer, Buffer[]][]>('XRANGE', start, '+', 'COUNT', batch)
    yield found.flatMap(([id, flat]) =>
      pairsOf(flat).flatMap(([field, value]): Piece[] => [
        [field, () => ({ in: 'entry-field', id: id.toString() })],
        [value, () => ({ in: 'entry-value', id: id.toString(), field: toExcerpt(field) })],
      ]),
    )
    const next = found.length < batch ? null : idBeside(found.at(-1)![0], 1n)
    if (next === null) return
    start = next
  }
}
