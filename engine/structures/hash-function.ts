import { randomFillSync } from 'node:crypto'
import { WORDS, type ViewedBuffer } from '../base/buffers'
import type { Bytes } from '../base/bytes'

const [KEY_0 = 0, KEY_1 = 0] = randomFillSync(new Int32Array(2))
const FINAL_ROUNDS = 3

export function hashBytes(bytes: Bytes): number {
  return bytes.hash || (bytes.hash = halfSipHash(bytes))
}

/** HalfSipHash-1-3, keyed per process, so that nobody can prepare names that collide. */
function halfSipHash({ buffer, start, end }: Bytes): number {
  const words = (buffer as ViewedBuffer)[WORDS]
  let v0 = KEY_0
  let v1 = KEY_1
  let v2 = KEY_0 ^ 0x6c796765
  let v3 = KEY_1 ^ 0x74656462
  const wholeWords = (end - start) >>> 2
  let at = start
  for (let round = 0; round <= wholeWords + FINAL_ROUNDS; round++) {
    let word = 0
    if (round < wholeWords) {
      word = words
        ? words.getInt32(at, true)
        : buffer[at]! | (buffer[at + 1]! << 8) | (buffer[at + 2]! << 16) | (buffer[at + 3]! << 24)
      at += 4
    } else if (round === wholeWords) {
      word = (end - start) << 24
      for (let shift = 0; at < end; shift += 8) word |= buffer[at++]! << shift
    } else if (round === wholeWords + 1) v2 ^= 0xff
    v3 ^= word
    v0 = (v0 + v1) | 0
    v1 = ((v1 << 5) | (v1 >>> 27)) ^ v0
    v0 = (v0 << 16) | (v0 >>> 16)
    v2 = (v2 + v3) | 0
    v3 = ((v3 << 8) | (v3 >>> 24)) ^ v2
    v0 = (v0 + v3) | 0
    v3 = ((v3 << 7) | (v3 >>> 25)) ^ v0
    v2 = (v2 + v1) | 0
    v1 = ((v1 << 13) | (v1 >>> 19)) ^ v2
    v2 = (v2 << 16) | (v2 >>> 16)
    v0 ^= word
  }
  // 31 bits stay a small integer in Electron too.
  return (v1 ^ v3) >> 1
}
