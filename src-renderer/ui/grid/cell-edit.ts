import { computed, shallowReactive, shallowRef, type ComputedRef, type ShallowRef } from 'vue'
import type { Failure, Result } from '../../../src-main/api/method'
import { draftAt, keepDraft } from '../drafts'
import type { Column, Draft } from '.'
import type { PagedRows, PlacedRow } from '../list/paged-rows'

interface OpenEdit<Row> {
  readonly rowId: string
  readonly column: Column<Row>
  readonly draft: Draft
  text: string
  saving: boolean
}

export interface CellEdit<Row> {
  open: Readonly<ShallowRef<OpenEdit<Row> | null>>
  /** Why the edit could not be opened or saved. */
  failure: Readonly<ShallowRef<Failure | null>>
  /** After a conflict, the edited row as it is now, if it is still there. */
  rival: ComputedRef<PlacedRow<Row> | null>
  /** Does nothing while another edit holds typed text. */
  begin: (rowId: string, column: Column<Row>) => Promise<void>
  save: () => Promise<void>
  /** Saves the typed text over `rival`. */
  overwrite: () => Promise<void>
  close: () => void
  /** Closes an edit in which nothing was typed. */
  leave: () => void
}

/**
 * A grid's one open edit. It belongs to a row's identity, so reloads neither move nor end it. It also outlasts
 * its grid, and comes back in the next one of this name for the same key.
 */
export function useCellEdit<Row>(name: string, rows: () => PagedRows<Row>): CellEdit<Row> {
  const open = shallowRef((draftAt(name) as OpenEdit<Row> | undefined) ?? null)
  const noteSaved = keepDraft(name, () =>
    open.value && open.value.text !== open.value.draft.text ? open.value : undefined,
  )
  const failure = shallowRef<Failure | null>(null)
  const rival = computed(() =>
    open.value && failure.value?.code === 'conflict' ? rows().find(open.value.rowId) : null,
  )
  let attempt = 0

  async function begin(rowId: string, column: Column<Row>): Promise<void> {
    leave()
    const placed = rows().find(rowId)
    if (open.value || !placed || !column.edit) return
    const mine = ++attempt
    const draft = await draftFor(column, placed)
    if (mine !== attempt) return
    failure.value = draft.ok || draft.error.code === 'cancelled' ? null : draft.error
    if (!draft.ok) return
    open.value = shallowReactive({ rowId, column, draft: draft.value, text: draft.value.text, saving: false })
  }

  async function save(): Promise<void> {
    leave()
    await write((edit) => edit.draft.save(edit.text))
  }

  async function overwrite(): Promise<void> {
    const placed = rival.value
    if (!placed) return
    await write(async (edit) => {
      const draft = await draftFor(edit.column, placed)
      return draft.ok ? draft.value.save(edit.text) : draft
    })
  }

  async function write(send: (edit: OpenEdit<Row>) => Promise<Result<unknown>>): Promise<void> {
    const edit = open.value
    if (!edit || edit.saving) return
    edit.saving = true
    const result = await send(edit)
    if (result.ok) noteSaved(edit.text)
    // The rows may be long in coming from a server that is away.
    else if (['unconfirmed', 'unavailable'].includes(result.error.code)) failure.value = result.error
    // Also after a conflict, and while live updates are paused: the user must see what is there now.
    await rows().reload()
    edit.saving = false
    if (open.value !== edit) return
    if (result.ok) close()
    else failure.value = result.error.code === 'cancelled' ? null : result.error
  }

  function close(): void {
    attempt++
    open.value = null
    failure.value = null
  }

  function leave(): void {
    if (open.value && open.value.text === open.value.draft.text) close()
  }

  return { open, failure, rival, begin, save, overwrite, close, leave }
}

async function draftFor<Row>(column: Column<Row>, { row, index }: PlacedRow<Row>): Promise<Result<Draft>> {
  const draft = column.edit!(row, index)
  return draft instanceof Promise ? draft : { ok: true, value: draft }
}
