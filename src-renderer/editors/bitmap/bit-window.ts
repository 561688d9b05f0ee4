import { useMessage } from 'naive-ui'
import { computed, shallowRef, watch, type Ref } from 'vue'
import type { BitWindow } from '../../../src-main/api/editors/bits'
import type { Failure } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { useReadOnly } from '../../ui/read-only'
import { useEditor } from '../shared/editor'
import { useReading } from '../shared/reading'
import { bitAt, withBitFlipped } from './bits'

export interface LiveBits {
  bits: Readonly<Ref<BitWindow | undefined>>
  failure: Readonly<Ref<Failure | null>>
  flip: (offset: number) => Promise<void>
}

/** Keeps the bytes from `start` on current. A flip shows at once, so that quick clicks each see the last. */
export function useBitWindow(start: () => number, count: () => number): LiveBits {
  const editor = useEditor()
  const readOnly = useReadOnly()
  const message = useMessage()
  const bits = shallowRef<BitWindow>()
  let flips = 0
  let unanswered = 0

  const reading = useReading(
    async () => {
      const flipsBefore = unanswered > 0 ? NaN : flips
      const result = await call('bitmap.read', { ...editor.key, start: start(), count: count() })
      return result.ok ? { ok: true, value: { window: result.value, flipsBefore } } : result
    },
    start,
    count,
  )
  watch(
    () => reading.value,
    (read) => {
      // An answer that a flip overtook is followed by another.
      if (read?.flipsBefore === flips) bits.value = read.window
    },
  )

  async function flip(offset: number): Promise<void> {
    const seen = bits.value && bitAt(bits.value, offset)
    if (readOnly || !bits.value || seen === undefined) return
    bits.value = withBitFlipped(bits.value, offset)
    flips++
    unanswered++
    const result = await call('bitmap.flip', { ...editor.key, offset, to: !seen })
    unanswered--
    if (!result.ok) {
      message.warning(result.error.message)
      if (bitAt(bits.value, offset) === !seen) bits.value = withBitFlipped(bits.value, offset)
    }
    editor.refresh()
  }

  return { bits, failure: computed(() => reading.failure), flip }
}
