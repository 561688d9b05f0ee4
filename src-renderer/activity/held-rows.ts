import { watch } from 'vue'
import { usePagedRows, type PagedRows } from '../ui/list/paged-rows'

/** For a short list that the window holds whole. */
export function useHeldRows<Row>(held: () => Row[], idOf: (row: Row) => string): PagedRows<Row> {
  const rows = usePagedRows<Row>({
    fetch({ start, count }, anchor) {
      const all = held()
      const anchorAt = anchor ? all.findIndex((row) => idOf(row) === idOf(anchor.row)) : -1
      const from = Math.max(0, anchor && anchorAt >= 0 ? start + anchorAt - anchor.index : start)
      const page = { total: all.length, start: from, rows: all.slice(from, from + count) }
      return Promise.resolve({ ok: true, value: page })
    },
    idOf,
  })
  watch(held, rows.reloadQuietly, { immediate: true })
  return rows
}
