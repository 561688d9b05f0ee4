import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { highHalf, int64FromHalves, lowHalf, type Int64 } from '../../base/int64'
import { DENSE_BYTES, denseRegister, groupAt, mergeDense, setDenseRegister, writeDense } from './dense'
import { createHistogram, estimate } from './estimate'
import {
  CACHE_AT,
  DENSE,
  ENCODING_AT,
  HEADER_BYTES,
  INDEX_BITS,
  MAGIC,
  RANK_BITS,
  REGISTER_COUNT,
  SPARSE,
  type Storage,
} from './format'
import { murmurHash64A } from './murmur'
import { describeSparse, EMPTY_SPARSE, mergeSparse, SparseEditor, tallySparse } from './sparse'

const HASH_SEED = 0xadc83b19
/** The top bit of the cached count says that it is out of date. */
const STALE_AT = CACHE_AT + 7
const STALE = 0x80

const MAGIC_BYTES = Bytes.of(MAGIC)
const EMPTY = Bytes.wrap(
  Buffer.from([...MAGIC_BYTES.view(), SPARSE, ...new Uint8Array(10), STALE, ...EMPTY_SPARSE]),
)

const notHyperLogLog = new CommandError('WRONGTYPE Key is not a valid HyperLogLog string value.')

const hash = new Int32Array(2)

/** One byte for each register, all empty: what HyperLogLogs are merged into. */
export function createRegisters(): Uint8Array {
  return new Uint8Array(REGISTER_COUNT)
}

export function countRegisters(registers: Uint8Array): Int64 {
  const histogram = createHistogram()
  for (let index = 0; index < REGISTER_COUNT; index++) histogram[registers[index]!]!++
  return estimate(histogram)
}

/** A short-lived view of a string as a HyperLogLog, whose bytes are Redis's after any series of changes. */
export class HyperLogLog {
  private readonly sparse: SparseEditor

  /** Throws unless the string has a HyperLogLog's header. Damaged registers throw when they are met. */
  constructor(
    private readonly storage: Storage,
    sparseMaxBytes: number,
  ) {
    if (!hasHeader(storage.bytes)) throw notHyperLogLog
    this.sparse = new SparseEditor(storage, sparseMaxBytes)
  }

  /** Makes the string an empty HyperLogLog. */
  static initialize(storage: Storage): void {
    const { buffer, start } = storage.resize(EMPTY.length)
    EMPTY.copyTo(buffer, start)
  }

  get isDense(): boolean {
    return this.storage.bytes.at(ENCODING_AT) === DENSE
  }

  /** Undefined when it is out of date. */
  get cachedCount(): Int64 | undefined {
    const { buffer, start } = this.storage.bytes
    if (buffer[start + STALE_AT]! & STALE) return undefined
    return int64FromHalves(buffer.readInt32LE(start + CACHE_AT + 4), buffer.readInt32LE(start + CACHE_AT))
  }

  cacheCount(count: Int64): void {
    const { buffer, start } = this.edit(CACHE_AT, HEADER_BYTES)
    buffer.writeInt32LE(lowHalf(count), start + CACHE_AT)
    buffer.writeInt32LE(highHalf(count), start + CACHE_AT + 4)
  }

  /** Estimates from the registers, and changes nothing. */
  count(): Int64 {
    if (this.isDense) return countRegisters(this.registers())
    const histogram = createHistogram()
    tallySparse(this.storage.bytes, histogram)
    return estimate(histogram)
  }

  /** Returns whether a register changed. */
  add(element: Bytes): boolean {
    murmurHash64A(element, HASH_SEED, hash)
    const raised = this.raise(hash[0]! & (REGISTER_COUNT - 1), rankOf(hash[0]!, hash[1]!))
    if (raised) this.markStale()
    return raised
  }

  registers(): Uint8Array {
    const registers = createRegisters()
    this.mergeInto(registers)
    return registers
  }

  mergeInto(registers: Uint8Array): void {
    if (this.isDense) mergeDense(this.storage.bytes, registers)
    else mergeSparse(this.storage.bytes, registers)
  }

  /** Takes on `registers`, none of which is lower than its own. */
  raiseTo(registers: Uint8Array): void {
    for (let index = 0; index < REGISTER_COUNT; index++) {
      if (registers[index] === 0) continue
      if (this.isDense) break
      this.raise(index, registers[index]!)
    }
    if (this.isDense) writeDense(this.edit(), registers)
    this.markStale()
  }

  /** Returns whether it was sparse. */
  makeDense(): boolean {
    if (this.isDense) return false
    const registers = this.registers()
    const bytes = this.storage.resize(DENSE_BYTES)
    bytes.buffer[bytes.start + ENCODING_AT] = DENSE
    writeDense(bytes, registers)
    return true
  }

  /** The runs of a sparse HyperLogLog, as text. */
  describeRuns(): string {
    return describeSparse(this.storage.bytes)
  }

  private raise(index: number, rank: number): boolean {
    if (!this.isDense) {
      const outcome = this.sparse.raise(index, rank)
      if (outcome !== 'outgrown') return outcome === 'raised'
      this.makeDense()
    }
    if (denseRegister(this.storage.bytes, index) >= rank) return false
    const at = groupAt(0, index)
    setDenseRegister(this.edit(at, at + 3), index, rank)
    return true
  }

  private markStale(): void {
    const { buffer, start } = this.edit(STALE_AT, STALE_AT + 1)
    buffer[start + STALE_AT]! |= STALE
  }

  private edit(from?: number, to?: number): Bytes {
    return this.storage.resize(this.storage.bytes.length, from, to)
  }
}

function hasHeader(bytes: Bytes): boolean {
  if (bytes.length < HEADER_BYTES || !MAGIC_BYTES.occursAt(bytes.buffer, bytes.start)) return false
  return bytes.at(ENCODING_AT) === SPARSE || (bytes.at(ENCODING_AT) === DENSE && bytes.length === DENSE_BYTES)
}

/** The position, from 1, of the lowest bit that is set above a hash's index bits. */
function rankOf(low: number, high: number): number {
  const rest = low >>> INDEX_BITS
  if (rest !== 0) return 32 - Math.clz32(rest & -rest)
  return high !== 0 ? RANK_BITS - Math.clz32(high & -high) : RANK_BITS + 1
}
