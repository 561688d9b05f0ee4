import { isUtf8 } from 'node:buffer'

// Bytes as the window shows them: UTF-8, with `\xfe` as the one kind of escape.

const escape = /\\x([0-9a-fA-F]{2})/g
const backslashOfEscape = /\\(?=x[0-9a-fA-F]{2})/g
/** In latin1: what has the shape of a UTF-8 sequence, or else one high byte. */
const sequence = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g
const unprintable = /[\p{Cc}\ufffd]/gu

/** Control characters are escaped too, except those in `kept`. */
export function escapeBytes(bytes: Buffer, kept = ''): string {
  const latin1 = bytes.toString('latin1').replace(backslashOfEscape, '\\x5c')
  const wellFormed = isUtf8(bytes) ? latin1 : latin1.replace(sequence, escapeIfMalformed)
  return Buffer.from(wellFormed, 'latin1')
    .toString()
    .replace(unprintable, (found) => (kept.includes(found) ? found : escapeAll(Buffer.from(found))))
}

export function unescapeBytes(text: string): Buffer {
  const latin1 = Buffer.from(text).toString('latin1')
  return Buffer.from(
    latin1.replace(escape, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  )
}

function escapeIfMalformed(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1')
  return isUtf8(bytes) ? latin1 : escapeAll(bytes)
}

function escapeAll(bytes: Buffer): string {
  return bytes.toString('hex').replace(/../g, '\\x$&')
}
