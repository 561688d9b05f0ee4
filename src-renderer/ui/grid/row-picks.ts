import { shallowRef, watch, type ShallowRef } from 'vue'
import { t } from '../../../language'
import type { PagedRows, PlacedRow } from '../list/paged-rows'

const mostPicks = 5000

interface RowPicks<Row> {
  /** By id, each as it was when it was picked. Empty while only the row with the cursor is selected. */
  picked: Readonly<ShallowRef<ReadonlyMap<string, Row>>>
  /** Notes the modifiers of the click or key that is about to move the cursor. */
  noteGesture: (event?: MouseEvent | KeyboardEvent) => void
  onSelect: (id: string, placed: PlacedRow<Row>) => void
  pickAll: () => Promise<void>
  clear: () => void
}

/** Several rows of a grid: Shift extends the selection, and Ctrl or Cmd with a click adds or drops one row. */
export function useRowPicks<Row>(rows: () => PagedRows<Row>, warn: (text: string) => void): RowPicks<Row> {
  const picked = shallowRef<ReadonlyMap<string, Row>>(new Map())
  let gesture: 'move' | 'extend' | 'toggle' = 'move'
  let anchor: (PlacedRow<Row> & { id: string }) | null = null
  let attempt = 0

  function pick(next: ReadonlyMap<string, Row>): void {
    attempt++
    if (next.size > mostPicks) warnOfLimit()
    else picked.value = next
  }

  function warnOfLimit(): void {
    warn(t('A selection can be {most} rows at most.', { most: mostPicks.toLocaleString('en-US') }))
  }

  async function pickBetween(one: number, other: number): Promise<void> {
    const count = Math.abs(one - other) + 1
    if (count > mostPicks) return warnOfLimit()
    const mine = ++attempt
    const read = await rows().read({ start: Math.min(one, other), count })
    if (mine !== attempt) return
    if (read.ok) pick(read.value)
    else warn(read.error.message)
  }

  function toggle(id: string, row: Row): void {
    const next = new Map(picked.value)
    const only = next.size === 0 && anchor && rows().find(anchor.id)
    if (only) next.set(anchor!.id, only.row)
    if (!next.delete(id)) next.set(id, row)
    pick(next)
  }

  function onSelect(id: string, { row, index }: PlacedRow<Row>): void {
    if (gesture === 'extend' && anchor)
      return void pickBetween(rows().find(anchor.id)?.index ?? anchor.index, index)
    if (gesture === 'toggle') toggle(id, row)
    else clear()
    anchor = { id, row, index }
  }

  function noteGesture(event?: MouseEvent | KeyboardEvent): void {
    const toggles = event instanceof MouseEvent && (event.ctrlKey || event.metaKey)
    // A capital letter is type-ahead.
    const types = event instanceof KeyboardEvent && event.key.length === 1
    gesture = event?.shiftKey && !types ? 'extend' : toggles ? 'toggle' : 'move'
  }

  function clear(): void {
    pick(new Map())
  }

  // Rows that a filter hides are never part of a selection.
  watch(
    () => rows().page?.query,
    () => {
      anchor = null
      clear()
    },
  )

  return {
    picked,
    noteGesture,
    onSelect,
    clear,
    pickAll: () => pickBetween(0, (rows().page?.total ?? 1) - 1),
  }
}
