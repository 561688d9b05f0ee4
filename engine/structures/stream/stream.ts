import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { Heap } from '../../memory/heap'
import { Footprint } from './footprint'
import { ConsumerGroup, sortedByName } from './group'
import { addUint64, StreamId, type Uint64 } from './id'
import { StreamLog, type NodeLimits } from './log'
import { Producers } from './producers'

/** All that a stream holds, which is all that an RDB file holds of it. */
export class Stream {
  /** No entry may be added at or below it. */
  lastId = StreamId.min
  /** The highest that was deleted by name; trimming does not count. */
  maxDeletedId = StreamId.min
  entriesAdded: Uint64 = 0
  readonly log: StreamLog
  readonly producers: Producers
  private readonly footprint: Footprint
  private readonly groupsByName = new Map<string, ConsumerGroup>()

  constructor(heap: Heap, tokenSeconds: number, maxTokens: number) {
    this.footprint = new Footprint(heap)
    this.log = new StreamLog(this.footprint)
    this.producers = new Producers(this.footprint, tokenSeconds, maxTokens)
  }

  /** Its blocks, and the names of its groups, consumers and producers. */
  get byteSize(): number {
    return this.footprint.bytes
  }

  get groupCount(): number {
    return this.groupsByName.size
  }

  /** In the order of their names. */
  get groups(): ConsumerGroup[] {
    return sortedByName(this.groupsByName)
  }

  /** `id` is above `lastId`. `fields` alternates names and values. */
  add(id: StreamId, fields: readonly Bytes[], limits: NodeLimits): void {
    this.log.append(id, fields, limits)
    this.lastId = id
    this.entriesAdded = addUint64(this.entriesAdded, 1)
  }

  /** Whether there was such an entry. It stays in pending lists. */
  delete(id: StreamId): boolean {
    if (!this.log.delete(id)) return false
    if (this.maxDeletedId.isBefore(id)) this.maxDeletedId = id
    return true
  }

  group(name: string): ConsumerGroup | undefined {
    return this.groupsByName.get(name)
  }

  /** The name must be new. */
  addGroup(name: string, lastDeliveredId: StreamId, entriesRead: Int64 | undefined): ConsumerGroup {
    const group = new ConsumerGroup(this.footprint, name, lastDeliveredId, entriesRead)
    this.groupsByName.set(name, group)
    return group
  }

  removeGroup(group: ConsumerGroup): void {
    this.groupsByName.delete(group.name)
    group.release()
  }

  /** Whether some group has yet to read or to acknowledge this ID. */
  isAwaited(id: StreamId): boolean {
    for (const group of this.groupsByName.values()) {
      if (group.lastDeliveredId.isBefore(id) || group.findPending(id)) return true
    }
    return false
  }

  /** Takes the ID out of every pending list, and returns whether it was in any. */
  removePending(id: StreamId): boolean {
    let removed = false
    for (const group of this.groupsByName.values()) removed = group.removePending(id) || removed
    return removed
  }

  /** Fills a new stream. */
  copyFrom(source: Stream): void {
    this.lastId = source.lastId
    this.maxDeletedId = source.maxDeletedId
    this.entriesAdded = source.entriesAdded
    for (const node of source.log.nodes()) this.log.appendNode(node.base, node.listpack.bytes)
    for (const group of source.groupsByName.values()) {
      this.addGroup(group.name, group.lastDeliveredId, group.entriesRead).copyFrom(group)
    }
    this.producers.copyFrom(source.producers)
  }

  release(): void {
    this.log.release()
    for (const group of this.groupsByName.values()) group.release()
    this.producers.forgetAll()
  }
}
