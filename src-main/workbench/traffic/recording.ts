import type { Dispose } from '../../../engine'
import { t } from '../../../language'
import type { RowRange } from '../../api/common'
import type { TrafficPage } from '../../api/traffic'
import type { SourceFeed } from '../../sources/source'
import { Batched } from '../pacing/batched'
import { Refusal } from '../refusal'
import { Backlog } from './backlog'

/** A bounded copy of something that was seen. In a flood, a new object for each would double a command's cost. */
export abstract class Slot<Seen> {
  id = 0
  time = 0
  abstract fill(seen: Seen): void
}

/** A stream of one source. */
export interface Feed<Seen, Kept> {
  stream: SourceFeed<(seen: Seen) => void>
  createSlot(): Kept
}

const capacity = 5000

/** The latest items of a feed that have passed the filter. */
export class Recording<Seen, Kept extends Seen & Slot<Seen>> {
  matches: (item: Seen) => boolean = () => true
  private readonly backlog = new Backlog<Kept>(capacity)
  private readonly report: Batched
  private stopListening: Dispose | undefined
  private lastId = 0
  private hasUnread = false
  private isDisposed = false

  constructor(
    private readonly feed: Feed<Seen, Kept>,
    onChange: () => void,
  ) {
    this.report = new Batched(onChange)
  }

  /** Rejects if a server refuses. */
  async listen(listens: boolean): Promise<void> {
    if (!listens || this.isDisposed) return this.stop()
    this.stopListening ??= this.feed.stream.subscribe((seen) => this.hear(seen))
    await this.feed.stream.whenLive?.()
  }

  page({ start, count }: RowRange, anchor: { id: number; index: number } | null): TrafficPage<Kept> {
    this.hasUnread = false
    const items = this.backlog.items.filter(this.matches)
    const anchorAt = anchor ? items.findIndex(({ id }) => id === anchor.id) : -1
    const from = Math.max(0, anchor && anchorAt >= 0 ? start + anchorAt - anchor.index : start)
    const { skipped } = this.backlog
    return { total: items.length, start: from, rows: items.slice(from, from + count), skipped }
  }

  find(id: number): Kept {
    const item = this.backlog.items.find((each) => each.id === id)
    if (!item) throw new Refusal('gone', t('Newer rows have taken the place of this one.'))
    return item
  }

  clear(): void {
    this.backlog.clear()
  }

  dispose(): void {
    this.isDisposed = true
    this.stop()
    this.report.cancel()
  }

  private stop(): void {
    this.stopListening?.()
    this.stopListening = undefined
  }

  /** On the apps' path. */
  private hear(seen: Seen): void {
    if (!this.matches(seen)) return
    const slot = this.backlog.leaving ?? this.feed.createSlot()
    slot.fill(seen)
    slot.id = ++this.lastId
    slot.time = Date.now()
    this.backlog.add(slot)
    if (!this.hasUnread) this.report.request()
    this.hasUnread = true
  }
}
