import { Maximize2, Trash2 } from '@lucide/vue'
import { t } from '../../../language'
import type { Excerpt } from '../../../src-main/api/common'
import type { Item, Part } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { bytesToLines, bytesToText, textToBytes } from '../../ui/bytes'
import type { Draft, RowAction } from '../../ui/grid'
import { useReadOnly } from '../../ui/read-only'
import { cancelled, type Editor, type OpenedValue } from './editor'
import { writeBytes } from './value-text'

/** What a cell's text area lays out without a pause, even when every byte needs an escape. */
const longestInCell = 64 << 10

export function useEditHint(): string {
  return useReadOnly() ? t('Double-click or press Enter to open') : t('Double-click or press Enter to edit')
}

/** No text of bytes holds a NUL, so a digest is never taken for a short item. */
export function identityOf({ head, digest }: Item): string {
  return digest === undefined ? bytesToText(head) : `\0${digest}`
}

/** Edits the bytes of which a cell shows `shown`. Those too long for a cell open in a dialog instead. */
export function editBytes(
  editor: Editor,
  value: OpenedValue,
  shown: Excerpt,
): Draft | Promise<Result<Draft>> {
  const { place } = value
  const draftOf = (seen: Part): Draft => ({
    text: bytesToLines(seen.bytes),
    save: (text) => writeBytes(editor, place, seen, textToBytes(text)),
  })
  if (shown.head.length === shown.length)
    return draftOf({ bytes: shown.head, offset: 0, length: shown.length })
  if (shown.length > longestInCell) {
    editor.openValue(value)
    return Promise.resolve(cancelled)
  }
  return call('value.read', { ...editor.key, place, number: 0 }).then((read) =>
    read.ok ? { ok: true, value: draftOf(read.value) } : read,
  )
}

export function openAction<Row>(editor: Editor, valueOf: (row: Row) => OpenedValue): RowAction<Row> {
  return {
    label: t('Open value'),
    icon: Maximize2,
    onlyShows: true,
    run: (row) => editor.openValue(valueOf(row)),
  }
}

export function deleteAction<Row>(label: string, run: (row: Row) => unknown): RowAction<Row> {
  return { label, icon: Trash2, danger: true, onDeleteKey: true, run }
}
