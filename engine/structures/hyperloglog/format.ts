import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'

// A HyperLogLog is a string: "HYLL", an encoding byte, three unused bytes, the cached count as eight
// bytes from the lowest up, and then the registers.

export const MAGIC = 'HYLL'
export const ENCODING_AT = 4
export const CACHE_AT = 8
export const HEADER_BYTES = 16

export const DENSE = 0
export const SPARSE = 1

/** The low bits of an element's hash pick its register. The others give its rank. */
export const INDEX_BITS = 14
export const RANK_BITS = 64 - INDEX_BITS
export const REGISTER_COUNT = 2 ** INDEX_BITS

export const corrupted = new CommandError('INVALIDOBJ Corrupted HLL object detected')

/** The string that holds a HyperLogLog. Every change goes through `resize`, even one that keeps the length. */
export interface Storage {
  readonly bytes: Bytes
  /** Cuts the string or pads it with zeros, and returns its bytes to change in place, from `from` up to `to`. */
  resize(length: number, from?: number, to?: number): Bytes
}
