import type { Int64 } from '../../base/int64'
import type { ConsumerGroup } from '../../structures/stream/group'
import { addUint64, offsetFrom, type StreamId, type Uint64 } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'

// A group's progress is counted, never searched for. So a deletion ahead of it can make it unknown.

/** How many entries the group has yet to read, if that is known. */
export function lagOf(stream: Stream, group: ConsumerGroup): Int64 | undefined {
  const { log, entriesAdded } = stream
  const { lastDeliveredId, entriesRead } = group
  if (entriesAdded === 0 || log.length === 0) return 0
  if (lastDeliveredId.isBefore(log.firstId) && stream.maxDeletedId.isBefore(log.firstId)) return log.length
  const isCounted = entriesRead !== undefined && !hasGapsFrom(stream, lastDeliveredId)
  const read = isCounted ? entriesRead : entriesUpTo(stream, lastDeliveredId)
  return read === undefined ? undefined : offsetFrom(read, entriesAdded)
}

/** Moves the group on to the next entry, which has this ID. */
export function advance(stream: Stream, group: ConsumerGroup, id: StreamId): void {
  const { lastDeliveredId, entriesRead } = group
  const isCounted =
    entriesRead !== undefined &&
    !lastDeliveredId.isBefore(stream.log.firstId) &&
    !hasGapsFrom(stream, lastDeliveredId)
  group.entriesRead = isCounted ? addUint64(entriesRead, 1) : entriesUpTo(stream, id)
  group.lastDeliveredId = id
}

/** What a group at this ID has read, as it is worked out for a file that does not say. */
export function estimateEntriesRead(stream: Stream, id: StreamId): Uint64 | undefined {
  if (stream.entriesAdded === 0) return 0
  return stream.log.length > 0 ? entriesUpTo(stream, id) : undefined
}

function hasGapsFrom({ maxDeletedId }: Stream, id: StreamId): boolean {
  return !maxDeletedId.isZero && !maxDeletedId.isBefore(id)
}

/** How many entries were ever added up to this ID. Known only at the ends of a stream that is not empty. */
function entriesUpTo({ log, entriesAdded, lastId, maxDeletedId }: Stream, id: StreamId): Uint64 | undefined {
  if (!id.isZero && id.isBefore(maxDeletedId)) return undefined
  if (id.equals(lastId)) return entriesAdded
  if (log.firstId.isBefore(id) || !maxDeletedId.isBefore(log.firstId)) return undefined
  return addUint64(entriesAdded, (id.equals(log.firstId) ? 1 : 0) - log.length)
}
