import type { ReplyWriter } from '../../protocol/reply-writer'
import type { StreamId } from '../../structures/stream/id'
import type { StreamEntry } from '../../structures/stream/node'

export function replyId(reply: ReplyWriter, id: StreamId): void {
  reply.text(id.toString())
}

/** `extras` more items of the same array are the caller's to write. */
export function replyEntry(reply: ReplyWriter, entry: StreamEntry, extras = 0): void {
  reply.array(2 + extras)
  replyId(reply, entry.id)
  reply.bulks(entry.fields)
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
