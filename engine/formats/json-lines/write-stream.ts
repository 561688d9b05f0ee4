import { Bytes } from '../../base/bytes'
import { Effort, type Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'
import type { ConsumerGroup } from '../../structures/stream/group'
import type { Stream } from '../../structures/stream/stream'
import { integer, pairs, type KeyLines, type Pair } from './key-lines'

export function* writeStream(output: Output, lines: KeyLines, stream: Stream): Work {
  const effort = new Effort()
  const { seconds, maxTokens, added, duplicates } = stream.producers
  lines.set('lastId', `"${stream.lastId.toString()}"`)
  lines.set('maxDeletedId', `"${stream.maxDeletedId.toString()}"`)
  lines.set('entriesAdded', integer(stream.entriesAdded))
  lines.set('idempotence', JSON.stringify({ seconds, maxTokens, added, duplicates }))
  for (const { id, fields } of stream.log.range()) {
    lines.nextItem()
    const named: Pair[] = []
    for (let i = 0; i < fields.length; i += 2)
      named.push([lines.bytes(fields[i]!), lines.bytes(fields[i + 1]!)])
    const entry = `{"id":"${id.toString()}","fields":${pairs(named)}}`
    lines.add('value', entry)
    if (effort.spend(entry.length)) yield
  }
  for (const group of stream.groups) yield* writeGroup(output, lines, group, effort)
  writeTokens(lines, stream)
}

function* writeGroup(output: Output, lines: KeyLines, group: ConsumerGroup, effort: Effort): Work {
  const { lastDeliveredId, entriesRead } = group
  lines.nextItem()
  const name = Bytes.of(group.name)
  const read = entriesRead === undefined ? 'null' : integer(entriesRead)
  lines.add(
    'groups',
    `{"name":${lines.bytes(name)},"lastDeliveredId":"${lastDeliveredId.toString()}","entriesRead":${read}}`,
  )
  const add = (section: string, properties: string): boolean => {
    lines.add(section, `{"group":${lines.bytes(name)},${properties}}`)
    return effort.spend(name.length + properties.length)
  }
  for (const consumer of group.consumers) {
    lines.nextItem()
    const times = `"seenAt":${output.groupTime(consumer.seenAt)},"activeAt":${output.groupTime(consumer.activeAt)}`
    if (add('consumers', `"name":${lines.bytes(Bytes.of(consumer.name))},${times}`)) yield
  }
  // By turn, which keeps the order in which released entries are handed out again.
  for (const { id, owner, deliveredAt, deliveries } of group.pendingByTurn()) {
    lines.nextItem()
    const consumer = owner ? lines.bytes(Bytes.of(owner.name)) : 'null'
    const delivery = `"deliveredAt":${output.groupTime(deliveredAt)},"deliveries":${integer(deliveries)}`
    if (add('pending', `"id":"${id.toString()}","consumer":${consumer},${delivery}`)) yield
  }
  if (effort.spend()) yield
}

/** In one step, since tokens expire without passing the write gate. */
function writeTokens(lines: KeyLines, { producers }: Stream): void {
  for (const name of producers.names) {
    for (const [token, id] of producers.tokensOf(name)) {
      lines.nextItem()
      const producer = lines.bytes(Bytes.of(name))
      lines.add('tokens', `{"producer":${producer},"token":${lines.bytes(token)},"id":"${id.toString()}"}`)
    }
  }
}
