import { Bytes } from '../../base/bytes'
import type { Database } from '../../keyspace/database'
import { HashValue } from '../../values/hash'
import { StringValue } from '../../values/string'

/** Finds what a BY or GET pattern stands for, given an element. */
export type Lookup = (element: Bytes) => Bytes | undefined

const ARROW = '->'

export function hasPlaceholder(pattern: Bytes): boolean {
  return searchablePart(pattern).includes('*')
}

/**
 * `#` is the element itself. Otherwise the element takes the place of the first `*` to name a string,
 * or a hash if `->field` follows. A key of another type counts as missing.
 */
export function compilePattern(pattern: Bytes, db: Database): Lookup {
  const text = searchablePart(pattern)
  if (text.length === 1 && text.includes('#')) return (element) => element
  const star = text.indexOf('*')
  if (star < 0) return () => undefined
  const arrow = text.indexOf(ARROW, star)
  const field =
    arrow >= 0 && arrow + ARROW.length < text.length ? pattern.slice(arrow + ARROW.length) : undefined
  const prefix = pattern.slice(0, star)
  const suffix = pattern.slice(star + 1, field ? arrow : pattern.length)

  return (element) => {
    const key = Bytes.allocate(prefix.length + element.length + suffix.length)
    prefix.copyTo(key.buffer, key.start)
    element.copyTo(key.buffer, key.start + prefix.length)
    suffix.copyTo(key.buffer, key.end - suffix.length)
    const value = db.readAny(key)
    if (field) return value instanceof HashValue ? value.get(field) : undefined
    return value instanceof StringValue ? value.bytes : undefined
  }
}

/** Redis sees no special character after a zero byte. */
function searchablePart(pattern: Bytes): Buffer {
  const whole = pattern.view()
  const zero = whole.indexOf(0)
  return zero < 0 ? whole : whole.subarray(0, zero)
}
