import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { Part, Place } from '../../../src-main/api/editors/value'
import type { Failure, Result } from '../../../src-main/api/method'
import type { Reading } from '../../../src-main/api/values'
import { call } from '../../api/client'
import { excerptToText, sameBytes } from '../../ui/bytes'
import { draftAt, keepDraft } from '../../ui/drafts'
import { decode, encode, type ValueFailure } from '../../values/coding'
import type { NumberedPart, ShownValue, UnsavedValue } from '../../values/shown-value'
import { askingToOverwrite, useEditor, type Editor } from './editor'
import { useSubmission } from './submission'

export interface ValueText {
  /** What `text` started from. Null until the first answer. */
  readonly shown: ShownValue | null
  text: string
  readonly dirty: boolean
  /** The part as it is now, if it has changed under the typed text. */
  readonly rival: NumberedPart | null
  readonly failure: ValueFailure | null
  /** Whether the user has overridden the detection. */
  readonly isChosen: boolean
  /** An unsaved edit comes along. What is left unsaid is detected. */
  choose: (wanted: Partial<Reading>) => Promise<void>
  showPart: (number: number) => void
  /** True if the text was written. */
  save: (over?: Part) => Promise<boolean>
  revert: () => void
}

export function writeBytes(
  editor: Editor,
  place: Place,
  seen: Part,
  bytes: Uint8Array,
): Promise<Result<unknown>> {
  return askingToOverwrite(excerptOf(bytes), (overwrite) =>
    call('value.write', { ...editor.key, place, seen, bytes, overwrite }),
  )
}

export function excerptOf(bytes: Uint8Array): string {
  return excerptToText({ head: bytes.subarray(0, 256), length: bytes.length })
}

/** A value or one part of it, as text. It follows the store until something is typed, and then keeps that. */
export function useValueText(place: Place): ValueText {
  const editor = useEditor()
  const submission = useSubmission()
  const draftName = JSON.stringify(place)
  const draft = draftAt(draftName) as UnsavedValue | undefined

  const shown = shallowRef(draft?.shown ?? null)
  const text = ref(draft?.text ?? '')
  const chosen = shallowRef(draft?.chosen ?? {})
  const number = ref(draft?.shown.part.number ?? 0)
  const latest = shallowRef(draft?.shown.part)
  const readFailure = shallowRef<Failure | null>(null)
  const dirty = computed(
    () =>
      !!shown.value &&
      (text.value !== shown.value.decoded.text || shown.value.bytes !== shown.value.part.bytes),
  )
  const noteSaved = keepDraft(draftName, (): UnsavedValue | undefined =>
    dirty.value ? { shown: shown.value!, text: text.value, chosen: chosen.value } : undefined,
  )
  /** The last decoding of stored bytes, which a reload of the same bytes need not repeat. */
  let pristine: ShownValue | undefined
  let isLoading = false
  let requests = 0

  function show(value: ShownValue): void {
    shown.value = value
    text.value = value.decoded.text
    if (value.bytes === value.part.bytes) pristine = value
  }

  function shouldFollow(part: Part): boolean {
    return !dirty.value && !(pristine === shown.value && isSamePart(pristine.part, part))
  }

  async function loadOnce(): Promise<Result<unknown>> {
    const read = await call('value.read', { ...editor.key, place, number: number.value })
    if (!read.ok) return read
    const part = (latest.value = read.value)
    if (!shouldFollow(part)) return read
    const wanted = chosen.value
    let decoded = await decode(part, part.bytes, wanted)
    // An app may have written something of another format.
    if (!decoded.ok && wanted.layers) decoded = await decode(part, part.bytes, {})
    if (wanted !== chosen.value) void load()
    else if (decoded.ok && !dirty.value) show(decoded.value)
    return decoded
  }

  /** One at a time, so that a value that changes faster than it is decoded builds no queue. */
  async function load(): Promise<void> {
    const request = ++requests
    if (isLoading) return
    isLoading = true
    const result = await loadOnce()
    readFailure.value = result.ok ? null : result.error
    isLoading = false
    if (request !== requests) void load()
  }

  async function choose(wanted: Partial<Reading>): Promise<void> {
    const [from, typed] = [shown.value!, text.value]
    const edited = await encode(from, typed)
    const { part } = from
    const decoded = edited.ok
      ? await decode(part, sameBytes(edited.value, part.bytes) ? part.bytes : edited.value, wanted)
      : edited
    submission.failure.value = decoded.ok ? null : decoded.error
    // What was typed or saved while waiting is not in the answer.
    const isOvertaken =
      from === shown.value ? text.value !== typed : dirty.value || typed !== from.decoded.text
    if (!decoded.ok || isOvertaken || submission.saving.value) return
    chosen.value = wanted
    show(decoded.value)
    void load()
  }

  function revert(): void {
    submission.failure.value = null
    const { part, bytes, decoded } = shown.value!
    text.value = decoded.text
    // An edit that came from another format is in the decoded text too, so nothing is shown until the reload.
    if (bytes !== part.bytes) shown.value = null
    void load()
  }

  function save(over: Part = shown.value!.part): Promise<boolean> {
    const [from, typed] = [shown.value!, text.value]
    return submission.submit(async () => {
      const edited = await encode(from, typed)
      if (!edited.ok) return edited
      const bytes = edited.value
      const result = await writeBytes(editor, place, over, bytes)
      if (!result.ok) return result
      noteSaved(typed)
      // Anything typed from here on is an edit of what was just written.
      const part = { ...from.part, bytes, length: over.length - over.bytes.length + bytes.length }
      latest.value = part
      shown.value = { part, bytes, decoded: { ...from.decoded, text: typed } }
      // The edit may have removed what the format was recognised by.
      const { layers, format } = from.decoded
      if (format !== 'text' || layers.length > 0) chosen.value = { layers, format }
      return result
    })
  }

  watch([editor.revision, number], load, { immediate: true })

  return reactive({
    shown,
    text,
    dirty,
    rival: computed(() =>
      dirty.value && latest.value && !isSamePart(shown.value!.part, latest.value) ? latest.value : null,
    ),
    failure: computed(() => submission.failure.value ?? readFailure.value),
    isChosen: computed(() => chosen.value.layers !== undefined),
    choose,
    showPart: (wanted: number) => void (number.value = wanted),
    save,
    revert,
  })
}

function isSamePart(a: Part, b: Part): boolean {
  return a.offset === b.offset && a.length === b.length && sameBytes(a.bytes, b.bytes)
}
