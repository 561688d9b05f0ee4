import { damaged } from '../../persistence/reading/fault'
import { NEVER_ACTIVE, type ConsumerGroup } from '../../structures/stream/group'
import { StreamId, UINT64_MAX } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import type { StreamValue } from '../../values/stream'
import type { JsonPart } from './json-part'

export const STREAM_SECTIONS = ['value', 'groups', 'consumers', 'pending', 'tokens']
export const STREAM_COUNTERS = ['lastId', 'maxDeletedId', 'entriesAdded', 'idempotence']

/** Adds what one line holds. */
export function fillStream(value: StreamValue, line: JsonPart): void {
  const { stream } = value
  const limits = line.get('idempotence').ifGiven?.only(['seconds', 'maxTokens', 'added', 'duplicates'])
  if (limits) value.limitTokens(limits.get('seconds').number(), limits.get('maxTokens').number())
  for (const entry of line.get('value').items()) addEntry(value, entry)
  for (const group of line.get('groups').items()) addGroup(stream, group)
  for (const consumer of line.get('consumers').items()) addConsumer(stream, consumer)
  for (const pending of line.get('pending').items()) addPending(stream, pending)
  for (const token of line.get('tokens').items()) addToken(stream, token)
}

/** Once all is added, since adding moves the counters. Those that the line lacks stay as the entries left them. */
export function setStreamCounters({ stream }: StreamValue, firstLine: JsonPart): void {
  const lastId = firstLine.get('lastId').ifGiven?.streamId() ?? stream.lastId
  if (lastId.isBefore(stream.lastId)) throw damaged('a stream has entries beyond its last ID')
  stream.lastId = lastId
  stream.maxDeletedId = firstLine.get('maxDeletedId').ifGiven?.streamId() ?? StreamId.min
  stream.entriesAdded = firstLine.get('entriesAdded').ifGiven?.integer(0, UINT64_MAX) ?? stream.entriesAdded
  const counters = firstLine.get('idempotence').ifGiven
  if (!counters) return
  stream.producers.added = counters.get('added').number()
  stream.producers.duplicates = counters.get('duplicates').number()
}

function addEntry(value: StreamValue, entry: JsonPart): void {
  const id = entry.only(['id', 'fields']).get('id').streamId()
  const { lastId } = value.stream
  if (!lastId.isBefore(id)) throw entry.get('id').mustBe(`above ${lastId.toString()}`)
  const fields = entry.get('fields').pairs()
  if (fields.length === 0) throw damaged(`the entry ${id.toString()} has no fields`)
  value.add(
    id,
    fields.flatMap(([name, text]) => [name, text.bytes()]),
  )
}

function addGroup(stream: Stream, group: JsonPart): void {
  const name = nameIn(group.only(['name', 'lastDeliveredId', 'entriesRead']).get('name'))
  if (stream.group(name)) throw damaged('a consumer group occurs twice')
  stream.addGroup(name, group.get('lastDeliveredId').streamId(), group.get('entriesRead').ifGiven?.integer())
}

function addConsumer(stream: Stream, consumer: JsonPart): void {
  const group = groupOf(stream, consumer.only(['group', 'name', 'seenAt', 'activeAt']))
  const name = nameIn(consumer.get('name'))
  if (group.consumer(name)) throw damaged('a consumer occurs twice')
  const time = (property: string): number => consumer.get(property).number(Number.MIN_SAFE_INTEGER)
  group.addConsumer(name, time('seenAt')).activeAt = consumer.has('activeAt')
    ? time('activeAt')
    : NEVER_ACTIVE
}

function addPending(stream: Stream, pending: JsonPart): void {
  const group = groupOf(stream, pending.only(['group', 'id', 'consumer', 'deliveredAt', 'deliveries']))
  const id = pending.get('id').streamId()
  if (group.findPending(id)) throw damaged('a pending entry occurs twice')
  const consumer = pending.get('consumer').ifGiven
  const owner = consumer && group.consumer(nameIn(consumer))
  if (consumer && !owner) throw consumer.mustBe('one of the "consumers" of its group')
  const deliveredAt = pending.get('deliveredAt').number(0, Number.MAX_SAFE_INTEGER - 1)
  group.setPending({ id, owner, deliveredAt, deliveries: pending.get('deliveries').integer(0, UINT64_MAX) })
}

function addToken({ producers }: Stream, item: JsonPart): void {
  const producer = nameIn(item.only(['producer', 'token', 'id']).get('producer'))
  const token = item.get('token').bytes()
  if (producers.find(producer, token)) throw damaged("a producer's token occurs twice")
  producers.remember(producer, token, item.get('id').streamId())
}

function groupOf(stream: Stream, item: JsonPart): ConsumerGroup {
  const group = stream.group(nameIn(item.get('group')))
  if (!group) throw item.get('group').mustBe('one of the "groups"')
  return group
}

function nameIn(part: JsonPart): string {
  return part.bytes().toString()
}
