import { inject, watch, type InjectionKey, type Ref } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { Place } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { confirmDanger, type Question } from '../../ui/confirm'
import { usePagedRows, type PagedRows, type RowSource } from '../../ui/list/paged-rows'

export interface FormField {
  label: string
  initial?: string
  placeholder?: string
  multiline?: boolean
  /** Makes it a choice between these. */
  options?: string[]
}

export interface Form {
  title: string
  /** A field, member or ID to show as data. */
  subject?: string
  fields: FormField[]
  /** The verb on the button. */
  action: string
  /** Gets the fields' texts in order. A failure keeps the form open. */
  submit(...texts: string[]): Promise<Result<unknown>>
}

export interface OpenedValue {
  title: string
  /** The field or ID that the value belongs to. */
  subject?: string
  place: Place
}

/** What every part of an editor shares. An editor lives for one key. */
export interface Editor {
  key: KeyRef
  /** Changes when the key may have. */
  revision: Readonly<Ref<number>>
  /** Reloads after the user's own write, also while live updates are paused. */
  refresh: () => void
  showForm: (form: Form) => void
  /** Shows a value in a dialog, whatever its length. */
  openValue: (value: OpenedValue) => void
  /** Asks, then writes, and tells the user if that failed. */
  destroy: (question: Question, write: () => Promise<Result<unknown>>) => Promise<void>
}

export const editorInjection: InjectionKey<Editor> = Symbol('editor')

export function useEditor(): Editor {
  return inject(editorInjection)!
}

/** Rows that load at once, and again whenever the key changes. */
export function useEditorRows<Row>(source: RowSource<Row>): PagedRows<Row> {
  const rows = usePagedRows(source)
  watch(useEditor().revision, rows.reload, { immediate: true })
  return rows
}

/** For a failure that the user needs no word of. */
export const cancelled: Result<never> = { ok: false, error: { code: 'cancelled', message: '' } }

/** For typed text that a form can refuse by itself. */
export function invalid(message: string): Result<never> {
  return { ok: false, error: { code: 'invalid', message } }
}

/** If `name` turns out to be taken, asks before writing over it. */
export async function askingToOverwrite(
  name: string,
  write: (overwrite: boolean) => Promise<Result<unknown>>,
): Promise<Result<unknown>> {
  const result = await write(false)
  if (result.ok || result.error.code !== 'exists') return result
  const question = {
    title: t('Replace it?'),
    subject: name,
    message: result.error.message,
    action: t('Replace'),
  }
  return (await confirmDanger({ ...question, effect: 'write' })) ? write(true) : cancelled
}
