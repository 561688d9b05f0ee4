import { bytesToText } from '../ui/bytes'

const backslash = 0x5c
const special = new Set(new TextEncoder().encode('\\*?[]'))

/** The text, for the field of watched channels, that stands for this channel and no other. */
export function patternFor(channel: Uint8Array): string {
  const literal = [...channel].flatMap((byte) => (special.has(byte) ? [backslash, byte] : [byte]))
  return bytesToText(Uint8Array.from(literal)).replaceAll(' ', '\\x20')
}
