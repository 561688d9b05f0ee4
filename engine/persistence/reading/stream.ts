import { constants } from 'node:buffer'
import type { Bytes } from '../../base/bytes'
import { toInt64, type Int64 } from '../../base/int64'
import type { Consumer, ConsumerGroup } from '../../structures/stream/group'
import { StreamId, toUint64, UINT64_MAX } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import { estimateEntriesRead } from '../../values/stream/progress'
import { RAW_ID_BYTES, type StreamLayout } from '../format'
import type { Work } from '../work'
import type { ValueContext } from './context'
import { damaged } from './fault'
import type { Input } from './input'
import { rebuildNode } from './stream-node'

/** Holds pending entries until their owners are read. No real name has a character beyond one byte. */
const UNCLAIMED = '\u0100'

export function* readStream(context: ValueContext, stream: Stream, layout: StreamLayout): Work {
  const { input } = context
  const { log } = stream
  let lastEntryId: StreamId | undefined
  for (let left = input.count(); left > 0; left--) {
    const base = toRawId(yield* input.string())
    const node = rebuildNode(base, yield* input.string(), lastEntryId)
    if (!node) continue
    log.appendNode(node.first, node.listpack)
    lastEntryId = node.last
  }
  if (input.unsigned() !== log.length) context.notice('Streams that declare a wrong length were recounted')
  stream.lastId = readId(input)
  if (lastEntryId && stream.lastId.isBefore(lastEntryId))
    throw damaged('a stream has entries beyond its last ID')
  stream.entriesAdded = log.length
  if (layout >= 2) {
    readId(input) // The first ID, which the entries have told.
    stream.maxDeletedId = readId(input)
    stream.entriesAdded = input.unsigned()
  }
  for (let left = input.count(); left > 0; left--) yield* readGroup(input, stream, layout)
  if (layout >= 4) yield* readProducers(input, stream)
}

function* readGroup(input: Input, stream: Stream, layout: StreamLayout): Work {
  const name = yield* readName(input)
  if (stream.group(name)) throw damaged('a consumer group occurs twice')
  const lastDeliveredId = readId(input)
  const entriesRead = layout >= 2 ? readEntriesRead(input) : estimateEntriesRead(stream, lastDeliveredId)
  const group = stream.addGroup(name, lastDeliveredId, entriesRead)

  const unclaimed = group.addConsumer(UNCLAIMED, 0)
  for (let left = input.count(); left > 0; left--) {
    const id = toRawId(input.fixed(RAW_ID_BYTES))
    if (group.findPending(id)) throw damaged('a pending entry occurs twice')
    const deliveredAt = Math.max(readTime(input), 0)
    group.setPending({ id, owner: unclaimed, deliveredAt, deliveries: input.unsigned() })
    if (input.isPauseDue()) yield
  }
  for (let left = input.count(); left > 0; left--) {
    const consumerName = yield* readName(input)
    if (group.consumer(consumerName)) throw damaged('a consumer occurs twice')
    const consumer = group.addConsumer(consumerName, readTime(input))
    consumer.activeAt = layout >= 3 ? readTime(input) : consumer.seenAt
    yield* readClaims(input, group, consumer)
  }
  if (layout >= 5) yield* readClaims(input, group, undefined)
  if (unclaimed.pendingCount > 0) throw damaged('a pending entry belongs to no consumer')
  group.removeConsumer(unclaimed)
}

/** Without an owner, the entries are the released ones. */
function* readClaims(input: Input, group: ConsumerGroup, owner: Consumer | undefined): Work {
  for (let left = input.count(); left > 0; left--) {
    const entry = group.findPending(toRawId(input.fixed(RAW_ID_BYTES)))
    if (entry?.owner?.name !== UNCLAIMED)
      throw damaged('a consumer holds an entry that is not pending for it')
    group.setPending({ ...entry, owner })
    if (input.isPauseDue()) yield
  }
}

function* readProducers(input: Input, { producers }: Stream): Work {
  producers.seconds = readCounter(input)
  producers.maxTokens = readCounter(input)
  for (let left = input.count(); left > 0; left--) {
    const producer = yield* readName(input)
    for (let tokens = input.count(); tokens > 0; tokens--) {
      const token = yield* input.string()
      if (producers.find(producer, token)) throw damaged("a producer's token occurs twice")
      producers.remember(producer, token, readId(input))
    }
  }
  producers.added = readCounter(input)
  producers.duplicates = readCounter(input)
}

function* readName(input: Input): Work<string> {
  const name = yield* input.string()
  if (name.length > constants.MAX_STRING_LENGTH) throw damaged('a name in a stream is too long')
  return name.toString()
}

function readId(input: Input): StreamId {
  return new StreamId(input.unsigned(), input.unsigned())
}

function toRawId({ buffer, start, length }: Bytes): StreamId {
  if (length !== RAW_ID_BYTES) throw damaged('a stream ID is not 16 bytes long')
  return new StreamId(toUint64(buffer.readBigUInt64BE(start)), toUint64(buffer.readBigUInt64BE(start + 8)))
}

function readEntriesRead(input: Input): Int64 | undefined {
  const count = BigInt(input.unsigned())
  return count === UINT64_MAX ? undefined : toInt64(BigInt.asIntN(64, count))
}

function readCounter(input: Input): number {
  return Math.min(Number(input.unsigned()), Number.MAX_SAFE_INTEGER)
}

function readTime(input: Input): number {
  const time = input.int64()
  if (typeof time !== 'number') throw damaged('a time in a stream is out of range')
  return time
}
