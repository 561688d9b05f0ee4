import { Bytes } from '../../base/bytes'
import { NO_POSITION } from '../../structures/listpack'
import { contentSizeAt } from '../../structures/listpack-element'
import type { ConsumerGroup, PendingEntry } from '../../structures/stream/group'
import { UINT64_MAX, type StreamId } from '../../structures/stream/id'
import type { StreamNode } from '../../structures/stream/node'
import type { Stream } from '../../structures/stream/stream'
import type { StreamValue } from '../../values/stream'
import { estimateEntriesRead } from '../../values/stream/progress'
import { RAW_ID_BYTES, RdbType, Version, type StreamLayout } from '../format'
import { Effort, type Work } from '../work'
import type { Output } from './output'

export interface StreamFormat {
  layout: StreamLayout
  type: number
  version: number
}

/** Redis's default for both limits on a producer's tokens. */
const DEFAULT_TOKEN_LIMIT = 100

/** The oldest layout from which a reader works out the rest exactly. */
export function streamFormatOf({ stream, space: { limits } }: StreamValue): StreamFormat {
  const { producers, groups } = stream
  const tokenLimits = [
    producers.seconds,
    producers.maxTokens,
    limits['stream-idmp-duration'],
    limits['stream-idmp-maxsize'],
  ]
  if (
    producers.added > 0 ||
    tokenLimits.some((limit) => limit !== DEFAULT_TOKEN_LIMIT) ||
    groups.some(({ releasedCount }) => releasedCount > 0)
  )
    return { layout: 5, type: RdbType.streamV5, version: Version.redis88 }
  if (groups.some(({ consumers }) => consumers.some(({ activeAt, seenAt }) => activeAt !== seenAt)))
    return { layout: 3, type: RdbType.streamV3, version: Version.redis72 }
  if (
    // From the first layout, Redis gives an empty stream the highest ID as its first.
    stream.log.length === 0 ||
    stream.entriesAdded !== stream.log.length ||
    !stream.maxDeletedId.isZero ||
    groups.some((group) => group.entriesRead !== estimateEntriesRead(stream, group.lastDeliveredId))
  )
    return { layout: 2, type: RdbType.streamV2, version: Version.redis70 }
  return { layout: 1, type: RdbType.streamV1, version: Version.redis5 }
}

export function* writeStream(output: Output, stream: Stream, layout: StreamLayout): Work {
  const { log } = stream
  output.unsigned(log.nodeCount)
  for (const node of log.nodes()) {
    if (hasDisputedElement(node)) output.needs(Version.redis88)
    output.unsigned(RAW_ID_BYTES)
    writeRawId(output, node.base)
    yield* output.longString(node.listpack.bytes)
    yield
  }
  output.unsigned(log.length)
  writeId(output, stream.lastId)
  if (layout >= 2) {
    writeId(output, log.firstId)
    writeId(output, stream.maxDeletedId)
    output.unsigned(stream.entriesAdded)
  }
  output.unsigned(stream.groupCount)
  for (const group of stream.groups) yield* writeGroup(output, group, layout)
  if (layout >= 4) writeProducers(output, stream)
}

/** Servers before Redis 8.8 expect one more byte after elements of these sizes, and would misread the node. */
const DISPUTED_SIZES = [2 ** 14 - 1, 2 ** 21 - 1, 2 ** 28 - 1] as const

function hasDisputedElement({ listpack }: StreamNode): boolean {
  const { buffer, start, length } = listpack.bytes
  if (length < DISPUTED_SIZES[0]) return false
  for (let position = listpack.first; position !== NO_POSITION; position = listpack.next(position)) {
    if (DISPUTED_SIZES.includes(contentSizeAt(buffer, start + position))) return true
  }
  return false
}

function* writeGroup(output: Output, group: ConsumerGroup, layout: StreamLayout): Work {
  const effort = new Effort()
  function* writeEntries(count: number, entries: Iterator<PendingEntry, undefined>, inFull: boolean): Work {
    output.unsigned(count)
    for (let i = 0; i < count; i++) {
      const { id, deliveredAt, deliveries } = entries.next().value!
      writeRawId(output, id)
      if (inFull) {
        output.int64(deliveredAt)
        output.unsigned(deliveries)
      }
      if (effort.spend()) yield
    }
  }

  output.string(Bytes.of(group.name))
  writeId(output, group.lastDeliveredId)
  if (layout >= 2) output.unsigned(BigInt.asUintN(64, BigInt(group.entriesRead ?? UINT64_MAX)))
  yield* writeEntries(group.pendingCount, group.pending(), true)
  output.unsigned(group.consumerCount)
  for (const consumer of group.consumers) {
    output.string(Bytes.of(consumer.name))
    output.int64(consumer.seenAt)
    if (layout >= 3) output.int64(consumer.activeAt)
    yield* writeEntries(consumer.pendingCount, group.pending(undefined, undefined, consumer), false)
    if (effort.spend()) yield
  }
  if (layout >= 5) yield* writeEntries(group.releasedCount, group.pendingByTurn(), false)
  yield
}

/** In one step, since tokens expire without passing the write gate. */
function writeProducers(output: Output, { producers }: Stream): void {
  output.unsigned(producers.seconds)
  output.unsigned(producers.maxTokens)
  output.unsigned(producers.size)
  for (const name of producers.names) {
    const tokens = [...producers.tokensOf(name)]
    output.string(Bytes.of(name))
    output.unsigned(tokens.length)
    for (const [token, id] of tokens) {
      output.string(token)
      writeId(output, id)
    }
  }
  output.unsigned(producers.added)
  output.unsigned(producers.duplicates)
}

function writeId(output: Output, { ms, sequence }: StreamId): void {
  output.unsigned(ms)
  output.unsigned(sequence)
}

const rawId = Bytes.wrap(Buffer.alloc(RAW_ID_BYTES))

function writeRawId(output: Output, { ms, sequence }: StreamId): void {
  rawId.buffer.writeBigUInt64BE(BigInt(ms), 0)
  rawId.buffer.writeBigUInt64BE(BigInt(sequence), 8)
  output.raw(rawId)
}
