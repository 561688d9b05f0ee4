import type { Bytes } from '../../base/bytes'

const MULTIPLIER_HIGH = 0xc6a4a793 | 0
const MULTIPLIER_LOW = 0x5bd1e995
/** The hash folds its top bits down by 47, so only the high half feeds the low one. */
const FOLD = 47 - 32

/** Austin Appleby's MurmurHash64A, on 32-bit halves. Writes the low and then the high half to `hash`. */
export function murmurHash64A({ buffer, start, end }: Bytes, seed: number, hash: Int32Array): void {
  let high = productHigh(0, end - start)
  let low = productLow(end - start) ^ seed
  let at = start
  for (; at + 8 <= end; at += 8) {
    const blockLow = wordAt(buffer, at)
    const mixedHigh = productHigh(wordAt(buffer, at + 4), blockLow)
    const mixedLow = productLow(blockLow) ^ (mixedHigh >>> FOLD)
    low ^= productLow(mixedLow)
    high = productHigh(high ^ productHigh(mixedHigh, mixedLow), low)
    low = productLow(low)
  }
  if (at < end) {
    for (let index = 0; at + index < end; index++) {
      if (index < 4) low ^= buffer[at + index]! << (index * 8)
      else high ^= buffer[at + index]! << ((index - 4) * 8)
    }
    high = productHigh(high, low)
    low = productLow(low)
  }
  low ^= high >>> FOLD
  high = productHigh(high, low)
  hash[0] = productLow(low) ^ (high >>> FOLD)
  hash[1] = high
}

function wordAt(buffer: Buffer, at: number): number {
  return buffer[at]! | (buffer[at + 1]! << 8) | (buffer[at + 2]! << 16) | (buffer[at + 3]! << 24)
}

/** The low half of a 64-bit number times the multiplier. */
function productLow(low: number): number {
  return Math.imul(low, MULTIPLIER_LOW)
}

/** The high half of a 64-bit number times the multiplier. */
function productHigh(high: number, low: number): number {
  // The double product is off by far less than 2^31, so rounding recovers the carry exactly.
  const carry = ((low >>> 0) * MULTIPLIER_LOW - (productLow(low) >>> 0)) / 2 ** 32 + 0.5
  return ((carry | 0) + Math.imul(low, MULTIPLIER_HIGH) + Math.imul(high, MULTIPLIER_LOW)) | 0
}
