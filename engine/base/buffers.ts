/** Up to these lengths a loop beats a call into Node. */
const SHORT_BY_BYTES = 48
const SHORT_BY_WORDS = 192
const WORD = 4

/** A symbol, because V8 cannot optimise asking a typed array for a string key that it may lack. */
export const WORDS = Symbol('words')

/** A long-lived buffer carries a view, through which short ranges are handled four bytes at a time. */
export type ViewedBuffer = Buffer & { [WORDS]?: DataView }

export function withView(buffer: ViewedBuffer): Buffer {
  buffer[WORDS] = new DataView(buffer.buffer, buffer.byteOffset, buffer.length)
  return buffer
}

export function copyBytes(
  source: ViewedBuffer,
  start: number,
  end: number,
  target: ViewedBuffer,
  at: number,
): void {
  const from = source[WORDS]
  const to = target[WORDS]
  const last = end - start - WORD
  if (from && to && last >= 0 && last <= SHORT_BY_WORDS) {
    // The last word may overlap the one before it, so no bytes are left over.
    const lastWord = from.getInt32(start + last, true)
    for (let i = 0; i < last; i += WORD) to.setInt32(at + i, from.getInt32(start + i, true), true)
    to.setInt32(at + last, lastWord, true)
  } else if (end - start > SHORT_BY_BYTES) source.copy(target, at, start, end)
  else while (start < end) target[at++] = source[start++]!
}

/** Whether `other` holds, from `at` on, what `buffer` holds from `start` up to `end`. */
export function sameBytes(
  buffer: ViewedBuffer,
  start: number,
  end: number,
  other: ViewedBuffer,
  at: number,
): boolean {
  if (end - start > SHORT_BY_WORDS) return buffer.compare(other, at, at + end - start, start, end) === 0
  const ours = buffer[WORDS]
  const theirs = other[WORDS]
  const last = end - start - WORD
  if (ours && theirs && last >= 0 && at + end - start <= other.length) {
    // Names tend to differ at their ends.
    if (ours.getInt32(start + last, true) !== theirs.getInt32(at + last, true)) return false
    for (let i = 0; i < last; i += WORD)
      if (ours.getInt32(start + i, true) !== theirs.getInt32(at + i, true)) return false
    return true
  }
  while (start < end) if (buffer[start++] !== other[at++]) return false
  return true
}
