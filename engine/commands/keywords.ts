import type { Bytes } from '../base/bytes'
import { intern } from '../base/intern'

const LONGEST_KEYWORD = 64
const REMEMBERED = 1024

/** By a hash of their letters. Clients repeat a few options, and making a string takes longer than most commands. */
const recent = new Array<string>(REMEMBERED).fill('')

/** The text with its ASCII letters in upper case, cut to more than any option's length. */
export function keywordOf({ buffer, start, end }: Bytes): string {
  const length = Math.min(end - start, LONGEST_KEYWORD)
  let slot = 0
  for (let i = 0; i < length; i++) slot = (slot * 31 + upperCase(buffer[start + i]!)) & (REMEMBERED - 1)
  const known = recent[slot]!
  let matched = 0
  if (known.length === length)
    while (matched < length && known.charCodeAt(matched) === upperCase(buffer[start + matched]!)) matched++
  if (matched === known.length && matched === length) return known
  const letters: number[] = []
  for (let i = 0; i < length; i++) letters.push(upperCase(buffer[start + i]!))
  return (recent[slot] = intern(String.fromCharCode(...letters)))
}

function upperCase(byte: number): number {
  return byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte
}
