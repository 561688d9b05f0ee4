import type { Bytes } from './bytes'

const STAR = 0x2a
const QUESTION = 0x3f
const OPEN = 0x5b
const CLOSE = 0x5d
const BACKSLASH = 0x5c
const CARET = 0x5e
const DASH = 0x2d
const NO_MATCH = -1
/** In Redis, a pattern with more runs of stars than this before its last character matches nothing. */
const MOST_STAR_RUNS = 1000

/**
 * Redis's glob dialect: `*`, `?`, `[a-z]`, `[^a]` and `\x`. Only the latest star is ever retried, so the
 * time is at most the product of the two lengths.
 */
export function matchesGlob(pattern: Bytes, subject: Bytes): boolean {
  // In Redis a lone star matches the empty name, but two do not.
  if (subject.length === 0) return pattern.length === 0 || (pattern.length === 1 && pattern.at(0) === STAR)
  const { buffer, end } = pattern
  let at = pattern.start
  let afterStar = NO_MATCH
  let retryFrom = 0
  let starRuns = 0
  for (let index = 0; index < subject.length;) {
    if (at < end && buffer[at] === STAR) {
      afterStar = ++at
      if (at === end) return true
      if (buffer[at] !== STAR && ++starRuns > MOST_STAR_RUNS) return false
      retryFrom = index
      continue
    }
    at = at < end ? matchOne(buffer, at, end, subject.at(index++)) : NO_MATCH
    if (at !== NO_MATCH) continue
    if (afterStar === NO_MATCH) return false
    at = afterStar
    index = ++retryFrom
  }
  while (at < end && buffer[at] === STAR) at++
  return at === end
}

/** Where the pattern goes on after matching `byte`. */
function matchOne(pattern: Buffer, at: number, end: number, byte: number): number {
  if (pattern[at] === QUESTION) return at + 1
  if (pattern[at] === OPEN) return matchClass(pattern, at + 1, end, byte)
  if (pattern[at] === BACKSLASH && at + 1 < end) at++
  return pattern[at] === byte ? at + 1 : NO_MATCH
}

function matchClass(pattern: Buffer, at: number, end: number, byte: number): number {
  const negated = at < end && pattern[at] === CARET
  let found = false
  for (at += Number(negated); at < end && pattern[at] !== CLOSE; at++) {
    if (pattern[at] === BACKSLASH && at + 1 < end) {
      if (pattern[++at] === byte) found = true
    } else if (at + 2 < end && pattern[at + 1] === DASH) {
      // Ranges compare bytes as signed, as Redis on x86-64 does.
      const [from, to, signed] = [pattern.readInt8(at), pattern.readInt8(at + 2), (byte << 24) >> 24]
      if (signed >= Math.min(from, to) && signed <= Math.max(from, to)) found = true
      at += 2
    } else if (pattern[at] === byte) found = true
  }
  return found === negated ? NO_MATCH : Math.min(at + 1, end)
}
