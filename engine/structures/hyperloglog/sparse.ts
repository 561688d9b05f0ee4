import type { Bytes } from '../../base/bytes'
import { corrupted, HEADER_BYTES, REGISTER_COUNT, type Storage } from './format'

// The registers as runs of equal ranks. Lengths and ranks are stored less one:
//   00llllll            up to 64 empty registers
//   01llllll llllllll   up to 16384 empty registers
//   1rrrrrll            up to 4 registers, of a rank up to 32

const LONG_GAP = 0x40
const RANKED = 0x80
const LONGEST_SHORT_GAP = 64
const LONGEST_RANKED_RUN = 4
const HIGHEST_RANK = 32
/** After a change Redis tries this many times to join neighbours. The bytes depend on where it gives up. */
const JOIN_ATTEMPTS = 5

export const EMPTY_SPARSE = encodeRun(0, REGISTER_COUNT)

/** Raises registers in place. It resumes near its last change, so an ascending series takes one pass. */
export class SparseEditor {
  /** The position of a run, and its first register. */
  private resumeAt = HEADER_BYTES
  private resumeIndex = 0

  constructor(
    private readonly storage: Storage,
    private readonly maxBytes: number,
  ) {}

  /** `outgrown` means that nothing was done, since only the dense encoding can hold the change. */
  raise(index: number, rank: number): 'raised' | 'kept' | 'outgrown' {
    if (rank > HIGHEST_RANK) return 'outgrown'
    const { bytes } = this.storage
    const canResume = index >= this.resumeIndex + runLength(bytes, this.resumeAt)
    let at = canResume ? this.resumeAt : HEADER_BYTES
    let first = canResume ? this.resumeIndex : 0
    let length = runLength(bytes, at)
    let previousAt = at
    let previousFirst = first
    while (first + length <= index) {
      previousAt = at
      previousFirst = first
      first += length
      at += runBytes(bytes.at(at))
      length = runLength(bytes, at)
    }
    this.resumeAt = previousAt
    this.resumeIndex = previousFirst

    const held = runRank(bytes.at(at))
    if (held >= rank) return 'kept'
    const replacement = [
      ...encodeRun(held, index - first),
      ...encodeRun(rank, 1),
      ...encodeRun(held, first + length - index - 1),
    ]
    const replacedBytes = runBytes(bytes.at(at))
    const growth = replacement.length - replacedBytes
    if (growth > 0 && bytes.length + growth > this.maxBytes) return 'outgrown'
    this.splice(at, replacedBytes, replacement)
    this.joinFrom(previousAt)
    return 'raised'
  }

  private joinFrom(at: number): void {
    let { bytes } = this.storage
    for (let attempt = 0; attempt < JOIN_ATTEMPTS && at + 1 < bytes.length; attempt++) {
      const rank = runRank(bytes.at(at))
      const isJoinable = rank > 0 && rank === runRank(bytes.at(at + 1))
      const length = isJoinable ? runLength(bytes, at) + runLength(bytes, at + 1) : Infinity
      if (length <= LONGEST_RANKED_RUN) bytes = this.splice(at, 2, encodeRun(rank, length))
      else at += runBytes(bytes.at(at))
    }
  }

  private splice(at: number, removed: number, inserted: number[]): Bytes {
    const { length } = this.storage.bytes
    const growth = inserted.length - removed
    const bytes = this.storage.resize(length + Math.max(growth, 0))
    const { buffer, start } = bytes
    buffer.copyWithin(start + at + inserted.length, start + at + removed, start + length)
    buffer.set(inserted, start + at)
    return growth < 0 ? this.storage.resize(length + growth) : bytes
  }
}

/** Raises each of `registers` to the one in the string, where that is higher. */
export function mergeSparse(bytes: Bytes, registers: Uint8Array): void {
  let index = 0
  for (let at = HEADER_BYTES; at < bytes.length; at += runBytes(bytes.at(at))) {
    const rank = runRank(bytes.at(at))
    const end = index + runLength(bytes, at)
    if (end > REGISTER_COUNT) throw corrupted
    if (rank > 0) for (; index < end; index++) registers[index] = Math.max(registers[index]!, rank)
    index = end
  }
  if (index < REGISTER_COUNT) throw corrupted
}

/** Adds to `histogram` how many registers have each rank. */
export function tallySparse(bytes: Bytes, histogram: Int32Array): void {
  let total = 0
  for (let at = HEADER_BYTES; at < bytes.length; at += runBytes(bytes.at(at))) {
    const length = runLength(bytes, at)
    histogram[runRank(bytes.at(at))]! += length
    total += length
  }
  if (total !== REGISTER_COUNT) throw corrupted
}

/** The runs in the notation of PFDEBUG DECODE. Unlike the other readers, it shows too few and too many. */
export function describeSparse(bytes: Bytes): string {
  const runs: string[] = []
  for (let at = HEADER_BYTES; at < bytes.length; at += runBytes(bytes.at(at))) {
    // A damaged string can be far too long to spell out.
    if (runs.length > 2 * REGISTER_COUNT) throw corrupted
    const opcode = bytes.at(at)
    const kind = opcode >= RANKED ? `v:${runRank(opcode)},` : opcode >= LONG_GAP ? 'Z:' : 'z:'
    runs.push(`${kind}${runLength(bytes, at)}`)
  }
  return runs.join(' ')
}

function runBytes(opcode: number): number {
  return opcode >= LONG_GAP && opcode < RANKED ? 2 : 1
}

function runRank(opcode: number): number {
  return opcode >= RANKED ? ((opcode - RANKED) >>> 2) + 1 : 0
}

/** Every walk asks this first, so it is where a string that ends too soon is caught. */
function runLength(bytes: Bytes, at: number): number {
  if (at >= bytes.length) throw corrupted
  const opcode = bytes.at(at)
  if (opcode >= RANKED) return (opcode & 3) + 1
  if (opcode < LONG_GAP) return opcode + 1
  if (at + 1 === bytes.length) throw corrupted
  return (((opcode - LONG_GAP) << 8) | bytes.at(at + 1)) + 1
}

function encodeRun(rank: number, length: number): number[] {
  if (length === 0) return []
  if (rank > 0) return [RANKED | ((rank - 1) << 2) | (length - 1)]
  return length > LONGEST_SHORT_GAP ? [LONG_GAP | ((length - 1) >>> 8), (length - 1) & 0xff] : [length - 1]
}
