import { computed, watch, type ComputedRef, type Ref } from 'vue'
import { clamp } from '../clamp'
import { rowHeight, type ListScroll } from './list-scroll'
import type { PagedRows, PlacedRow } from './paged-rows'

/** Letters typed closer together than this make one word. */
const typeAheadPause = 700

interface ListCursorOptions<Row> {
  rows: () => PagedRows<Row>
  scroll: ListScroll
  selected: Ref<string | null>
  onSelect(placed: PlacedRow<Row>): void
  /** The index of the first row from `from` on, wrapping round, whose label starts with `prefix`. */
  search(prefix: string, from: number): Promise<number | null> | number | null
}

interface ListCursor<Row> {
  /** The selected row, while it is loaded. */
  current: ComputedRef<PlacedRow<Row> | null>
  /** Scrolls to a row and selects it, as soon as it is loaded. */
  moveTo: (index: number) => void
  /** True if the key was one that moves the selection. */
  handleKey: (event: KeyboardEvent) => boolean
}

export function useListCursor<Row>(options: ListCursorOptions<Row>): ListCursor<Row> {
  const { rows, scroll, selected } = options
  const current = computed(() => rows().find(selected.value))
  /** Where the selection was last seen, or is headed. */
  let position = -1
  let awaitingRow = false
  let typed = { text: '', at: 0 }

  function moveTo(index: number): void {
    position = clamp(index, 0, (rows().page?.total ?? 0) - 1)
    awaitingRow = true
    scroll.reveal(position)
    settle()
  }

  function settle(): void {
    const { page } = rows()
    const id = page?.ids[position - page.start]
    if (id === undefined) return
    awaitingRow = false
    selected.value = id
    options.onSelect(rows().find(id)!)
  }

  watch([() => rows().page, current], ([page], [before]) => {
    if (page?.query !== before?.query) {
      position = -1
      awaitingRow = false
    }
    if (awaitingRow) settle()
    else if (current.value) position = current.value.index
  })

  function targetOf(key: string): number | undefined {
    const screenful = Math.max(1, Math.floor(scroll.height.value / rowHeight) - 1)
    const steps: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: screenful,
      PageUp: -screenful,
      Home: -Infinity,
      End: Infinity,
    }
    const step = steps[key]
    if (step === undefined) return undefined
    if (position < 0 && Math.abs(step) === 1) return scroll.range.value.start
    // The row after one that was deleted has taken its number.
    const { page } = rows()
    const deleted = !awaitingRow && !current.value && page?.ids[position - page.start] !== undefined
    return position + (deleted && step === 1 ? 0 : step)
  }

  async function typeAhead(text: string): Promise<void> {
    // A first letter moves on to the next match; a longer word may still mean the current row.
    const index = await options.search(text, Math.max(0, text.length === 1 ? position + 1 : position))
    if (index !== null && typed.text === text) moveTo(index)
  }

  function handleKey(event: KeyboardEvent): boolean {
    const target = event.altKey ? undefined : targetOf(event.key)
    if (target !== undefined) {
      typed.text = ''
      moveTo(target)
      return true
    }
    if (event.key.length !== 1 || event.ctrlKey || event.metaKey) return false
    const text = (event.timeStamp - typed.at < typeAheadPause ? typed.text : '') + event.key
    if (text === ' ') return false
    typed = { text, at: event.timeStamp }
    void typeAhead(text)
    return true
  }

  return { current, moveTo, handleKey }
}
