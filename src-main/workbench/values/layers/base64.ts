import { expectWellFormed } from '../problem'
import type { Packing } from './packing'

/** Either alphabet, padded or not, in one line or in lines of one width. An edit is written the same way. */
export const base64: Packing = {
  unpack(bytes) {
    const payload = Buffer.from(bytes.toString('latin1'), 'base64')
    // Node skips whatever is not Base64.
    expectWellFormed(pack(payload, bytes).equals(bytes))
    return payload
  },
  pack,
}

function pack(payload: Buffer, formerBytes: Buffer): Buffer {
  const former = formerBytes.toString('latin1')
  const lineEnd = /\r?\n/.exec(former)
  const digits = former.replace(/\r?\n/g, '')
  const isUrlSafe = /[-_]/.test(digits)
  const isPadded = digits.endsWith('=') || (digits.length % 4 === 0 && !isUrlSafe)
  let text = payload.toString(isUrlSafe ? 'base64url' : 'base64').replace(/=+$/, '')
  if (isPadded) text = text.padEnd(4 * Math.ceil(text.length / 4), '=')
  if (lineEnd && lineEnd.index > 0 && lineEnd.index < digits.length) {
    text = text.replace(new RegExp(`.{${lineEnd.index}}(?!$)`, 'g'), `$&${lineEnd[0]}`)
  }
  return Buffer.from(lineEnd && former.endsWith('\n') ? text + lineEnd[0] : text, 'latin1')
}
