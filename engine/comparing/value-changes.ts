import { Bytes } from '../base/bytes'
import { formatDouble } from '../base/double'
import { STEP_BYTES } from '../persistence/work'
import { HashValue } from '../values/hash'
import { ListValue } from '../values/list'
import type { OpaqueValue } from '../values/opaque'
import { SetValue } from '../values/set'
import { SortedSetValue } from '../values/sorted-set'
import { StreamValue } from '../values/stream'
import type { StringValue } from '../values/string'
import type { Value, ValueType } from '../values/value'
import { createValue, destroyValue } from '../values/value-types'
import { Deadlines } from './deadlines'
import type { ElementChange, ElementChanges } from './element-change'
import { listChanges } from './list-changes'
import { streamChanges } from './stream-changes'

const NAMES_PER_STEP = 64
const COLLECTIONS: ValueType[] = [HashValue, SetValue, SortedSetValue, ListValue, StreamValue]

/** The two values have the same type. How either is encoded makes no difference. */
export function valueChanges(a: Value, b: Value, deadlines = new Deadlines()): ElementChanges {
  if (a instanceof HashValue && b instanceof HashValue) return hashChanges(a, b, deadlines)
  if (a instanceof SetValue && b instanceof SetValue) return setChanges(a, b)
  if (a instanceof SortedSetValue && b instanceof SortedSetValue) return scoreChanges(a, b)
  if (a instanceof ListValue && b instanceof ListValue) return listChanges(a, b)
  if (a instanceof StreamValue && b instanceof StreamValue) return streamChanges(a.stream, b.stream)
  return bytesChanges(bytesOf(a), bytesOf(b))
}

/** All that a value holds, as if it had been added to an empty one. */
export function partsOf(value: Value): ElementChanges {
  const type = COLLECTIONS.find((collection) => value instanceof collection)
  return type ? addedTo(type, value) : bytesChanges(undefined, bytesOf(value))
}

/** Of a value that Keyglass only carries, the stored bytes are all that is known. */
function bytesOf(value: Value): Bytes {
  return (value as StringValue | OpaqueValue).bytes
}

function* addedTo(type: ValueType, value: Value): ElementChanges {
  const empty = createValue(value.space, Bytes.empty, type)
  try {
    yield* valueChanges(empty, value)
  } finally {
    destroyValue(empty)
  }
}

function* bytesChanges(before: Bytes | undefined, after: Bytes): ElementChanges {
  const step = 16 * STEP_BYTES
  let same = before?.length === after.length
  for (let from = 0; before && same && from < before.length; from += step) {
    if (from > 0) yield
    const to = Math.min(before.length, from + step)
    same = before.slice(from, to).equals(after.slice(from, to))
  }
  if (!same) yield { part: 'value', name: '', before, after }
}

function* hashChanges(a: HashValue, b: HashValue, deadlines: Deadlines): ElementChanges {
  yield* scanned((cursor, found) =>
    a.scan(cursor, NAMES_PER_STEP, (name, before, expiry) => {
      const after = b.get(name)
      if (!after?.equals(before)) found.push({ part: 'field', name, before, after })
      const laterExpiry = after && b.expiryOf(name)
      if (laterExpiry === undefined || deadlines.agree(expiry, laterExpiry)) return
      found.push({
        part: 'field expiry',
        name,
        before: deadlines.describe(0, expiry),
        after: deadlines.describe(1, laterExpiry),
      })
    }),
  )
  yield* scanned((cursor, found) =>
    b.scan(cursor, NAMES_PER_STEP, (name, after) => {
      if (!a.has(name)) found.push({ part: 'field', name, before: undefined, after })
    }),
  )
}

function* setChanges(a: SetValue, b: SetValue): ElementChanges {
  yield* scanned((cursor, found) =>
    a.scan(cursor, NAMES_PER_STEP, (name) => {
      if (!b.has(name)) found.push({ part: 'member', name, before: '', after: undefined })
    }),
  )
  yield* scanned((cursor, found) =>
    b.scan(cursor, NAMES_PER_STEP, (name) => {
      if (!a.has(name)) found.push({ part: 'member', name, before: undefined, after: '' })
    }),
  )
}

function* scoreChanges(a: SortedSetValue, b: SortedSetValue): ElementChanges {
  yield* scanned((cursor, found) =>
    a.scan(cursor, NAMES_PER_STEP, (name, score) => {
      const later = b.scoreOf(name)
      if (later === score) return
      const after = later === undefined ? undefined : formatDouble(later)
      found.push({ part: 'member', name, before: formatDouble(score), after })
    }),
  )
  yield* scanned((cursor, found) =>
    b.scan(cursor, NAMES_PER_STEP, (name, score) => {
      if (a.scoreOf(name) !== undefined) return
      found.push({ part: 'member', name, before: undefined, after: formatDouble(score) })
    }),
  )
}

/** `step` returns the next cursor. */
function* scanned(step: (cursor: number, found: ElementChange[]) => number): ElementChanges {
  let cursor = 0
  do {
    const found: ElementChange[] = []
    cursor = step(cursor, found)
    yield* found
    if (cursor !== 0) yield
  } while (cursor !== 0)
}
