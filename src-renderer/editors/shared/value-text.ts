import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { Output } from '../../../src-main/api'
import type { Part, Place } from '../../../src-main/api/editors/value'
import type { Failure, Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { bytesToLines, sameBytes, textToBytes } from '../../ui/bytes'
import { askingToOverwrite, useEditor, type Editor } from './editor'
import { useSubmission } from './submission'

type NumberedPart = Output<'value.read'>

/** Text that was typed over `part` and not saved. */
export interface TypedText {
  part: NumberedPart
  text: string
}

export interface ValueText {
  /** What `text` started from. Null until the first answer. */
  readonly part: NumberedPart | null
  text: string
  readonly dirty: boolean
  readonly saving: boolean
  /** The part as it is now, if it has changed under the typed text. */
  readonly rival: NumberedPart | null
  readonly failure: Failure | null
  showPart: (number: number) => void
  /** True if the text was written. */
  save: (over?: Part | null) => Promise<boolean>
  revert: () => void
}

export function writeText(editor: Editor, place: Place, seen: Part, text: string): Promise<Result<unknown>> {
  const bytes = textToBytes(text)
  return askingToOverwrite(text.slice(0, 256), (overwrite) =>
    call('value.write', { ...editor.key, place, seen, bytes, overwrite }),
  )
}

/** One part of a value as text. It follows the store until something is typed, and then keeps what was. */
export function useValueText(place: Place, draft?: TypedText): ValueText {
  const editor = useEditor()
  const submission = useSubmission()
  const part = shallowRef(draft?.part ?? null)
  const latest = shallowRef(part.value)
  const readFailure = shallowRef<Failure | null>(null)
  const number = ref(draft?.part.number ?? 0)
  const text = ref(draft?.text ?? '')
  const original = ref(draft ? bytesToLines(draft.part.bytes) : '')
  const dirty = computed(() => text.value !== original.value)
  let requests = 0

  async function load(): Promise<void> {
    const request = ++requests
    const result = await call('value.read', { ...editor.key, place, number: number.value })
    if (request !== requests) return
    readFailure.value = result.ok ? null : result.error
    if (!result.ok) return
    latest.value = result.value
    if (!dirty.value) revert()
  }

  function revert(): void {
    part.value = latest.value
    text.value = original.value = part.value ? bytesToLines(part.value.bytes) : ''
    submission.failure.value = null
  }

  function save(over: Part | null = part.value): Promise<boolean> {
    const typed = text.value
    return submission.submit(async () => {
      const result = await writeText(editor, place, over!, typed)
      if (!result.ok) return result
      // Anything typed from here on is an edit of what was just written.
      const bytes = textToBytes(typed)
      const length = over!.length - over!.bytes.length + bytes.length
      part.value = latest.value = { ...part.value!, bytes, length }
      original.value = typed
      return result
    })
  }

  watch([editor.revision, number], load, { immediate: true })

  return reactive({
    part,
    text,
    dirty,
    saving: submission.saving,
    rival: computed(() => {
      const [seen, now] = [part.value, latest.value]
      return dirty.value && seen && now?.offset === seen.offset && !isSamePart(seen, now) ? now : null
    }),
    failure: computed(() => submission.failure.value ?? readFailure.value),
    showPart: (shown: number) => void (number.value = shown),
    save,
    revert,
  })
}

function isSamePart(a: Part, b: Part): boolean {
  return a.length === b.length && sameBytes(a.bytes, b.bytes)
}
