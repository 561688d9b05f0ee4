import { computed, onMounted, onScopeDispose, ref, watch, type ComputedRef, type Ref } from 'vue'
import type { RowRange } from '../../../src-main/api/common'
import { clamp } from '../clamp'

export const rowHeight = 26

export interface ListScroll {
  /** Pixels from the top of the first row. No element is ever this tall, so it has no limit. */
  offset: Ref<number>
  height: Ref<number>
  range: ComputedRef<RowRange>
  scrollTo: (offset: number) => void
  /** Scrolls as little as shows the whole row. */
  reveal: (index: number) => void
  onWheel: (event: WheelEvent) => void
}

export function useListScroll(
  viewport: Readonly<Ref<HTMLElement | null>>,
  total: () => number,
  heightOfRow = (): number => rowHeight,
): ListScroll {
  const offset = ref(0)
  const height = ref(0)
  const range = computed<RowRange>((last) => {
    const start = Math.floor(offset.value / heightOfRow())
    const count = Math.ceil(height.value / heightOfRow()) + 1
    return last?.start === start && last.count === count ? last : { start, count }
  })

  function scrollTo(to: number): void {
    offset.value = clamp(to, 0, total() * heightOfRow() - height.value)
  }

  function reveal(index: number): void {
    scrollTo(
      Math.min(index * heightOfRow(), Math.max(offset.value, (index + 1) * heightOfRow() - height.value)),
    )
  }

  function onWheel(event: WheelEvent): void {
    // Zooming and sideways scrolling are left to the browser.
    if (event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return
    event.preventDefault()
    const unit = [1, heightOfRow(), height.value][event.deltaMode] ?? 1
    scrollTo(offset.value + event.deltaY * unit)
  }

  const observer = new ResizeObserver(([entry]) => (height.value = entry!.contentRect.height))
  onMounted(() => observer.observe(viewport.value!))
  onScopeDispose(() => observer.disconnect())
  watch(height, () => scrollTo(offset.value))

  return { offset, height, range, scrollTo, reveal, onWheel }
}
