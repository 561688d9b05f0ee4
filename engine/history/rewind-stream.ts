import { Bytes } from '../base/bytes'
import { parseInt64 } from '../base/int64'
import { parseId } from '../commands/streams/ids'
import { parseUint64, type StreamId } from '../structures/stream/id'
import type { Stream } from '../structures/stream/stream'
import { StreamValue } from '../values/stream'
import { unpackCounters } from '../values/stream/counters'
import { unpackWords } from '../values/stream/reports'
import type { ValueSpace } from '../values/value-space'
import { createValue } from '../values/value-types'
import type { Step } from './change'

/** A new stream, as `base` was before the steps, which come newest first. No command can put an entry back. */
export function rewindStream(
  space: ValueSpace,
  base: Stream | undefined,
  steps: readonly Step[],
): StreamValue {
  const value = createValue(space, Bytes.empty, StreamValue)
  const { stream } = value
  for (const { id, fields } of entriesBefore(base, steps)) stream.log.append(id, fields, space.limits)
  if (base) {
    const { lastId, maxDeletedId, entriesAdded } = base
    Object.assign(stream, { lastId, maxDeletedId, entriesAdded })
    for (const group of base.groups)
      stream.addGroup(group.name, group.lastDeliveredId, group.entriesRead).copyFrom(group)
    stream.producers.copyFrom(base.producers)
  }
  for (const step of steps) {
    if (step.kind === 'counters') rewindCounters(stream, step)
    else if (step.kind !== 'entry') rewindGroup(stream, step)
  }
  // Only where the stream is no longer the one that the steps were made on.
  const top = stream.log.last?.id
  if (top && stream.lastId.isBefore(top)) stream.lastId = top
  if (stream.entriesAdded < stream.log.length) stream.entriesAdded = stream.log.length
  return value
}

function* entriesBefore(
  base: Stream | undefined,
  steps: readonly Step[],
): Generator<{ id: StreamId; fields: Bytes[] }> {
  const changed = new Map<string, Step>()
  for (const step of steps) if (step.kind === 'entry') changed.set(unpackWords(step.name!.head).join(), step)
  const returning = [...changed]
    .flatMap(([id, { before }]) =>
      before ? [{ id: parseId(Bytes.of(id)), fields: unpackWords(before.head) }] : [],
    )
    .sort((a, b) => (a.id.isBefore(b.id) ? 1 : -1))
  for (const entry of base?.log.range() ?? []) {
    while (returning.at(-1)?.id.isBefore(entry.id)) yield returning.pop()!
    if (!changed.has(entry.id.toString())) yield entry
  }
  yield* returning.reverse()
}

/** Counters that have moved on since stay, so that no ID is given twice. */
function rewindCounters(stream: Stream, { before, after }: Step): void {
  const { lastId, entriesAdded, maxDeletedId, seconds, maxTokens } = unpackCounters(before!.head)
  const left = unpackCounters(after!.head)
  if (left.seconds !== seconds) stream.producers.seconds = seconds
  if (left.maxTokens !== maxTokens) stream.producers.maxTokens = maxTokens
  const isAsLeft =
    stream.lastId.equals(left.lastId) &&
    stream.entriesAdded === left.entriesAdded &&
    stream.maxDeletedId.equals(left.maxDeletedId)
  if (isAsLeft) Object.assign(stream, { lastId, entriesAdded, maxDeletedId })
}

function rewindGroup(stream: Stream, { kind, name, before }: Step): void {
  const [groupName, subject] = unpackWords(name!.head)
  const [first, second, owner] = before ? unpackWords(before.head) : []
  const group = stream.group(groupName!.toString())
  if (kind === 'group' && first) {
    const read = parseInt64(second!)
    const place = { lastDeliveredId: parseId(first), entriesRead: read === -1 ? undefined : read }
    if (group) Object.assign(group, place)
    else stream.addGroup(groupName!.toString(), place.lastDeliveredId, place.entriesRead)
  } else if (!group) return
  else if (kind === 'group') stream.removeGroup(group)
  else if (kind === 'consumer') {
    const consumer = group.consumer(subject!.toString())
    if (consumer && !first) group.removeConsumer(consumer)
    if (!consumer && first)
      group.addConsumer(subject!.toString(), numberIn(first)).activeAt = numberIn(second)
  } else if (!first) group.removePending(parseId(subject!))
  else {
    const deliveredAt = numberIn(first)
    const consumer =
      owner && (group.consumer(owner.toString()) ?? group.addConsumer(owner.toString(), deliveredAt))
    group.setPending({
      id: parseId(subject!),
      owner: consumer,
      deliveredAt,
      deliveries: parseUint64(second!)!,
    })
  }
}

function numberIn(word: Bytes | undefined): number {
  return Number(word!.toString())
}
