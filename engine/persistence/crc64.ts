import type { Bytes } from '../base/bytes'

/** Jones's polynomial, reflected. The sum starts at zero and is not inverted at the end. */
const POLYNOMIAL = 0x95ac9329ac4bc9b5n
/** In reflected form the top bit is the lowest power. */
const ONE = 1n << 63n

function timesX(value: bigint): bigint {
  return (value >> 1n) ^ (value & 1n ? POLYNOMIAL : 0n)
}

// Row `n` holds the sum of each byte followed by `n` zero bytes, so that eight bytes take one step.
const LOW = new Int32Array(8 * 256)
const HIGH = new Int32Array(8 * 256)
for (let byte = 0; byte < 256; byte++) {
  let sum = BigInt(byte)
  for (let bit = 0; bit < 8; bit++) sum = timesX(sum)
  LOW[byte] = Number(sum & 0xffffffffn)
  HIGH[byte] = Number(sum >> 32n)
}
for (let index = 256; index < LOW.length; index++) {
  const [low, high] = [LOW[index - 256]!, HIGH[index - 256]!]
  LOW[index] = LOW[low & 0xff]! ^ ((low >>> 8) | (high << 24))
  HIGH[index] = HIGH[low & 0xff]! ^ (high >>> 8)
}

/** The checksum of RDB files and DUMP payloads. */
export class Crc64 {
  private low = 0
  private high = 0

  get value(): bigint {
    return (BigInt(this.high >>> 0) << 32n) | BigInt(this.low >>> 0)
  }

  add({ buffer, start, end }: Bytes): this {
    let { low, high } = this
    let at = start
    const words = new DataView(buffer.buffer, buffer.byteOffset, buffer.length)
    for (; at + 8 <= end; at += 8) {
      low ^= words.getInt32(at, true)
      high ^= words.getInt32(at + 4, true)
      const a = 7 * 256 + (low & 0xff)
      const b = 6 * 256 + ((low >>> 8) & 0xff)
      const c = 5 * 256 + ((low >>> 16) & 0xff)
      const d = 4 * 256 + (low >>> 24)
      const e = 3 * 256 + (high & 0xff)
      const f = 2 * 256 + ((high >>> 8) & 0xff)
      const g = 256 + ((high >>> 16) & 0xff)
      const h = high >>> 24
      low = LOW[a]! ^ LOW[b]! ^ LOW[c]! ^ LOW[d]! ^ LOW[e]! ^ LOW[f]! ^ LOW[g]! ^ LOW[h]!
      high = HIGH[a]! ^ HIGH[b]! ^ HIGH[c]! ^ HIGH[d]! ^ HIGH[e]! ^ HIGH[f]! ^ HIGH[g]! ^ HIGH[h]!
    }
    for (; at < end; at++) {
      const index = (low & 0xff) ^ buffer[at]!
      low = LOW[index]! ^ ((low >>> 8) | (high << 24))
      high = HIGH[index]! ^ (high >>> 8)
    }
    this.low = low
    this.high = high
    return this
  }
}

/** A server with `rdbchecksum no` stores zero. */
export function checksumAgrees(stored: bigint, computed: bigint): boolean {
  return stored === computed || stored === 0n
}

/** The sum of two ranges in a row, from their own sums: a header can be decided after its body. */
export function joinCrc64(first: bigint, second: bigint, secondLength: number): bigint {
  let power = ONE >> 8n
  for (let length = secondLength; length > 0; length = Math.floor(length / 2)) {
    if (length % 2 === 1) first = multiply(first, power)
    power = multiply(power, power)
  }
  return first ^ second
}

function multiply(a: bigint, b: bigint): bigint {
  let product = 0n
  for (let term = ONE; term > 0n; term >>= 1n, b = timesX(b)) if (a & term) product ^= b
  return product
}
