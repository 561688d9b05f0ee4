import type { Int64 } from '../../base/int64'
import type { ReplyWriter } from '../../protocol/reply-writer'
import type { StreamId } from '../../structures/stream/id'
import type { StreamEntry } from '../../structures/stream/node'

export function replyId(reply: ReplyWriter, id: StreamId): void {
  reply.bulk(id.toBytes())
}

export function replyEntry(reply: ReplyWriter, entry: StreamEntry, extras: readonly Int64[] = []): void {
  reply.array(2 + extras.length)
  replyId(reply, entry.id)
  reply.bulks(entry.fields)
  for (const extra of extras) reply.integer(extra)
}

export function replyEntries(reply: ReplyWriter, entries: Iterable<StreamEntry>, limit: number): void {
  reply.counted('array', () => forFirst(entries, limit, (entry) => replyEntry(reply, entry)))
}

/** Returns how many it visited. */
export function forFirst<Item>(items: Iterable<Item>, limit: number, visit: (item: Item) => void): number {
  let count = 0
  if (limit <= 0) return count
  for (const item of items) {
    visit(item)
    if (++count === limit) break
  }
  return count
}

export function firstOf<Item>(items: Iterable<Item>, limit: number): Item[] {
  const first: Item[] = []
  forFirst(items, limit, (item) => first.push(item))
  return first
}
