import { computed, watch, type ComputedRef, type Ref } from 'vue'
import { clamp } from '../../ui/clamp'
import { useListScroll, type ListScroll } from '../../ui/list/list-scroll'
import { useReadOnly } from '../../ui/read-only'
import { useElementSize } from '../../ui/element-size'
import { useBitWindow, type LiveBits } from './bit-window'
import { GridLayout } from './grid-layout'

/** Bytes are read in blocks, one more on each side than is on screen. */
const blockBytes = 2048
const mostBits = 2 ** 32

interface GridView extends LiveBits {
  layout: ComputedRef<GridLayout>
  scroll: ListScroll
  rowCount: ComputedRef<number>
  /** The offset after the last square. Where the value can grow, there are spare ones. */
  end: ComputedRef<number>
  moveTo: (offset: number) => void
  /** True if the key was one that moves the cursor. */
  handleKey: (event: KeyboardEvent) => boolean
}

/** Which bits are on screen, and how the cursor moves among them. */
export function useGridView(
  viewport: Readonly<Ref<HTMLElement | null>>,
  cell: () => number,
  cursor: Ref<number>,
): GridView {
  const readOnly = useReadOnly()
  const size = useElementSize(viewport)
  const layout = computed(() => new GridLayout(cell(), size.width))
  const scroll = useListScroll(viewport, () => rowCount.value, cell)
  const bytesIn = (rows: number): number => (rows * layout.value.columns) / 8
  const live = useBitWindow(
    () => Math.max(0, Math.floor(bytesIn(scroll.range.value.start) / blockBytes) - 1) * blockBytes,
    () => Math.min(65_536, (Math.ceil(bytesIn(scroll.range.value.count) / blockBytes) + 3) * blockBytes),
  )
  const bitCount = computed(() => (live.bits.value?.length ?? 0) * 8)
  const end = computed(() => {
    const { columns } = layout.value
    return readOnly ? bitCount.value : Math.min(mostBits, (Math.ceil(bitCount.value / columns) + 1) * columns)
  })
  const rowCount: ComputedRef<number> = computed(() => Math.ceil(end.value / layout.value.columns))

  /** A bit that was set past the end is gone to once the value has been read again. */
  let awaited: number | null = null

  function moveTo(offset: number): void {
    awaited = offset >= end.value ? offset : null
    const target = clamp(offset, 0, end.value - 1)
    cursor.value = target
    scroll.reveal(layout.value.rowOf(target))
  }

  function handleKey({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const { columns } = layout.value
    const [at, isFar] = [cursor.value, ctrlKey || metaKey]
    const page = Math.max(1, scroll.range.value.count - 2) * columns
    const target = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at < columns ? at : at - columns,
      ArrowDown: at + columns < end.value ? at + columns : at,
      PageUp: at - page,
      PageDown: at + page,
      Home: isFar ? 0 : at - (at % columns),
      End: isFar ? bitCount.value - 1 : at - (at % columns) + columns - 1,
    }[key]
    if (target !== undefined) moveTo(Math.min(target, end.value - 1))
    return target !== undefined
  }

  // Zooming keeps the cursor where it is on screen, or else the first row.
  watch(layout, (now, before) => {
    const top = before.rowOf(cursor.value) * before.cell - scroll.offset.value
    const isOnScreen = top >= 0 && top < scroll.height.value
    const first = Math.floor(scroll.offset.value / before.cell) * before.columns
    scroll.scrollTo(isOnScreen ? now.rowOf(cursor.value) * now.cell - top : now.rowOf(first) * now.cell)
  })
  watch(end, () => {
    if (awaited !== null) moveTo(Math.min(awaited, end.value - 1))
    else if (cursor.value >= end.value) cursor.value = Math.max(0, end.value - 1)
    scroll.scrollTo(scroll.offset.value)
  })

  return { ...live, layout, scroll, rowCount, end, moveTo, handleKey }
}
