import type { ValuePiece } from '../../../engine'
import type { KeyType } from '../../api/common'
import { latin1Of } from '../../sources/replies'
import type { Answer, Command } from '../../sources/source'
import { ChangedMeanwhile } from './failures'

export const pieceBytes = 256 * 1024
const mostElements = 1000

/** One key of a server. */
export interface RemoteKey {
  readonly name: Buffer
  readonly hasFieldExpiries: boolean
  /** In one step, where the server allows. */
  ask(...commands: Command[]): Promise<Answer[]>
}

type PlainType = Exclude<KeyType, 'stream'>

/** How many elements to ask for. It starts with one, since their size is not known. */
export class PieceSize {
  count = 1

  learn(words: Buffer[]): void {
    const bytes = words.reduce((sum, { length }) => sum + length, 1)
    this.count = Math.ceil(Math.min(this.count * 4, (this.count * pieceBytes) / bytes, mostElements))
  }
}

/** A value that has been measured and is small, with the answer to `alongside` from the same moment. */
export async function wholeValue(
  key: RemoteKey,
  type: PlainType,
  alongside: Command,
): Promise<[ValuePiece, Answer]> {
  const { name } = key
  const read = {
    string: ['GET', name],
    list: ['LRANGE', name, 0, -1],
    set: ['SMEMBERS', name],
    zset: ['ZRANGE', name, 0, -1, 'WITHSCORES'],
    hash: ['HGETALL', name],
  }[type]
  const fields =
    type === 'hash' && key.hasFieldExpiries ? ((await key.ask(['HKEYS', name]))[0] as Buffer[]) : null
  if (fields?.length === 0) throw new ChangedMeanwhile()
  const [beside, value, expiries] = await key.ask(
    alongside,
    read,
    ...(fields ? [expiriesOf(name, fields)] : []),
  )
  if (value === null) throw new ChangedMeanwhile()
  const words = [value].flat() as Buffer[]
  if (!fields) return [{ words }, beside!]
  const byField = new Map(fields.map((field, at) => [latin1Of(field), (expiries as number[])[at]!]))
  const fieldExpiries = fieldsIn(words).map((field) => byField.get(latin1Of(field)) ?? NaN)
  if (fieldExpiries.includes(NaN)) throw new ChangedMeanwhile()
  return [{ words, fieldExpiries }, beside!]
}

/** A value of any size. The caller sees to it that the key has not changed on the way. */
export async function* piecesOf(key: RemoteKey, type: PlainType): AsyncGenerator<ValuePiece> {
  const { name } = key
  const size = new PieceSize()
  if (type === 'set' || type === 'hash') {
    let cursor = '0'
    do {
      const [answer] = await key.ask([type === 'set' ? 'SSCAN' : 'HSCAN', name, cursor, 'COUNT', size.count])
      const [next, words] = answer as [Buffer, Buffer[]]
      cursor = latin1Of(next)
      size.learn(words)
      yield type === 'hash' && key.hasFieldExpiries ? await withExpiries(key, words) : { words }
    } while (cursor !== '0')
    return
  }
  for (let start = 0, isFull = true; isFull;) {
    const count = type === 'string' ? pieceBytes : size.count
    const command = { string: 'GETRANGE', list: 'LRANGE', zset: 'ZRANGE' }[type]
    const [answer] = await key.ask([
      command,
      name,
      start,
      start + count - 1,
      ...(type === 'zset' ? ['WITHSCORES'] : []),
    ])
    const words = [answer].flat() as Buffer[]
    isFull = (answer as Buffer | Buffer[]).length >= count * (type === 'zset' ? 2 : 1)
    start += count
    size.learn(words)
    yield { words }
  }
}

async function withExpiries(key: RemoteKey, words: Buffer[]): Promise<ValuePiece> {
  if (words.length === 0) return { words }
  const [expiries] = (await key.ask(expiriesOf(key.name, fieldsIn(words)))) as [number[]]
  // -2 is for a field that has expired since it was read.
  return {
    words: words.filter((_, at) => expiries[at >> 1] !== -2),
    fieldExpiries: expiries.filter((expiry) => expiry !== -2),
  }
}

function expiriesOf(name: Buffer, fields: Buffer[]): Command {
  return ['HPEXPIRETIME', name, 'FIELDS', fields.length, ...fields]
}

function fieldsIn(words: Buffer[]): Buffer[] {
  return words.filter((_, at) => at % 2 === 0)
}
