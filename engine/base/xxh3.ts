import type { Bytes } from './bytes'

// XXH3 with 64 bits, no seed and the default secret, as the xxHash specification defines it.

const SECRET = Buffer.from(
  'b8fe6c3923a44bbe7c01812cf721ad1cded46de9839097db7240a4a4b7b3671fcb79e64eccc0e578825ad07dccff7221' +
    'b8084674f743248ee03590e6813a264c3c2852bb91c300cb88d0658b1b532ea371644897a20df94e3819ef46a9deacd8' +
    'a8fa763fe39c343ff9dcbbc7c70b4f1d8a51e04bcdb45931c89f7ec9d9787364eac5ac8334d3ebc3c581a0fffa1363eb' +
    '170ddd51b7f0da49d316552629d4689e2b16be587d47a1fc8ff8b8d17ad031ce45cb3a8f95160428afd7fbcabb4b407e',
  'hex',
)
const PRIME32_1 = 0x9e3779b1n
const PRIME32_2 = 0x85ebca77n
const PRIME32_3 = 0xc2b2ae3dn
const PRIME64_1 = 0x9e3779b185ebca87n
const PRIME64_2 = 0xc2b2ae3d27d4eb4fn
const PRIME64_3 = 0x165667b19e3779f9n
const PRIME64_4 = 0x85ebca77c2b2ae63n
const PRIME64_5 = 0x27d4eb2f165667c5n
const PRIME_MX1 = 0x165667919e3779f9n
const PRIME_MX2 = 0x9fb21c651e98df25n

const LANES = 8
const STRIPE_BYTES = 64
const STRIPES_PER_BLOCK = 16
const BLOCK_BYTES = STRIPE_BYTES * STRIPES_PER_BLOCK

const viewOf = (buffer: Buffer): DataView => new DataView(buffer.buffer, buffer.byteOffset, buffer.length)
const secret = viewOf(SECRET)
const wrap = (value: bigint): bigint => BigInt.asUintN(64, value)
const read64 = (view: DataView, at: number): bigint => view.getBigUint64(at, true)
const read32 = (view: DataView, at: number): bigint => BigInt(view.getUint32(at, true))
const secretPair = (at: number): bigint => read64(secret, at) ^ read64(secret, at + 8)
const xorShift = (value: bigint, bits: bigint): bigint => value ^ (value >> bits)
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits))
const foldedProduct = (a: bigint, b: bigint): bigint => wrap(xorShift(a * b, 64n))

export function xxh3(bytes: Bytes): bigint {
  const input = viewOf(bytes.view())
  const { length } = bytes
  if (length === 0) return avalancheXxh64(secretPair(56))
  if (length <= 3) return hashUpTo3(input, length)
  if (length <= 8) return hashUpTo8(input, length)
  if (length <= 16) return hashUpTo16(input, length)
  const mix = length <= 128 ? mixUpTo128 : length <= 240 ? mixUpTo240 : mixLong
  return avalanche(mix(input, length, BigInt(length) * PRIME64_1))
}

function avalanche(value: bigint): bigint {
  return xorShift(wrap(xorShift(wrap(value), 37n) * PRIME_MX1), 32n)
}

function avalancheXxh64(value: bigint): bigint {
  const once = wrap(xorShift(value, 33n) * PRIME64_2)
  return xorShift(wrap(xorShift(once, 29n) * PRIME64_3), 32n)
}

function hashUpTo3(input: DataView, length: number): bigint {
  const combined =
    input.getUint8(length - 1) |
    (length << 8) |
    (input.getUint8(0) << 16) |
    (input.getUint8(length >> 1) << 24)
  return avalancheXxh64(read32(secret, 0) ^ read32(secret, 4) ^ BigInt(combined >>> 0))
}

function hashUpTo8(input: DataView, length: number): bigint {
  let value = secretPair(8) ^ (read32(input, length - 4) | (read32(input, 0) << 32n))
  value = wrap((value ^ rotate(value, 49n) ^ rotate(value, 24n)) * PRIME_MX2)
  value = wrap((value ^ ((value >> 35n) + BigInt(length))) * PRIME_MX2)
  return xorShift(value, 28n)
}

function hashUpTo16(input: DataView, length: number): bigint {
  const low = secretPair(24) ^ read64(input, 0)
  const high = secretPair(40) ^ read64(input, length - 8)
  const lowByteSwapped = secret.getBigUint64(24) ^ secret.getBigUint64(32) ^ input.getBigUint64(0)
  return avalanche(BigInt(length) + lowByteSwapped + high + foldedProduct(low, high))
}

function mixPair(first: bigint, second: bigint, secretAt: number): bigint {
  return foldedProduct(first ^ read64(secret, secretAt), second ^ read64(secret, secretAt + 8))
}

function mix16(input: DataView, at: number, secretAt: number): bigint {
  return mixPair(read64(input, at), read64(input, at + 8), secretAt)
}

function mixUpTo128(input: DataView, length: number, sum: bigint): bigint {
  for (let at = 0; at * 2 < length; at += 16) {
    sum += mix16(input, at, at * 2) + mix16(input, length - at - 16, at * 2 + 16)
  }
  return sum
}

function mixUpTo240(input: DataView, length: number, sum: bigint): bigint {
  for (let at = 0; at < 128; at += 16) sum += mix16(input, at, at)
  sum = avalanche(sum)
  for (let at = 128; at + 16 <= length; at += 16) sum += mix16(input, at, at - 128 + 3)
  return sum + mix16(input, length - 16, 119)
}

function mixLong(input: DataView, length: number, sum: bigint): bigint {
  const lanes = [PRIME32_3, PRIME64_1, PRIME64_2, PRIME64_3, PRIME64_4, PRIME32_2, PRIME64_5, PRIME32_1]
  const lastSecretStripe = SECRET.length - STRIPE_BYTES
  let at = 0
  for (; at + BLOCK_BYTES < length; at += BLOCK_BYTES) {
    addStripes(lanes, input, at, STRIPES_PER_BLOCK, 0)
    for (let lane = 0; lane < LANES; lane++) {
      lanes[lane] = wrap(
        (xorShift(lanes[lane]!, 47n) ^ read64(secret, lastSecretStripe + lane * 8)) * PRIME32_1,
      )
    }
  }
  addStripes(lanes, input, at, Math.floor((length - 1 - at) / STRIPE_BYTES), 0)
  addStripes(lanes, input, length - STRIPE_BYTES, 1, lastSecretStripe - 7)
  for (let lane = 0; lane < LANES; lane += 2) sum += mixPair(lanes[lane]!, lanes[lane + 1]!, 11 + lane * 8)
  return sum
}

/** All of a long input passes here, so each lane is summed in two doubles, which a block cannot overflow. */
function addStripes(lanes: bigint[], input: DataView, from: number, count: number, secretAt: number): void {
  for (let lane = 0; lane < LANES; lane++) {
    let low = 0
    let high = 0
    for (let stripe = 0; stripe < count; stripe++) {
      const own = from + stripe * STRIPE_BYTES + lane * 8
      const neighbor = from + stripe * STRIPE_BYTES + (lane ^ 1) * 8
      const key = secretAt + (stripe + lane) * 8
      const a = (input.getInt32(own, true) ^ secret.getInt32(key, true)) >>> 0
      const b = (input.getInt32(own + 4, true) ^ secret.getInt32(key + 4, true)) >>> 0
      const productLow = Math.imul(a, b) >>> 0
      low += productLow + input.getUint32(neighbor, true)
      high += Math.round((a * b - productLow) / 2 ** 32) + input.getUint32(neighbor + 4, true)
    }
    lanes[lane] = wrap(lanes[lane]! + BigInt(low) + (BigInt(high) << 32n))
  }
}
