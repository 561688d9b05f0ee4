import { useMessage } from 'naive-ui'
import { shallowRef, type ShallowRef } from 'vue'
import type { Result } from '../../src-main/api/method'

/** The row that a dialog shows in full. */
export function useOpenedRow<Row>(fetchRow: (id: number) => Promise<Result<Row>>): {
  opened: ShallowRef<Row | undefined>
  open: (row: { id: number }) => Promise<void>
} {
  const message = useMessage()
  const opened = shallowRef<Row>()
  async function open({ id }: { id: number }): Promise<void> {
    const result = await fetchRow(id)
    if (result.ok) opened.value = result.value
    else message.warning(result.error.message)
  }
  return { opened, open }
}
