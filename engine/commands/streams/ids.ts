import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { DASH, parseUint64, StreamId, UINT64_MAX, type Uint64 } from '../../structures/stream/id'

const LONGEST_ID = 127
const OPEN_BRACKET = 0x28

const invalidId = new CommandError('ERR Invalid stream ID specified as stream command argument')
const invalidStart = new CommandError('ERR invalid start ID for the interval')
const invalidEnd = new CommandError('ERR invalid end ID for the interval')

/** An ID whose missing parts XADD is to choose. */
export interface PartialId {
  ms?: Uint64
  sequence?: Uint64
}

export function isSymbol(text: Bytes, symbol: string): boolean {
  return text.length === 1 && text.at(0) === symbol.charCodeAt(0)
}

/** `ms-sequence`, or `ms` alone. */
export function tryParseId(text: Bytes, missingSequence: Uint64 = 0): StreamId | undefined {
  if (text.length > LONGEST_ID) return undefined
  const dash = dashIn(text)
  const ms = parseUint64(text.slice(0, dash))
  const sequence = dash === text.length ? missingSequence : parseUint64(text.slice(dash + 1))
  return ms === undefined || sequence === undefined ? undefined : new StreamId(ms, sequence)
}

export function parseId(text: Bytes, missingSequence?: Uint64): StreamId {
  const id = tryParseId(text, missingSequence)
  if (!id) throw invalidId
  return id
}

/** Also `*` and `ms-*`. */
export function parsePartialId(text: Bytes): PartialId {
  if (isSymbol(text, '*')) return {}
  const dash = dashIn(text)
  return isSymbol(text.slice(dash + 1), '*') ? { ms: parseId(text.slice(0, dash)).ms } : parseId(text)
}

/** Also `-` and `+`, the lowest and the highest. */
export function parseBound(text: Bytes, missingSequence?: Uint64): StreamId {
  if (isSymbol(text, '-')) return StreamId.min
  return isSymbol(text, '+') ? StreamId.max : parseId(text, missingSequence)
}

/** The lowest ID of a range. A leading `(` leaves the named one out. */
export function parseStart(text: Bytes): StreamId {
  const id = isExclusive(text) ? parseId(text.slice(1)).next : parseBound(text)
  if (!id) throw invalidStart
  return id
}

export function parseEnd(text: Bytes): StreamId {
  const id = isExclusive(text) ? parseId(text.slice(1), UINT64_MAX).previous : parseBound(text, UINT64_MAX)
  if (!id) throw invalidEnd
  return id
}

function isExclusive(text: Bytes): boolean {
  return text.length > 1 && text.at(0) === OPEN_BRACKET
}

/** The length, if there is none. */
function dashIn(text: Bytes): number {
  let at = 0
  while (at < text.length && text.at(at) !== DASH) at++
  return at
}
