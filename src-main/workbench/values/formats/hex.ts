import { CodecError } from '../problem'

/** Sixteen bytes to a line. Each takes three characters, from which the window works out the offsets. */
export function showHex(bytes: Buffer): string {
  const digits = Buffer.from(bytes.toString('hex'), 'latin1')
  const text = Buffer.alloc(3 * bytes.length, ' ')
  for (let nth = 0; nth < bytes.length; nth++) {
    text[3 * nth] = digits[2 * nth]!
    text[3 * nth + 1] = digits[2 * nth + 1]!
    if (nth % 16 === 15) text[3 * nth + 2] = 0x0a
  }
  return text.toString('latin1', 0, Math.max(0, text.length - 1))
}

export function writeHex(text: string): Buffer {
  // A stray digit would shift every byte after it.
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (word.length % 2 === 1 || /[^0-9a-f]/i.test(word)) throw new CodecError({ kind: 'syntax', at: index })
  }
  return Buffer.from(text.replace(/\s+/g, ''), 'hex')
}
