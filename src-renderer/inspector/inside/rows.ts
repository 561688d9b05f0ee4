import { watch } from 'vue'
import { useOpenKey } from '../../keys/open-key'
import { usePagedRows, type PagedRows, type RowSource } from '../../ui/list/paged-rows'

/** Rows that follow the open key. */
export function useKeyRows<Row>(source: RowSource<Row>): PagedRows<Row> {
  const open = useOpenKey()
  const rows = usePagedRows(source)
  watch(() => open.revision, rows.reload, { immediate: true })
  return rows
}
