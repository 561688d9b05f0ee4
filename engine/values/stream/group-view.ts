import { INT64_MAX, type Int64 } from '../../base/int64'
import type { Consumer, ConsumerGroup, PendingEntry } from '../../structures/stream/group'
import { addUint64, type StreamId, type Uint64 } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import { advance } from './progress'
import { placeOf, type StreamReports } from './reports'

export function sinceDelivery({ deliveredAt }: PendingEntry, now: number): number {
  return Math.max(now - deliveredAt, 0)
}

/** A released entry has been idle for ever. */
export function idleTime(pending: PendingEntry, now: number): number {
  return pending.owner ? sinceDelivery(pending, now) : Infinity
}

/** The count stops at its highest, which marks an entry as fatal. */
export function oneMoreDelivery(deliveries: Uint64): Uint64 {
  return deliveries < INT64_MAX ? addUint64(deliveries, 1) : deliveries
}

/** A short-lived view through which commands change a consumer group. */
export class GroupView {
  constructor(
    readonly stream: Stream,
    /** For reading. */
    readonly state: ConsumerGroup,
    private readonly changed: (how?: 'redelivery') => void,
    private readonly reports: StreamReports | undefined,
  ) {}

  moveTo(lastDeliveredId: StreamId, entriesRead: Int64 | undefined): void {
    const before = this.reports && placeOf(this.state)
    this.state.lastDeliveredId = lastDeliveredId
    this.state.entriesRead = entriesRead
    this.reports?.groupPlaced(this.state, before)
    this.changed()
  }

  /** The consumer of this name, created if need be, and now seen. Being seen is not reported as a change. */
  attend(name: string, now: number): Consumer {
    const known = this.state.consumer(name)
    const consumer = known ?? this.state.addConsumer(name, now)
    consumer.seenAt = now
    if (known) return known
    this.reports?.consumer(this.state, consumer, true)
    this.changed()
    return consumer
  }

  removeConsumer(consumer: Consumer): void {
    const { reports, state } = this
    if (reports) {
      for (const { id } of state.pending(undefined, undefined, consumer))
        reports.pending(state, id, undefined)
      reports.consumer(state, consumer, false)
    }
    state.removeConsumer(consumer)
    this.changed()
  }

  /** Counts the group's next entry as read. */
  advanceTo(id: StreamId): void {
    const before = this.reports && placeOf(this.state)
    advance(this.stream, this.state, id)
    this.reports?.groupPlaced(this.state, before)
    this.changed()
  }

  /** Makes an entry pending for a consumer, whoever had it. */
  assign(id: StreamId, owner: Consumer, deliveredAt: number, deliveries: Uint64): void {
    this.setPending({ id, owner, deliveredAt, deliveries })
    this.changed()
  }

  /** Its owner has read it again. */
  redeliver({ id, owner, deliveries }: PendingEntry, now: number): void {
    this.setPending({ id, owner, deliveredAt: now, deliveries: oneMoreDelivery(deliveries) })
    this.changed('redelivery')
  }

  /** Makes an entry pending for nobody, so that anyone can claim it at once. */
  release(id: StreamId, deliveries: Uint64): void {
    this.setPending({ id, owner: undefined, deliveredAt: 0, deliveries })
    this.changed()
  }

  /** Whether it was pending. */
  acknowledge(id: StreamId): boolean {
    this.reports?.pending(this.state, id, undefined)
    const wasPending = this.state.removePending(id)
    if (wasPending) this.changed()
    return wasPending
  }

  destroy(): void {
    this.reports?.groupGoing(this.state)
    this.stream.removeGroup(this.state)
    this.changed()
  }

  private setPending(pending: PendingEntry): void {
    this.reports?.pending(this.state, pending.id, pending)
    this.state.setPending(pending)
  }
}
