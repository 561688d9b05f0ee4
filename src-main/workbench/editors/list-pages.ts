import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { RowRange } from '../../api/common'
import type { FilteredPage, ListRow } from '../../api/editors/collections'
import { Effort } from '../pacing/effort'
import { readByIndex, rowsIn, toItem } from './items'
import { containing } from './name-filter'
import type { OpenKey, Size } from './open-key'
import { isLight, Passes, type Pass } from './passes'

export async function pageOfElements(
  key: OpenKey,
  range: RowRange,
  filter: Uint8Array,
): Promise<FilteredPage<ListRow>> {
  const size = await key.size()
  // Taken first, so that rows read after a shift are never edited as if there had been none.
  const layout = await key.layout(size.length)
  const { length } = size
  if (filter.length === 0) {
    const values = await readByIndex(range, size, async (first, last) =>
      (await key.read<Buffer[]>('LRANGE', first, last)).map(toItem),
    )
    const rows = values.map((value, at) => ({ index: range.start + at, layout, value }))
    return { total: length, start: range.start, rows, length, searching: false, askAgainIn: null }
  }

  const passes = containing(filter)
  const query = [isLight(size), Buffer.from(filter).toString('hex')].join()
  const searches = key.index(
    'matches',
    query,
    () => new Passes(key, (length) => new Search(key, passes, length), size),
  )
  const askAgainIn = await (isLight(size) ? searches.redo(size) : searches.search(size))
  const { indexes, done } = searches.shown
  // The search may be older than the list, so each row is read again and must still match.
  const rows = await readByIndex(range, { ...size, length: indexes.length }, async (first, last) => {
    const batch = indexes.slice(first, last + 1)
    const values = await key.readAll<(Buffer | null)[]>(batch.map((index) => key.command('LINDEX', index)))
    return values.flatMap((value, at) =>
      value && passes(value) ? { index: batch[at]!, layout, value: toItem(value) } : [],
    )
  })
  const total = indexes.length - (rowsIn(indexes, range).length - rows.length)
  return { total, start: range.start, rows, length, searching: !done, askAgainIn }
}

/** The indexes of the elements that pass, from the head on. */
class Search implements Pass {
  readonly effort = new Effort()
  readonly version: number
  readonly indexes: number[] = []
  private read = 0

  constructor(
    private readonly key: OpenKey,
    private readonly passes: (value: Buffer) => boolean,
    readonly lengthAtStart: number,
  ) {
    this.version = key.heardVersion
  }

  get done(): boolean {
    return this.read >= this.lengthAtStart
  }

  async advance({ batch }: Size, steps: number): Promise<void> {
    for (let step = 0; step < steps && !this.done; step++) {
      if (step > 0) await yieldToApps()
      await this.effort.spend(() => this.step(batch))
    }
  }

  private async step(batch: number): Promise<void> {
    const first = this.read
    const values = await this.key.read<Buffer[]>('LRANGE', first, first + batch - 1)
    // Another request took this step meanwhile.
    if (this.read !== first) return
    for (const [at, value] of values.entries()) if (this.passes(value)) this.indexes.push(first + at)
    this.read += batch
  }
}
