import { Bytes } from '../../base/bytes'

const SLAB_WORDS = 16 * 1024
/** From this length on, a call into Node beats the loop. */
const LONG = 512

let slabWords = new Int32Array(0)
let slab = Buffer.alloc(0)
let used = 0

/** As `Bytes.copy`, four bytes at a time: a Lua string starts at a multiple of four. `words` is its buffer. */
export function copyAligned(string: Bytes, words: Int32Array): Bytes {
  const { start, length } = string
  if (length >= LONG) return string.copy()
  const count = (length + 3) >> 2
  if (used + count > slabWords.length) {
    slabWords = new Int32Array(SLAB_WORDS)
    slab = Buffer.from(slabWords.buffer)
    used = 0
  }
  const target = slabWords
  const from = start >> 2
  const to = used
  for (let i = 0; i < count; i++) target[to + i] = words[from + i]!
  used += count
  return new Bytes(slab, to * 4, to * 4 + length)
}
