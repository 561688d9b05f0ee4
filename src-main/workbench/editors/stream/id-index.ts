import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { Page, RowRange } from '../../../api/common'
import type { EntryAnchor } from '../../../api/editors/stream'
import type { Answer } from '../../../sources/source'
import { Effort } from '../../pacing/effort'
import type { OpenKey, Size } from '../open-key'
import { greatestId, idToNumber, numberToId } from './stream-ids'

/** A row of XRANGE or XPENDING. */
type IdRow = [id: Buffer, ...rest: Answer[]]

/** Reads up to `count` rows from the ID `from` to the ID `to`, both included. */
export type ReadRange<Row> = (from: string, to: string, count: number) => Promise<Row[]>

export interface PageStart {
  total: number
  start: number
  /** Of the row at `start`, if there is one. */
  id: string | undefined
}

/** Rows in the order of their IDs, which can only be reached by ID. */
interface IdOrder<Row> {
  descending: boolean
  read: ReadRange<Row>
  /** Reads in the opposite order, where a command can. */
  readBack?: ReadRange<Row>
  /** Finds row `start`, moved along with `anchor`, where the source can do that without reading the rows before. */
  locate?(start: number, anchor: EntryAnchor): Promise<PageStart | undefined>
  /** Changes when rows may have gone from anywhere but the ends. */
  middleVersion(): number
}

/** An ID as one 128-bit number, counted from the end of the range that comes first. */
type Position = bigint
const lastPosition = greatestId

/** The rows after the segment before, up to and including `last`. */
interface Segment {
  last: Position
  count: number
}

/** Within this many batches of the far end, rows are counted back from it. */
const farEndBatches = 4

/**
 * Finds rows by number in a stream or a pending list. It counts them in segments, only as far as is asked.
 * Each request counts the front again, where rows are added and trimmed, and the segment that it starts in.
 * Deletions elsewhere leave the numbers too high until the index is dropped, after a rest.
 */
export class IdIndex<Row extends IdRow> {
  private segments: Segment[] = []
  private effort = new Effort()
  private version = NaN
  /** As it was when the first segment was counted. */
  private middleVersion = NaN
  private queue: Promise<unknown> = Promise.resolve()
  private batch = 1

  constructor(
    private readonly key: OpenKey,
    private readonly order: IdOrder<Row>,
  ) {}

  /** `cut` is called as rows are read, so that long ones are never all in memory. */
  page<Cut>(range: RowRange, anchor: EntryAnchor, size: Size, cut: (row: Row) => Cut): Promise<Page<Cut>> {
    const page = this.queue.then(() => this.readPage(range, anchor, size, cut))
    this.queue = page.catch(() => null)
    return page
  }

  private async readPage<Cut>(
    range: RowRange,
    anchor: EntryAnchor,
    { length, batch }: Size,
    cut: (row: Row) => Cut,
  ): Promise<Page<Cut>> {
    this.batch = batch
    const located = await this.order.locate?.(range.start, anchor)
    if (located) return this.pageFrom(located, range.count, cut)
    await this.catchUp(length)
    const moved = anchor ? (await this.rowNumberOf(this.positionOf(anchor.id), length)) - anchor.index : 0
    const start = Math.max(0, range.start + moved)
    const behind = length - start
    if (this.order.readBack && behind < start && behind <= range.count + farEndBatches * batch) {
      const count = Math.max(0, Math.min(range.count, behind))
      const rows = await take(this.walkBack(0n), behind - count, count, cut)
      return { total: length, start, rows: rows.reverse() }
    }
    const { from, skipped } = await this.seek(start)
    const rows = await take(this.walk(from, lastPosition), skipped, range.count + 1, cut)
    // Where the numbers are too high, the list grows to let its last rows be reached.
    const total = rows.length > 0 ? Math.max(length, start + rows.length) : length
    return { total, start, rows: rows.slice(0, range.count) }
  }

  private async pageFrom<Cut>(
    { total, start, id }: PageStart,
    count: number,
    cut: (row: Row) => Cut,
  ): Promise<Page<Cut>> {
    if (id === undefined) return { total, start, rows: [] }
    const rows = this.walk(this.positionOf(id), lastPosition, Math.min(count, this.batch))
    return { total, start, rows: await take(rows, 0, Math.min(count, total - start), cut) }
  }

  private async catchUp(length: number): Promise<void> {
    const written = this.version !== this.key.version
    this.version = this.key.version
    const mayBeOff = this.middleVersion !== this.order.middleVersion()
    const mayStartOver = length <= farEndBatches * this.batch || this.effort.rest === 0
    if (this.segments.length === 0 || (mayBeOff && mayStartOver)) {
      this.middleVersion = this.order.middleVersion()
      this.segments = []
      this.effort = new Effort()
      return
    }
    if (!written) return
    const [first = lastPosition] = await take(this.walk(0n, lastPosition, 1), 0, 1, (row) => this.at(row))
    this.segments = this.segments.filter(({ last }) => last >= first)
    if (this.segments.length > 0) await this.recount(0)
  }

  /** Where to read from, and how many rows to pass over, to reach row number `start`. */
  private async seek(start: number): Promise<{ from: Position; skipped: number }> {
    let before = 0
    let nth = 0
    for (; start - before >= this.batch && (nth < this.segments.length || (await this.extend())); nth++) {
      if (before + this.segments[nth]!.count > start) break
      before += this.segments[nth]!.count
    }
    return { from: this.startOf(nth), skipped: start - before }
  }

  /** How many rows come before `position`. */
  private async rowNumberOf(position: Position, length: number): Promise<number> {
    if (this.order.readBack) {
      const most = farEndBatches * this.batch
      const behind = await take(this.walkBack(position), 0, most, () => null)
      if (behind.length < most) return length - behind.length
    }
    while ((this.segments.at(-1)?.last ?? -1n) < position && (await this.extend()));
    const ahead = this.segments.filter(({ last }) => last < position).length
    // The rows around the one asked for must be counted as they are now, or the page would miss it.
    const from = Math.max(0, ahead - 1)
    if (from < ahead) await this.recount(from)
    const before = this.segments.filter(({ last }) => last < position)
    const within = await take(this.walk(this.startOf(before.length), position - 1n), 0, Infinity, () => null)
    return before.reduce((sum, { count }) => sum + count, within.length)
  }

  /** Counts one more segment. False at the end. */
  private async extend(): Promise<boolean> {
    await yieldToApps()
    const rows = this.walk(this.startOf(this.segments.length), lastPosition)
    const batch = await this.effort.spend(() => take(rows, 0, this.batch, (row) => row))
    if (batch.length < this.batch) return false
    this.segments.push({ last: this.at(batch.at(-1)!), count: batch.length })
    return true
  }

  /** Splits the segment if it has grown to two batches. */
  private async recount(nth: number): Promise<void> {
    const { last } = this.segments[nth]!
    const pieces: Segment[] = []
    for await (const rows of this.walk(this.startOf(nth), last)) {
      const rest = rows.length < this.batch ? pieces.pop() : undefined
      pieces.push({ last: this.at(rows.at(-1)!), count: rows.length + (rest?.count ?? 0) })
    }
    pieces.push({ last, count: pieces.pop()?.count ?? 0 })
    this.segments = this.segments.slice(0, nth).concat(pieces, this.segments.slice(nth + 1))
  }

  private startOf(nth: number): Position {
    return (this.segments[nth - 1]?.last ?? -1n) + 1n
  }

  private async *walk(from: Position, to: Position, batch = this.batch): AsyncGenerator<Row[]> {
    while (from <= to) {
      const rows = await this.order.read(this.idAt(from), this.idAt(to), batch)
      if (rows.length > 0) yield rows
      if (rows.length < batch) return
      from = this.at(rows.at(-1)!) + 1n
      await yieldToApps()
    }
  }

  private async *walkBack(to: Position): AsyncGenerator<Row[]> {
    for (let from = lastPosition; from >= to; await yieldToApps()) {
      const rows = await this.order.readBack!(this.idAt(from), this.idAt(to), this.batch)
      if (rows.length > 0) yield rows
      if (rows.length < this.batch) return
      from = this.at(rows.at(-1)!) - 1n
    }
  }

  private at([id]: Row): Position {
    return this.positionOf(id.toString())
  }

  private positionOf(id: string): Position {
    return this.oriented(idToNumber(id))
  }

  private idAt(position: Position): string {
    return numberToId(this.oriented(position))
  }

  private oriented(number: bigint): bigint {
    return this.order.descending ? lastPosition - number : number
  }
}

async function take<Row, Cut>(
  batches: AsyncGenerator<Row[]>,
  skipped: number,
  count: number,
  cut: (row: Row) => Cut,
): Promise<Cut[]> {
  const taken: Cut[] = []
  if (count === 0) return taken
  for await (const rows of batches) {
    taken.push(...rows.slice(skipped, skipped + count - taken.length).map(cut))
    skipped = Math.max(0, skipped - rows.length)
    if (taken.length === count) break
  }
  return taken
}
