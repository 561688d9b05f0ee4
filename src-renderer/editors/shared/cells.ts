import { Maximize2, Trash2 } from '@lucide/vue'
import type { Excerpt } from '../../../src-main/api/common'
import type { Item, Part } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { bytesToLines, bytesToText } from '../../ui/bytes'
import type { Draft, RowAction } from '../../ui/grid'
import { useReadOnly } from '../../ui/read-only'
import { cancelled, type Editor, type OpenedValue } from './editor'
import { writeText } from './value-text'

export function useEditHint(): string {
  return `Double-click or press Enter to ${useReadOnly() ? 'open' : 'edit'}`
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
    save: (text) => writeText(editor, place, seen, text),
  })
  if (shown.head.length === shown.length)
    return draftOf({ bytes: shown.head, offset: 0, length: shown.length })
  return call('value.read', { ...editor.key, place, number: 0 }).then((read) => {
    if (!read.ok) return read
    if (read.value.parts === 1) return { ok: true, value: draftOf(read.value) }
    editor.openValue(value)
    return cancelled
  })
}

export function openAction<Row>(editor: Editor, valueOf: (row: Row) => OpenedValue): RowAction<Row> {
  return {
    label: 'Open value',
    icon: Maximize2,
    onlyShows: true,
    run: (row) => editor.openValue(valueOf(row)),
  }
}

export function deleteAction<Row>(label: string, run: (row: Row) => unknown): RowAction<Row> {
  return { label, icon: Trash2, danger: true, onDeleteKey: true, run }
}

/** What deleting one `noun` of `length` comes to. */
export function describeDeletion(noun: string, length: number): string {
  return length === 1
    ? `This is the only ${noun}, so the key will be deleted with it.`
    : `This 1 ${noun} will be deleted. The rest of the key stays.`
}
