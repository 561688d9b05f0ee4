import type { Bytes } from '../base/bytes'
import { shiftDeadline, shiftFieldExpiry, shiftGroupTime, shiftTimesIn } from '../keyspace/time-shift'
import { dumpValue } from '../persistence/dump'
import { HashValue, NEVER } from '../values/hash'
import { packWords, unpackWords } from '../values/stream/reports'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { destroyValue } from '../values/value-types'
import { isWhole, type Kept, type KeyEdit, type KeyState, type Step } from './change'
import { openKept } from './kept-value'

/** The change with its times moved as the store's own have been since, now that they are `shifted` in all. */
export function shiftEdit(space: ValueSpace, edit: KeyEdit, shifted: number): KeyEdit {
  const by = shifted - edit.shifted
  if (by === 0) return edit
  const shiftState = (state: KeyState | undefined): KeyState | undefined =>
    state?.expiry === undefined ? state : { ...state, expiry: shiftDeadline(state.expiry, by) }
  const shiftWhole = (state: KeyState | undefined, content: Kept | undefined): Kept | undefined =>
    state?.type === 'hash' || state?.type === 'stream'
      ? rewritten(space, state, content, (value) => shiftTimesIn(value, by))
      : content
  const steps = edit.steps.map((step) =>
    step.kind === 'whole'
      ? { ...step, before: shiftWhole(edit.before, step.before), after: shiftWhole(edit.after, step.after) }
      : shiftElement(step, by),
  )
  return { ...edit, shifted, steps, before: shiftState(edit.before), after: shiftState(edit.after) }
}

/** Where it replaced a whole hash, the fields of that whose time has come by `now` have no expiry. */
export function reviveFields(space: ValueSpace, edit: KeyEdit, now: number): KeyEdit {
  const { before } = edit
  if (before?.type !== 'hash') return edit
  const revive = (hash: Value): void => {
    if (!(hash instanceof HashValue)) return
    const passed: Bytes[] = []
    hash.forEach((field, _, expiry) => expiry <= now && passed.push(field.copy()))
    for (const field of passed) hash.setExpiry(field, NEVER)
  }
  const steps = edit.steps.map((step) =>
    step.kind === 'whole' ? { ...step, before: rewritten(space, before, step.before, revive) } : step,
  )
  return { ...edit, steps }
}

function shiftElement(step: Step, by: number): Step {
  const { kind, before, after, was, is } = step
  if (kind === 'field') return { ...step, was: shiftFieldExpiry(was, by), is: shiftFieldExpiry(is, by) }
  if (kind !== 'pending' && kind !== 'consumer') return step
  const times = kind === 'pending' ? 1 : 2
  const shiftWords = (state: Kept | undefined): Kept | undefined => {
    if (!state || !isWhole(state)) return state
    const words = unpackWords(state.head)
    return kept(
      packWords(words.map((word, at) => (at < times ? shiftGroupTime(Number(word.toString()), by) : word))),
    )
  }
  return { ...step, before: shiftWords(before), after: shiftWords(after) }
}

function rewritten(
  space: ValueSpace,
  { type }: KeyState,
  content: Kept | undefined,
  change: (value: Value) => void,
): Kept | undefined {
  if (!content || !isWhole(content)) return content
  const value = openKept(space, type, content.head)
  change(value)
  const dump = dumpValue(value)
  destroyValue(value)
  return kept(dump)
}

function kept(head: Bytes): Kept {
  return { head, length: head.length }
}
