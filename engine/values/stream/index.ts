import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { StreamId, Uint64 } from '../../structures/stream/id'
import type { Trim } from '../../structures/stream/log'
import { Stream } from '../../structures/stream/stream'
import { TYPE_TAGS } from '../cell'
import { Value } from '../value'
import { countersOf } from './counters'
import { GroupView } from './group-view'
import { StreamReports } from './reports'

/**
 * What removing an entry does about the groups: leaves it in their pending lists, takes it out of them,
 * or happens only once every group has read and acknowledged it.
 */
export type ReferencePolicy = 'KEEPREF' | 'DELREF' | 'ACKED'

export class StreamValue extends Value {
  static readonly tag = TYPE_TAGS.stream

  get type(): 'stream' {
    return 'stream'
  }

  get encoding(): string {
    return 'stream'
  }

  get length(): number {
    return this.stream.log.length
  }

  get payloadBytes(): number {
    return this.stream.byteSize
  }

  /** A stream outlives its last entry. */
  override get isEmpty(): boolean {
    return false
  }

  /** For reading, and for a loader to fill in while the value belongs to no key. */
  get stream(): Stream {
    return this.root as Stream
  }

  initialize(): void {
    const { limits } = this.space
    const stream = new Stream(this.heap, limits['stream-idmp-duration'], limits['stream-idmp-maxsize'])
    this.become(0, this.space.addRoot(stream))
  }

  initializeFrom(source: this): void {
    this.initialize()
    this.stream.copyFrom(source.stream)
  }

  release(): void {
    this.stream.release()
    this.space.removeRoot(this.payload)
  }

  /** `id` is above the stream's last. `fields` alternates names and values. */
  add(id: StreamId, fields: readonly Bytes[]): void {
    this.count(() => this.stream.add(id, fields, this.space.limits))
    this.reports?.entry(id, fields, true)
    this.modified()
  }

  delete(id: StreamId, policy: ReferencePolicy): 'deleted' | 'missing' | 'awaited' {
    if (!this.letGo(id, policy)) return 'awaited'
    const entry = this.stream.log.find(id)
    if (!entry) return 'missing'
    this.reports?.entry(id, entry.fields, false)
    this.count(() => this.stream.delete(id))
    this.modified()
    return 'deleted'
  }

  /** Returns how many entries went. */
  trim(trim: Trim, policy: ReferencePolicy): number {
    const { reports } = this
    const removed = this.stream.log.trim(
      trim,
      policy === 'KEEPREF' ? undefined : (id) => this.letGo(id, policy),
      reports && (({ id, fields }) => reports.entry(id, fields, false)),
    )
    if (removed > 0) this.modified()
    return removed
  }

  setCounters(lastId: StreamId, entriesAdded: Uint64, maxDeletedId: StreamId): void {
    this.count(() => Object.assign(this.stream, { lastId, entriesAdded, maxDeletedId }))
    this.modifiedIncidentally()
  }

  group(name: string): GroupView | undefined {
    const group = this.stream.group(name)
    return group && new GroupView(this.stream, group, (how) => this.modifiedIncidentally(how), this.reports)
  }

  /** The name must be new. */
  addGroup(name: string, lastDeliveredId: StreamId, entriesRead: Int64 | undefined): void {
    const group = this.stream.addGroup(name, lastDeliveredId, entriesRead)
    this.reports?.groupPlaced(group, undefined)
    this.modifiedIncidentally()
  }

  /** The entry that a producer added under this token, while that is remembered. */
  recall(producer: string, token: Bytes, now: number): StreamId | undefined {
    this.stream.producers.forgetExpired(now)
    return this.stream.producers.find(producer, token)
  }

  /** The token must be one that `recall` does not know. */
  remember(producer: string, token: Bytes, id: StreamId): void {
    this.stream.producers.remember(producer, token, id)
    this.modifiedIncidentally()
  }

  countDuplicate(): void {
    this.stream.producers.duplicates++
    this.modifiedIncidentally()
  }

  /** A change forgets every token. */
  limitTokens(seconds: number, maxTokens: number): void {
    const { producers } = this.stream
    if (seconds === producers.seconds && maxTokens === producers.maxTokens) return
    producers.forgetAll()
    this.count(() => Object.assign(producers, { seconds, maxTokens }))
    this.modifiedIncidentally()
  }

  private get reports(): StreamReports | undefined {
    return this.recorder && new StreamReports(this.recorder, this, this.stream)
  }

  /** Makes a change to the stream's counters. */
  private count(change: () => void): void {
    const before = this.recorder && countersOf(this.stream)
    change()
    if (before) this.reports?.counters(before)
  }

  /** Settles the groups' claims on an entry, and returns whether it may go. */
  private letGo(id: StreamId, policy: ReferencePolicy): boolean {
    if (policy === 'DELREF' && this.recorder)
      for (const group of this.stream.groups) this.reports?.pending(group, id, undefined)
    if (policy === 'DELREF' && this.stream.removePending(id)) this.modifiedIncidentally()
    return policy !== 'ACKED' || !this.stream.isAwaited(id)
  }
}
