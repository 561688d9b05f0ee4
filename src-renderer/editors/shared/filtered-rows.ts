import { onScopeDispose, shallowRef, watch, type ShallowRef, type WatchSource } from 'vue'
import { t } from '../../../language'
import type { RowRange } from '../../../src-main/api/common'
import type { FilteredPage } from '../../../src-main/api/editors/collections'
import type { Result } from '../../../src-main/api/method'
import { useLiveRefresh } from '../../shell/workspace'
import { formatCount } from '../../ui/format'
import type { PagedRows, PlacedRow, RowSource } from '../../ui/list/paged-rows'
import { useEditorRows } from './editor'

interface FilteredSource<Row> extends RowSource<Row> {
  fetch(range: RowRange, anchor: PlacedRow<Row> | null): Promise<Result<FilteredPage<Row>>>
}

/** Rows whose search goes on over several calls, and starts over when `query` changes. */
export function useFilteredRows<Row>(
  query: WatchSource,
  source: FilteredSource<Row>,
): { rows: PagedRows<Row>; last: Readonly<ShallowRef<FilteredPage<Row> | undefined>> } {
  const last = shallowRef<FilteredPage<Row>>()
  const refreshLive = useLiveRefresh(() => rows.reload())
  let timer: ReturnType<typeof setTimeout> | undefined

  const rows = useEditorRows<Row>({
    ...source,
    async fetch(range, anchor) {
      const result = await source.fetch(range, anchor)
      if (result.ok) last.value = result.value
      return result
    },
  })

  watch(query, rows.reset)
  watch(last, (page) => {
    clearTimeout(timer)
    if (!page || page.askAgainIn === null) return
    timer = setTimeout(page.searching ? rows.reloadQuietly : refreshLive, page.askAgainIn)
  })
  onScopeDispose(() => clearTimeout(timer))
  return { rows, last }
}

/** `all` is the whole collection's count, such as "12 fields". */
export function describeMatches(
  { total, searching }: { total: number; searching?: boolean },
  all: string,
): string {
  const values = { matches: formatCount(total), all }
  return searching ? t('{matches} of {all}, searching…', values) : t('{matches} of {all}', values)
}
