import fc from 'fast-check'
import { INT64_MAX, INT64_MIN } from '../base/int64'

/** Byte strings, one byte per character. */
export const binaryText = (maxLength: number) =>
  fc.uint8Array({ maxLength }).map((bytes) => Buffer.from(bytes).toString('latin1'))

/** Of every width, and on both sides of each power of two. */
export const int64 = fc.oneof(
  fc.bigInt(INT64_MIN, INT64_MAX),
  fc
    .tuple(fc.bigInt(0n, 63n), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n))
    .map(([bits, step, sign]) => sign * 2n ** bits + step)
    .filter((value) => value >= INT64_MIN && value <= INT64_MAX),
)

/** What a collection holds: repeats, integers, and lengths around the listpack's boundaries. */
export const elementText = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom('a', 'b', 'c', '7', '') },
  { weight: 2, arbitrary: int64.map(String) },
  { weight: 2, arbitrary: binaryText(20) },
  fc
    .constantFrom(63, 64, 125, 126, 4095, 4096, 9000, 16_377, 16_378, 16_379)
    .map((length) => 'x'.repeat(length)),
)
