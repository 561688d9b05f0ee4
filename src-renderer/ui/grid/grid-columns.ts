import { computed, reactive, ref, type ComputedRef } from 'vue'
import { clamp } from '../clamp'
import { formatCount } from '../format'
import type { Column } from '.'

const actionWidth = 22
const scrollBarWidth = 14

/** Of a column of row numbers that go up to `largest`. */
export function widthForCount(largest: number): number {
  return Math.max(56, 22 + 7.5 * formatCount(largest).length)
}

interface GridColumns<Row> {
  /** For `grid-template-columns`. */
  template: ComputedRef<string>
  minWidth: ComputedRef<number>
  /** The column of the current cell. */
  active: ComputedRef<Column<Row> | undefined>
  /** What Enter edits. */
  edited: ComputedRef<Column<Row> | undefined>
  choose: (id: string) => void
  step: (by: number) => void
  /** A null width gives the column its own width back. */
  resize: (id: string, width: number | null) => void
}

/** How wide a grid's columns are, and which of them the cursor is in. */
export function useGridColumns<Row>(
  columns: () => Column<Row>[],
  actionCount: () => number,
): GridColumns<Row> {
  const draggedWidths = reactive<Record<string, number | null>>({})
  const tracks = computed((): { width: number; grow?: number }[] => [
    ...columns().map(({ id, width, grow }) => {
      const dragged = draggedWidths[id]
      return dragged ? { width: dragged } : { width, grow }
    }),
    { width: actionCount() * actionWidth + scrollBarWidth },
  ])

  const chosenId = ref<string>()
  const primary = computed(
    () => columns().find((column) => column.primary) ?? columns().find((column) => column.edit !== undefined),
  )
  const active = computed(() => columns().find(({ id }) => id === chosenId.value) ?? primary.value)

  function step(by: number): void {
    const at = columns().findIndex((column) => column === active.value)
    chosenId.value = columns()[clamp(at + by, 0, columns().length - 1)]?.id
  }

  return {
    template: computed(() =>
      tracks.value
        .map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`))
        .join(' '),
    ),
    minWidth: computed(() => tracks.value.reduce((sum, { width }) => sum + width, 0)),
    active,
    edited: computed(() => (active.value?.edit ? active.value : primary.value)),
    choose: (id) => void (chosenId.value = id),
    step,
    resize: (id, width) => void (draggedWidths[id] = width),
  }
}
