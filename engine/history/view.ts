import type { Change } from './change'
import { compileFilter, type ChangeFilter, type RecordTest } from './filter'
import { copyChange, readChange } from './record-reader'
import { startsOf, type Ring, type RingPage } from './ring'

/** Good until the store next changes. */
export interface Found {
  id: number
  /** The caller's to keep. */
  read(): Change
  /** Without copying, and with no more than so many steps. */
  glance(mostSteps: number): Change
}

/** The changes that pass a filter, newest first. It holds only a count for each page. */
export class HistoryView {
  private readonly test: RecordTest
  private readonly tallies = new WeakMap<RingPage, { judged: number; passed: number }>()

  constructor(
    private readonly ring: Ring,
    filter: ChangeFilter,
  ) {
    this.test = compileFilter(filter)
  }

  /** Judges the records below `end`, newest first, until `isTimeUp`. Returns whether it got through them. */
  catchUp(end: number, isTimeUp: () => boolean): boolean {
    for (const page of this.ring.pages.toReversed()) {
      if (page.firstId >= end || this.judged(page) >= Math.min(page.count, end - page.firstId)) continue
      this.tally(page)
      if (isTimeUp()) return false
    }
    return true
  }

  /** How many have an ID below `end`. Quick after `catchUp`, as `newestFirst` is. */
  count(end: number): number {
    return this.ring.pages.reduce((sum, page) => sum + this.countIn(page, end), 0)
  }

  /** Those with an ID below `end`, but for the first `skip`. The store must not change meanwhile. */
  *newestFirst(end: number, skip = 0): Generator<Found, undefined> {
    for (const page of this.ring.pages.toReversed()) {
      const count = this.countIn(page, end)
      if (skip < count) yield* this.foundIn(page, end).reverse().slice(skip)
      skip = Math.max(skip - count, 0)
    }
  }

  private judged(page: RingPage): number {
    return this.tallies.get(page)?.judged ?? 0
  }

  private countIn(page: RingPage, end: number): number {
    if (page.firstId >= end) return 0
    return page.firstId + page.count <= end ? this.tally(page) : this.foundIn(page, end).length
  }

  private tally(page: RingPage): number {
    const tally = this.tallies.get(page) ?? { judged: 0, passed: 0 }
    if (tally.judged === page.count) return tally.passed
    for (const start of startsOf(page).slice(tally.judged)) if (this.test(page.buffer, start)) tally.passed++
    tally.judged = page.count
    this.tallies.set(page, tally)
    return tally.passed
  }

  private foundIn(page: RingPage, end: number): Found[] {
    const { buffer, firstId } = page
    return startsOf(page).flatMap((start, index) =>
      firstId + index < end && this.test(buffer, start)
        ? [
            {
              id: firstId + index,
              read: () => copyChange(buffer, start),
              glance: (mostSteps: number) => readChange(buffer, start, mostSteps),
            },
          ]
        : [],
    )
  }
}
