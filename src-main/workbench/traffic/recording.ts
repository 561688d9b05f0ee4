import type { Dispose } from '../../../engine'
import { t } from '../../../language'
import type { RowRange } from '../../api/common'
import type { TrafficPage } from '../../api/traffic'
import { Batched } from '../keys/batched'
import { Refusal } from '../refusal'
import { Backlog } from './backlog'

export interface Kept {
  id: number
  time: number
}

/** A stream of one source. `listen` passes on a bounded copy of each item, numbered by `nextId`. */
export interface Feed<Item extends Kept> {
  capacity: number
  listen(hear: (item: Item) => void, nextId: () => number): Dispose
}

/** The latest items of a feed that have passed the filter. */
export class Recording<Item extends Kept> {
  matches: (item: Item) => boolean = () => true
  private readonly backlog: Backlog<Item>
  private readonly report: Batched
  private stopListening: Dispose | undefined
  private lastId = 0
  private hasUnread = false
  private isDisposed = false

  constructor(
    private readonly feed: Feed<Item>,
    onChange: () => void,
  ) {
    this.backlog = new Backlog(feed.capacity)
    this.report = new Batched(onChange)
  }

  listen(listens: boolean): void {
    if (!listens || this.isDisposed) return this.stop()
    this.stopListening ??= this.feed.listen(
      (item) => this.hear(item),
      () => ++this.lastId,
    )
  }

  page({ start, count }: RowRange, anchor: { id: number; index: number } | null): TrafficPage<Item> {
    this.hasUnread = false
    const items = this.backlog.items.filter(this.matches)
    const anchorAt = anchor ? items.findIndex(({ id }) => id === anchor.id) : -1
    const from = Math.max(0, anchor && anchorAt >= 0 ? start + anchorAt - anchor.index : start)
    const { skipped } = this.backlog
    return { total: items.length, start: from, rows: items.slice(from, from + count), skipped }
  }

  find(id: number): Item {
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
  private hear(item: Item): void {
    if (!this.matches(item)) return
    this.backlog.add(item)
    if (!this.hasUnread) this.report.request()
    this.hasUnread = true
  }
}
