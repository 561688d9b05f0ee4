import { useMessage } from 'naive-ui'
import { useCopy } from '../clipboard'
import type { Column } from '.'

export function useCellCopy(): <Row>(column: Column<Row>, row: Row, index: number) => Promise<void> {
  const message = useMessage()
  const copy = useCopy()
  return async (column, row, index) => {
    const whole = await (column.copy?.(row) ?? column.text(row, index))
    if (typeof whole !== 'string' && !whole.ok) return void message.warning(whole.error.message)
    await copy(typeof whole === 'string' ? whole : whole.value)
  }
}
