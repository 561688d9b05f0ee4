import type { Excerpt } from '../../src-main/api/common'

// Bytes are shown as UTF-8 with a single kind of escape, `\xfe`. Any other backslash stands for itself,
// so that JSON, patterns and Windows paths read and type as they are.

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

const escape = /\\x([0-9a-fA-F]{2})/g
/** Invisible characters (bar the joiner inside emoji), and a backslash that would read as an escape. */
const needsEscape = /(?!\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|\\(?=x[0-9a-fA-F]{2})/gu

/** One line of text that `textToBytes` turns back into the same bytes, so it also serves as their identity. */
export function bytesToText(bytes: Uint8Array): string {
  return render(bytes, '')
}

/** As `bytesToText`, for a text area: line feeds and tabs stay as they are. */
export function bytesToLines(bytes: Uint8Array): string {
  return render(bytes, '\n\t')
}

/** For display only: a value that was cut ends in an ellipsis. */
export function excerptToText({ head, length }: Excerpt): string {
  if (head.length >= length) return bytesToText(head)
  // The cut may have fallen inside a character.
  return `${bytesToText(head).replace(/\\x[c-f][0-9a-f](\\x[89ab][0-9a-f]){0,2}$/, '')}…`
}

export function textToBytes(text: string): Uint8Array {
  const bytes = encoder.encode(text)
  let length = 0
  let from = 0
  const copyUpTo = (end: number): void => {
    length += encoder.encodeInto(text.slice(from, end), bytes.subarray(length)).written
  }
  for (const match of text.matchAll(escape)) {
    copyUpTo(match.index)
    bytes[length++] = parseInt(match[1]!, 16)
    from = match.index + match[0].length
  }
  copyUpTo(text.length)
  return bytes.slice(0, length)
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index])
}

function render(bytes: Uint8Array, kept: string): string {
  const textBetween = (start: number, end: number): string =>
    decoder
      .decode(bytes.subarray(start, end))
      .replace(needsEscape, (found) =>
        kept.includes(found) ? found : Array.from(encoder.encode(found), escapeByte).join(''),
      )
  let text = ''
  let start = 0
  for (let at = 0; at < bytes.length;) {
    const length = characterLength(bytes, at)
    if (length > 0) {
      at += length
    } else {
      text += textBetween(start, at) + escapeByte(bytes[at]!)
      start = ++at
    }
  }
  return text + textBetween(start, bytes.length)
}

function escapeByte(byte: number): string {
  return `\\x${byte.toString(16).padStart(2, '0')}`
}

/** The length of the well-formed UTF-8 sequence at `at`, or 0 for a byte that must be escaped. */
function characterLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at]!
  if (lead < 0x80) return 1
  if (lead < 0xc2 || lead > 0xf4) return 0
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4
  // The second byte rules out overlong forms, surrogates and code points past U+10FFFF.
  const second = bytes[at + 1] ?? 0
  if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return 0
  if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return 0
  for (let next = 2; next < length; next++) if ((bytes[at + next] ?? 0) >> 6 !== 2) return 0
  return length
}
