import type { Bytes } from './bytes'
import { CommandError } from './command-error'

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
/** A step reads one byte of the pattern. These go free for each byte of a name; a usual pattern takes one to five. */
const FREE_STEPS = 64
/** What one pattern may take beyond those, over all names: about a tenth of a second. */
const MOST_EXTRA_STEPS = 2 ** 25

export const patternTooCostly = new CommandError('ERR the pattern takes too long to match; use a shorter one')

const extraSteps = new WeakMap<Bytes, number>()
/** Of the match that is under way. */
let steps = 0

/**
 * Redis's glob dialect: `*`, `?`, `[a-z]`, `[^a]` and `\x`. Throws `patternTooCostly` once the time spent
 * on this `pattern` object is out of all proportion to the names.
 */
export function matchesGlob(pattern: Bytes, subject: Bytes): boolean {
  const freeSteps = FREE_STEPS * (subject.length + 1)
  steps = 0
  const isMatch = match(pattern, subject, freeSteps + MOST_EXTRA_STEPS)
  if (steps > freeSteps) charge(pattern, steps - freeSteps)
  return isMatch
}

function charge(pattern: Bytes, extra: number): void {
  const total = (extraSteps.get(pattern) ?? 0) + extra
  extraSteps.set(pattern, total)
  if (total > MOST_EXTRA_STEPS) throw patternTooCostly
}

/** Only the latest star is ever retried. Past `mostSteps`, the answer means nothing. */
function match(pattern: Bytes, subject: Bytes, mostSteps: number): boolean {
  // In Redis a lone star matches the empty name, but two do not.
  if (subject.length === 0) return pattern.length === 0 || (pattern.length === 1 && pattern.at(0) === STAR)
  const { buffer, end } = pattern
  let at = pattern.start
  let afterStar = NO_MATCH
  let retryFrom = 0
  let starRuns = 0
  for (let index = 0; index < subject.length;) {
    if (++steps > mostSteps) return false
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
  for (; at < end && buffer[at] === STAR; at++) steps++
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
  const start = at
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
  steps += at - start
  return found === negated ? NO_MATCH : Math.min(at + 1, end)
}
