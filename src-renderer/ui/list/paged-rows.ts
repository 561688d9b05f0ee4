import { onScopeDispose, shallowReactive } from 'vue'
import type { Page, RowRange } from '../../../src-main/api/common'
import type { Failure, Result } from '../../../src-main/api/method'
import { unlessChanged } from '../same-data'

/** Rows fetched beyond each end of the screen, and how few may be left before the next fetch. */
const overscan = 40
const refillBelow = 20
const mostRowsInPage = 500

export interface PlacedRow<Row> {
  row: Row
  index: number
}

export interface RowSource<Row> {
  /**
   * `anchor` is the first row on screen, once the list is scrolled. A source that can find that row again
   * may shift the page's `start` by as far as it has moved, and the list will hold it in place.
   */
  fetch(range: RowRange, anchor: PlacedRow<Row> | null): Promise<Result<Page<Row>>>
  /** What makes a row the same row after a reload. Unique in the list; `bytesToText` suits names. */
  idOf(row: Row): string
  /** A row flashes when this changes. New rows flash in any case. */
  versionOf?(row: Row): string
}

interface LoadedPage<Row> extends Page<Row> {
  ids: string[]
  /** The rows that the reload which brought this page found new or different. */
  changed: ReadonlySet<string>
  /** Goes up with each `reset`. */
  query: number
}

export interface PagedRows<Row> {
  /** Null until the first answer. */
  readonly page: LoadedPage<Row> | null
  /** Of the last fetch. The page before it stays, unless it belongs to another query. */
  readonly failure: Failure | null
  find: (id: string | null) => PlacedRow<Row> | null
  /** Any rows by id, loaded or not, without showing them. */
  read: (range: RowRange) => Promise<Result<Map<string, Row>>>
  /** Called by the list with the rows that are on screen. */
  show: (range: RowRange) => void
  /** The data may have changed. Resolves once rows fetched after this call are in. */
  reload: () => Promise<void>
  /** As `reload`, but nothing flashes: for rows that the user unfolded, say. */
  reloadQuietly: () => Promise<void>
  /** The query has changed (a filter, an order): answers on their way are dropped, and the list starts at the top. */
  reset: () => Promise<void>
}

/** Holds the rows around those on screen, with at most one request in flight. */
export function usePagedRows<Row>(source: RowSource<Row>): PagedRows<Row> {
  const state = shallowReactive({
    page: null as LoadedPage<Row> | null,
    failure: null as Failure | null,
    find,
    read,
    show,
    reload: () => request(true),
    reloadQuietly: () => request(false),
    reset,
  })
  let visible: RowRange = { start: 0, count: overscan }
  let query = 0
  let busy = false
  let scrolled = false
  let disposed = false
  let reloads: { flash: boolean; done: () => void }[] = []

  onScopeDispose(() => (disposed = true))

  function find(id: string | null): PlacedRow<Row> | null {
    const { page } = state
    const at = page && id !== null ? page.ids.indexOf(id) : -1
    return page && at >= 0 ? { row: page.rows[at]!, index: page.start + at } : null
  }

  async function read({ start, count }: RowRange): Promise<Result<Map<string, Row>>> {
    const { page } = state
    const isLoaded = page && page.start <= start && start + count <= page.start + page.rows.length
    const rows = isLoaded ? page.rows.slice(start - page.start, start - page.start + count) : []
    for (let done = 0; !isLoaded && done < count; done += mostRowsInPage) {
      const result = await source.fetch(
        { start: start + done, count: Math.min(mostRowsInPage, count - done) },
        null,
      )
      if (!result.ok) return result
      rows.push(...result.value.rows)
    }
    return { ok: true, value: new Map(rows.map((row) => [source.idOf(row), row])) }
  }

  function show(range: RowRange): void {
    visible = range
    scrolled = true
    void work()
  }

  function reset(): Promise<void> {
    query++
    visible = { ...visible, start: 0 }
    return request(false)
  }

  function request(flash: boolean): Promise<void> {
    return new Promise((done) => {
      reloads.push({ flash, done })
      void work()
    })
  }

  async function work(): Promise<void> {
    if (busy) return
    busy = true
    try {
      while (!disposed && (reloads.length > 0 || (scrolled && !covers(state.page, visible)))) {
        const served = reloads
        reloads = []
        scrolled = false
        await load(served.length > 0 && served.every(({ flash }) => flash))
        for (const { done } of served) done()
      }
    } finally {
      busy = false
    }
  }

  async function load(flash: boolean): Promise<void> {
    const asked = query
    const before = state.page?.query === query ? state.page : null
    const first = visible.start > 0 ? before?.rows[visible.start - before.start] : undefined
    const start = Math.max(0, visible.start - overscan)
    const result = await source.fetch(
      { start, count: Math.min(mostRowsInPage, visible.count + 2 * overscan) },
      first === undefined ? null : { row: first, index: visible.start },
    )
    if (asked !== query) return
    state.failure = result.ok ? null : result.error
    if (!result.ok) {
      state.page = before
      return
    }
    const ids = result.value.rows.map((row) => source.idOf(row))
    const known = new Map(before?.ids.map((id, at) => [id, before.rows[at]]))
    const rows = result.value.rows.map((row, at) => unlessChanged(known.get(ids[at]!), row))
    const page = { ...result.value, rows, ids, query }
    state.page = { ...page, changed: new Set(flash && before ? changedIds(before, page) : []) }
    // The list stays behind if none of its rows is left to follow.
    if (page.start !== start) scrolled = true
  }

  function changedIds(before: LoadedPage<Row>, after: Page<Row> & { ids: string[] }): string[] {
    const versions = new Map(before.ids.map((id, at) => [id, source.versionOf?.(before.rows[at]!)]))
    const knownAt = after.ids.flatMap((id, at) => (versions.has(id) ? [at] : []))
    // Beyond the ends of the old page, an unknown row may just have come into range.
    const from = before.start === 0 ? 0 : (knownAt[0] ?? Infinity)
    const to = before.start + before.rows.length >= before.total ? Infinity : (knownAt.at(-1) ?? -1)
    return after.ids.filter((id, at) =>
      versions.has(id) ? versions.get(id) !== source.versionOf?.(after.rows[at]!) : at >= from && at <= to,
    )
  }

  return state
}

function covers(page: Page<unknown> | null, { start, count }: RowRange): boolean {
  return (
    page !== null &&
    page.start <= Math.max(0, start - refillBelow) &&
    page.start + page.rows.length >= Math.min(page.total, start + count + refillBelow)
  )
}
