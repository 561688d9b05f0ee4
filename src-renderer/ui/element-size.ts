import { onScopeDispose, reactive, watch, type Ref } from 'vue'

/** Both are 0 until the element has been laid out. They outlast its being hidden. */
export function useElementSize(element: Readonly<Ref<HTMLElement | null>>): {
  width: number
  height: number
} {
  const size = reactive({ width: 0, height: 0 })
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = entry!.contentRect
    if (width > 0) Object.assign(size, { width, height })
  })
  watch(element, (now) => (now ? observer.observe(now) : observer.disconnect()))
  onScopeDispose(() => observer.disconnect())
  return size
}
