import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import { NEVER_ACTIVE } from '../structures/stream/group'
import { StreamId, toUint64, type Uint64 } from '../structures/stream/id'
import { HashValue } from '../values/hash'
import { ListValue } from '../values/list'
import { SetValue } from '../values/set'
import { SortedSetValue } from '../values/sorted-set'
import { StreamValue } from '../values/stream'
import { estimateEntriesRead } from '../values/stream/progress'
import { compactString, StringValue } from '../values/string'
import type { Value, ValueType } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { createValue, destroyValue } from '../values/value-types'

/** Names hold one byte to a character, and times are Unix milliseconds. */
export interface GroupState {
  name: string
  lastDeliveredId: string
  /** Null where the server does not know it, and undefined where it keeps no such count. */
  entriesRead: Int64 | null | undefined
  /** `activeAt` is null for one that never got an entry. */
  consumers: { name: string; seenAt: number; activeAt: number | null }[]
  /** An entry whose consumer is not in the group has been released. */
  pending: { id: string; consumer: string; deliveredAt: number; deliveries: Uint64 }[]
}

/** All of a stream but its entries. */
export interface StreamState {
  lastId: string
  maxDeletedId?: string
  entriesAdded?: Uint64
  tokenLimits?: [seconds: number, maxTokens: number]
  groups: GroupState[]
}

/** A part of a value, as commands return it. */
export type ValuePiece =
  /** Stretches of a string, elements, members, members and scores, or fields and values. */
  | { words: Buffer[]; fieldExpiries?: number[] }
  | { entries: [id: Buffer, fields: Buffer[]][] }
  /** After all entries. */
  | { stream: StreamState }

const COLLECTIONS = new Map<string, ValueType>([
  ['list', ListValue],
  ['set', SetValue],
  ['zset', SortedSetValue],
  ['hash', HashValue],
  ['stream', StreamValue],
])

/** A value that is put together from pieces, in no database. It must be finished or abandoned. */
export class ArrivingKey {
  private readonly collection: Value | undefined
  private readonly stretches: Buffer[] = []
  private stringBytes = 0

  constructor(
    private readonly space: ValueSpace,
    private readonly key: Bytes,
    type: string,
  ) {
    const kind = COLLECTIONS.get(type)
    this.collection = kind && createValue(space, key, kind)
  }

  get memoryBytes(): number {
    return this.collection?.memoryBytes ?? this.stringBytes
  }

  add(piece: ValuePiece): void {
    if ('words' in piece) return this.addWords(piece.words, piece.fieldExpiries)
    const value = this.collection as StreamValue
    if ('stream' in piece) return setState(value, piece.stream)
    for (const [id, fields] of piece.entries) value.add(idOf(id.toString()), fields.map(wrap))
  }

  finish(): Value {
    if (this.collection) return this.collection
    const content = compactString(wrap(Buffer.concat(this.stretches.splice(0))))
    const value = createValue(this.space, this.key, StringValue, StringValue.tailBytesFor(content))
    value.assign(content)
    return value
  }

  abandon(): void {
    if (this.collection) destroyValue(this.collection)
  }

  private addWords(words: Buffer[], fieldExpiries: number[] = []): void {
    const { collection: value } = this
    if (value instanceof ListValue) value.push('tail', words.map(wrap))
    else if (value instanceof SetValue) for (const member of words) value.add(wrap(member))
    else if (value instanceof SortedSetValue) {
      for (let at = 0; at < words.length; at += 2) {
        const score = Number(words[at + 1]!.toString().replace('inf', 'Infinity'))
        // A listpack would turn it into 0.
        if (Object.is(score, -0)) value.expand()
        value.add(wrap(words[at]!), score)
      }
    } else if (value instanceof HashValue) {
      for (let at = 0; at < words.length; at += 2) {
        const [field, expiry = -1] = [wrap(words[at]!), fieldExpiries[at / 2]]
        value.set(field, wrap(words[at + 1]!))
        if (expiry > 0) value.setExpiry(field, expiry)
      }
    } else {
      this.stretches.push(...words)
      for (const { length } of words) this.stringBytes += length
    }
  }
}

function setState(value: StreamValue, state: StreamState): void {
  const { stream } = value
  stream.lastId = idOf(state.lastId)
  stream.maxDeletedId = idOf(state.maxDeletedId ?? '0-0')
  stream.entriesAdded = state.entriesAdded ?? stream.log.length
  if (state.tokenLimits) value.limitTokens(...state.tokenLimits)
  for (const { name, lastDeliveredId, entriesRead, consumers, pending } of state.groups) {
    const place = idOf(lastDeliveredId)
    const read = entriesRead === undefined ? estimateEntriesRead(stream, place) : (entriesRead ?? undefined)
    const group = stream.addGroup(name, place, read)
    for (const { name, seenAt, activeAt } of consumers)
      group.addConsumer(name, seenAt).activeAt = activeAt ?? NEVER_ACTIVE
    for (const { id, consumer, deliveredAt, deliveries } of pending)
      group.setPending({ id: idOf(id), owner: group.consumer(consumer), deliveredAt, deliveries })
  }
}

function idOf(text: string): StreamId {
  const [ms, sequence] = text.split('-').map((part) => toUint64(BigInt(part)))
  return new StreamId(ms!, sequence!)
}

function wrap(buffer: Buffer): Bytes {
  return Bytes.wrap(buffer)
}
