import type { Bytes } from '../../base/bytes'
import { INT64_MAX } from '../../base/int64'
import { Version } from '../../persistence/format'
import { knows } from '../../persistence/targets'
import { Effort, type Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'
import { ownerOfReleased, streamFormatOf } from '../../persistence/writing/stream'
import type { ConsumerGroup } from '../../structures/stream/group'
import { StreamId, type Uint64 } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import type { StreamValue } from '../../values/stream'
import { writeCommand, type Word } from './command-output'

/**
 * Commands can make only an existing entry pending. So an entry that is gone, but still referred to, is added
 * as a stand-in, and removed again at the end.
 */
export function* writeStream(output: Output, key: Bytes, value: StreamValue): Work {
  const { stream } = value
  const { target } = output
  const { version } = streamFormatOf(value, target)
  const hasIdempotence = version >= Version.redis88
  const hasCounters = knows(target, Version.redis70)
  output.needs(hasIdempotence ? Version.redis88 : Version.redis70)
  const effort = new Effort()
  const write = (...words: Word[]): boolean => {
    const { length } = output
    writeCommand(output, words)
    return effort.spend(output.length - length)
  }
  const tokens = hasIdempotence ? tokensOf(stream) : []
  const standIns = yield* goneEntries(stream, tokens, effort)
  if (standIns.length === 0 && stream.log.length === 0) standIns.push(new StreamId(0, 1))

  for (const { id, fields } of withStandIns(stream, standIns)) {
    writeCommand(output, ['XADD', key, id.toString(), ...fields])
    if (effort.spend(fields.reduce((size, field) => size + field.length, 0))) yield
  }
  for (const group of stream.groups)
    for (const words of groupCommands(output, key, group)) if (write(...words)) yield
  if (hasIdempotence) {
    const { seconds, maxTokens } = stream.producers
    write('XCFGSET', key, 'IDMP-DURATION', seconds, 'IDMP-MAXSIZE', maxTokens)
    for (const { producer, token, id } of tokens)
      if (write('XIDMPRECORD', key, producer, token, id.toString())) yield
  }

  // Trimming, unlike XDEL, leaves the highest deleted ID alone.
  const { length, firstId } = stream.log
  for (const id of standIns)
    if (length > 0 && firstId.isBefore(id) && write('XDEL', key, id.toString())) yield
  if (standIns.length > 0) write('XTRIM', key, 'MAXLEN', length)

  const lastId = stream.lastId.toString()
  if (!hasCounters) return writeCommand(output, ['XSETID', key, lastId])
  const added = signed(stream.entriesAdded > length ? stream.entriesAdded : length)
  // XSETID can leave a group with more entries read than were added, which XGROUP refuses to set.
  const most = stream.groups.reduce(
    (most, { entriesRead = 0 }) => (entriesRead > most ? entriesRead : most),
    added,
  )
  write('XSETID', key, lastId, 'ENTRIESADDED', most, 'MAXDELETEDID', stream.maxDeletedId.toString())
  for (const { name, lastDeliveredId, entriesRead = -1 } of stream.groups)
    if (write('XGROUP', 'SETID', key, name, lastDeliveredId.toString(), 'ENTRIESREAD', entriesRead)) yield
  if (most > added) write('XSETID', key, lastId, 'ENTRIESADDED', added)
}

function* groupCommands(output: Output, key: Bytes, group: ConsumerGroup): Generator<Word[], void> {
  const { target } = output
  yield ['XGROUP', 'CREATE', key, group.name, group.lastDeliveredId.toString()]
  for (const { name } of group.consumers) {
    if (knows(target, Version.redis70)) yield ['XGROUP', 'CREATECONSUMER', key, group.name, name]
    else yield ['XREADGROUP', 'GROUP', group.name, name, 'STREAMS', key, 0]
  }
  for (const { id, owner, deliveredAt, deliveries } of group.pendingByTurn()) {
    const terms = ['RETRYCOUNT', signed(deliveries), 'FORCE']
    if (!owner && knows(target, Version.redis88))
      yield ['XNACK', key, group.name, 'FAIL', 'IDS', 1, id.toString(), ...terms]
    else
      yield [
        'XCLAIM',
        key,
        group.name,
        (owner ?? ownerOfReleased(group)).name,
        0,
        id.toString(),
        'TIME',
        output.groupTime(deliveredAt),
        ...terms,
        'JUSTID',
      ]
  }
}

interface Token {
  producer: string
  token: Bytes
  id: StreamId
}

/** Copied in one step, since tokens expire without passing the write gate. */
function tokensOf({ producers }: Stream): Token[] {
  return producers.names.flatMap((producer) =>
    Array.from(producers.tokensOf(producer), ([token, id]) => ({ producer, token: token.copy(), id })),
  )
}

/** In order. */
function* goneEntries({ groups, log }: Stream, tokens: Token[], effort: Effort): Work<StreamId[]> {
  const gone = new Map<string, StreamId>()
  for (const references of [tokens, ...groups.map((group) => group.pending())]) {
    for (const { id } of references) {
      if (!log.find(id)) gone.set(id.toString(), id)
      if (effort.spend()) yield
    }
  }
  return [...gone.values()].sort((a, b) => (a.isBefore(b) ? -1 : 1))
}

function* withStandIns(
  { log }: Stream,
  standIns: StreamId[],
): Generator<{ id: StreamId; fields: (Bytes | string)[] }, void> {
  const fields = ['gone', '']
  let next = 0
  for (const entry of log.range()) {
    for (; standIns[next]?.isBefore(entry.id); next++) yield { id: standIns[next]!, fields }
    yield entry
  }
  for (const id of standIns.slice(next)) yield { id, fields }
}

/** Commands take no count above this. */
function signed(count: Uint64): Uint64 {
  return count > INT64_MAX ? INT64_MAX : count
}
