import { Copy } from '@lucide/vue'
import { t } from '../../../language'
import type { Excerpt } from '../../../src-main/api/common'
import type { Place } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { bytesToLines } from '../../ui/bytes'
import { useCellCopy } from '../../ui/grid/cell-copy'
import type { Question } from '../../ui/confirm'
import type { Column, RowAction } from '../../ui/grid'
import { deleteAction } from './cells'
import { invalid, type Editor } from './editor'

interface Deletion<Row> {
  label: string
  describe: (rows: Row[]) => Omit<Question, 'action'>
  remove: (rows: Row[]) => Promise<Result<unknown>>
}

/** Deletes one row, or all that are selected. */
export function deleteRowsAction<Row>(
  editor: Editor,
  { label, describe, remove }: Deletion<Row>,
): RowAction<Row> {
  async function run(rows: Row[]): Promise<boolean> {
    let agreed = false
    await editor.destroy({ ...describe(rows), action: t('Delete') }, () => {
      agreed = true
      return remove(rows)
    })
    return agreed
  }
  return { ...deleteAction<Row>(label, (row) => run([row])), many: { label: t('Delete selected'), run } }
}

/** What is left of a key of `length` rows once `count` have gone. */
export function describeRest(count: number, length: number): string {
  return count >= length
    ? t('Nothing else is left, so the key will be deleted too.')
    : t('The rest of the key stays.')
}

export function useCopyAction<Row>(label: string, column: Column<Row>): RowAction<Row> {
  const copy = useCellCopy()
  return { label, icon: Copy, onlyShows: true, run: (row, index) => copy(column, row, index) }
}

/** All of the value at `place`, of which a cell shows `shown`. */
export async function wholeText(editor: Editor, place: Place, shown: Excerpt): Promise<Result<string>> {
  if (shown.head.length === shown.length) return { ok: true, value: bytesToLines(shown.head) }
  const read = await call('value.read', { ...editor.key, place, number: 0 })
  if (!read.ok) return read
  if (read.value.parts > 1)
    return invalid(t('This value is too long to copy from its cell. Open it instead.'))
  return { ok: true, value: bytesToLines(read.value.bytes) }
}
