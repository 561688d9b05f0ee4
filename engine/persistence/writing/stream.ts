import { Bytes } from '../../base/bytes'
import type { Consumer, ConsumerGroup, PendingEntry } from '../../structures/stream/group'
import { UINT64_MAX, type StreamId } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import type { StreamValue } from '../../values/stream'
import { estimateEntriesRead } from '../../values/stream/progress'
import { RAW_ID_BYTES, RdbType, Version, type StreamLayout } from '../format'
import { knows, type Target } from '../targets'
import { Effort, type Work } from '../work'
import { hasDisputedElement, widenedListpack } from './disputed-elements'
import type { Output } from './output'

interface StreamFormat {
  layout: StreamLayout
  type: number
  version: number
}

/** Redis's default for both limits on a producer's tokens. */
const DEFAULT_TOKEN_LIMIT = 100

/** The newest first. */
const FORMATS: readonly StreamFormat[] = [
  { layout: 5, type: RdbType.streamV5, version: Version.redis88 },
  { layout: 3, type: RdbType.streamV3, version: Version.redis72 },
  { layout: 2, type: RdbType.streamV2, version: Version.redis70 },
  { layout: 1, type: RdbType.streamV1, version: Version.redis5 },
]

/** What a stream can have that a reader of an older format would not work out, the newest first. */
export const STREAM_FEATURES = [
  {
    name: 'producers',
    version: Version.redis88,
    isIn: ({ producers }: Stream) =>
      producers.added > 0 || !areDefault(producers.seconds, producers.maxTokens),
  },
  {
    name: 'released-entries',
    version: Version.redis88,
    isIn: ({ groups }: Stream) => groups.some(({ releasedCount }) => releasedCount > 0),
  },
  {
    name: 'consumer-activity',
    version: Version.redis72,
    isIn: ({ groups }: Stream) =>
      groups.some(({ consumers }) => consumers.some(({ activeAt, seenAt }) => activeAt !== seenAt)),
  },
  {
    name: 'stream-counters',
    version: Version.redis70,
    isIn: (stream: Stream) =>
      stream.entriesAdded !== stream.log.length ||
      !stream.maxDeletedId.isZero ||
      stream.groups.some((group) => group.entriesRead !== estimateEntriesRead(stream, group.lastDeliveredId)),
  },
] as const

function areDefault(...tokenLimits: number[]): boolean {
  return tokenLimits.every((limit) => limit === DEFAULT_TOKEN_LIMIT)
}

/** The oldest layout that holds the stream whole, or the newest that the target knows. */
export function streamFormatOf(value: StreamValue, target: Target | undefined): StreamFormat {
  const needed = versionNeededBy(value)
  return FORMATS.find(({ version }) => version <= needed && knows(target, version))!
}

function versionNeededBy({ stream, space: { limits } }: StreamValue): number {
  if (!areDefault(limits['stream-idmp-duration'], limits['stream-idmp-maxsize'])) return Version.redis88
  // From the first layout, Redis gives an empty stream the highest ID as its first.
  const oldest = stream.log.length === 0 ? Version.redis70 : Version.redis5
  return STREAM_FEATURES.find(({ isIn }) => isIn(stream))?.version ?? oldest
}

export function* writeStream(output: Output, stream: Stream, layout: StreamLayout): Work {
  const { log } = stream
  const widens = output.target !== 'valkey-9' && !knows(output.target, Version.redis88)
  output.unsigned(log.nodeCount)
  for (const node of log.nodes()) {
    const isDisputed = hasDisputedElement(node)
    // An older server then refuses the file, rather than misread the node.
    if (isDisputed) output.needs(Version.redis88)
    output.unsigned(RAW_ID_BYTES)
    writeRawId(output, node.base)
    yield* output.longString(isDisputed && widens ? widenedListpack(node) : node.listpack.bytes)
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

function* writeGroup(output: Output, group: ConsumerGroup, layout: StreamLayout): Work {
  const effort = new Effort()
  function* writeEntries(count: number, entries: Iterator<PendingEntry, undefined>, inFull: boolean): Work {
    output.unsigned(count)
    for (let i = 0; i < count; i++) {
      const { id, deliveredAt, deliveries } = entries.next().value!
      writeRawId(output, id)
      if (inFull) {
        output.int64(output.groupTime(deliveredAt))
        output.unsigned(deliveries)
      }
      if (effort.spend()) yield
    }
  }

  output.string(Bytes.of(group.name))
  writeId(output, group.lastDeliveredId)
  if (layout >= 2) output.unsigned(BigInt.asUintN(64, BigInt(group.entriesRead ?? UINT64_MAX)))
  yield* writeEntries(group.pendingCount, group.pending(), true)
  const needsOwner = layout < 5 && group.releasedCount > 0
  output.unsigned(group.consumerCount + Number(needsOwner))
  for (const consumer of group.consumers) {
    writeConsumer(output, consumer, layout)
    yield* writeEntries(consumer.pendingCount, group.pending(undefined, undefined, consumer), false)
    if (effort.spend()) yield
  }
  if (needsOwner) writeConsumer(output, ownerOfReleased(group), layout)
  if (needsOwner || layout >= 5) yield* writeEntries(group.releasedCount, group.pendingByTurn(), false)
  yield
}

type ConsumerHead = Pick<Consumer, 'name' | 'seenAt' | 'activeAt'>

function writeConsumer(output: Output, { name, seenAt, activeAt }: ConsumerHead, layout: StreamLayout): void {
  output.string(Bytes.of(name))
  output.int64(output.groupTime(seenAt))
  if (layout >= 3) output.int64(output.groupTime(activeAt))
}

/** In the older layouts every pending entry has an owner. Others can claim these at once, as they are long idle. */
export function ownerOfReleased(group: ConsumerGroup): ConsumerHead {
  let name = 'released'
  for (let number = 2; group.consumer(name); number++) name = `released-${number}`
  return { name, seenAt: 0, activeAt: 0 }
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
