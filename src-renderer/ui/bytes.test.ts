import { isUtf8 } from 'node:buffer'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytesToLines, bytesToText, excerptToText, textToBytes } from './bytes'

const utf8 = (text) => new TextEncoder().encode(text)
const latin1 = (text) => Uint8Array.from(Buffer.from(text, 'latin1'))

/** Mixes what makes escapes ambiguous with the edges of well-formed UTF-8. */
const awkwardBytes = fc
  .array(
    fc.oneof(
      fc.constantFrom('\\', 'x', '5c', 'FE', '\\x', '\r', '\n', '\t', '\ufeff', '\ufffd', '\u202e').map(utf8),
      fc.string({ unit: 'binary', maxLength: 2 }).map(utf8),
      fc.uint8Array({ maxLength: 3 }),
      fc
        .constantFrom(0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5)
        .map((byte) => Uint8Array.of(byte)),
    ),
    { maxLength: 24 },
  )
  .map((pieces) => Uint8Array.from(Buffer.concat(pieces)))

describe.each([bytesToText, bytesToLines])('%o', (show) => {
  test('parses back to exactly the same bytes', () => {
    fc.assert(
      fc.property(awkwardBytes, (bytes) => {
        expect(textToBytes(show(bytes))).toEqual(bytes)
      }),
      { numRuns: 5000 },
    )
  })

  test('holds nothing that a text area would change or hide', () => {
    fc.assert(
      fc.property(awkwardBytes, (bytes) => {
        expect(show(bytes)).not.toMatch(/[\0\r\u202e\ufeff]/)
      }),
    )
  })
})

test('a three-byte or four-byte sequence is text exactly when it is well-formed UTF-8', () => {
  for (let lead = 0xe0; lead <= 0xff; lead++) {
    for (let second = 0x7f; second <= 0xc0; second++) {
      const bytes = Uint8Array.of(lead, second, 0x80, 0x80).subarray(0, lead < 0xf0 ? 3 : 4)
      if (/\p{Cf}/u.test(Buffer.from(bytes).toString())) continue
      expect(bytesToText(bytes).startsWith('\\x'), `${bytes}`).toBe(!isUtf8(bytes))
    }
  }
})

test.each(['café 東京 👩‍💻', 'C:\\new\\table', '{"say":"\\"hi\\"\\n"}', ''])(
  'the text %j is shown and typed as it is',
  (text) => {
    expect(bytesToText(utf8(text))).toBe(text)
    expect(textToBytes(text)).toEqual(utf8(text))
  },
)

test('bytes that are not text are escaped, and the text around them is not', () => {
  expect(bytesToText(latin1('k\xfe caf\xc3\xa9\x00'))).toBe('k\\xfe café\\x00')
})

test('text that looks like an escape is told apart from the byte', () => {
  expect(bytesToText(utf8('\\xfe'))).toBe('\\x5cxfe')
})

test('line feeds are escaped on one line and kept in a text area', () => {
  expect(bytesToText(utf8('a\r\nb'))).toBe('a\\x0d\\x0ab')
  expect(bytesToLines(utf8('a\r\nb'))).toBe('a\\x0d\nb')
})

test('an excerpt ends in an ellipsis only when it was cut, and never in half a character', () => {
  const whole = utf8('ab東')
  expect(excerptToText({ head: whole, length: 5 })).toBe('ab東')
  expect(excerptToText({ head: whole.subarray(0, 4), length: 5 })).toBe('ab…')
})
