import { copyBytes } from '../base/buffers'
import type { Bytes } from '../base/bytes'

// LZF, as RDB files and packed list nodes hold it. A control byte below 32 opens a run of that many
// literals, plus one. Any other is a match: 3 bits of length (7 takes a further byte), 13 bits of distance.

const LONGEST_RUN = 32
const SHORTEST_MATCH = 3
const LONG_MATCH = 7
const LONGEST_MATCH = 2 + LONG_MATCH + 255
const FARTHEST_MATCH = 2 ** 13
const HASH_BITS = 14

/** No input grows by more than this when it is decompressed. */
export const LZF_LARGEST_RATIO = LONGEST_MATCH / 3

/** Where three bytes with this hash were last seen, from the start of their input. */
const lastSeen = new Int32Array(2 ** HASH_BITS)

/** Returns how much of `target` was used, or 0 if the result does not fit it. */
export function lzfCompress(source: Bytes, target: Bytes): number {
  const { buffer: input, start, end } = source
  const { buffer: output, end: limit } = target
  let out = target.start
  let literalsFrom = start
  for (let at = start; at + SHORTEST_MATCH <= end;) {
    const triple = (input[at]! << 16) | (input[at + 1]! << 8) | input[at + 2]!
    const slot = Math.imul(triple, 0x9e3779b1) >>> (32 - HASH_BITS)
    // The table is never cleared: a stale entry is only a guess, and every guess is checked.
    const earlier = start + lastSeen[slot]!
    lastSeen[slot] = at - start
    let length = 0
    if (earlier < at && at - earlier <= FARTHEST_MATCH) {
      const longest = Math.min(LONGEST_MATCH, end - at)
      while (length < longest && input[earlier + length] === input[at + length]) length++
    }
    if (length < SHORTEST_MATCH) {
      at++
      continue
    }
    const isLong = length - 2 >= LONG_MATCH
    if (out + literalsSize(at - literalsFrom) + (isLong ? 3 : 2) > limit) return 0
    out = writeLiterals(input, literalsFrom, at, output, out)
    const distance = at - earlier - 1
    output[out++] = (Math.min(length - 2, LONG_MATCH) << 5) | (distance >>> 8)
    if (isLong) output[out++] = length - 2 - LONG_MATCH
    output[out++] = distance & 0xff
    literalsFrom = at += length
  }
  if (out + literalsSize(end - literalsFrom) > limit) return 0
  return writeLiterals(input, literalsFrom, end, output, out) - target.start
}

function literalsSize(count: number): number {
  return count + Math.ceil(count / LONGEST_RUN)
}

function writeLiterals(input: Buffer, from: number, to: number, output: Buffer, out: number): number {
  while (from < to) {
    const count = Math.min(LONGEST_RUN, to - from)
    output[out] = count - 1
    copyBytes(input, from, from + count, output, out + 1)
    from += count
    out += count + 1
  }
  return out
}

/** Whether `source` was sound and filled `target` exactly. Nothing outside the two ranges is touched. */
export function lzfDecompress(source: Bytes, target: Bytes): boolean {
  return new LzfDecoder(source, target).advance(Infinity) === 'done'
}

/** Decompresses a piece at a time. */
export class LzfDecoder {
  private at: number
  private out: number

  constructor(
    private readonly source: Bytes,
    private readonly target: Bytes,
  ) {
    this.at = source.start
    this.out = target.start
  }

  /** Produces about `count` more bytes. */
  advance(count: number): 'done' | 'more' | 'damaged' {
    const { buffer: input, end } = this.source
    const { buffer: output, start, end: limit } = this.target
    let { at, out } = this
    for (const pause = out + count; at < end && out < pause;) {
      const control = input[at++]!
      if (control < LONGEST_RUN) {
        const runEnd = at + control + 1
        if (runEnd > end || out + control + 1 > limit) return 'damaged'
        while (at < runEnd) output[out++] = input[at++]!
        continue
      }
      let length = control >>> 5
      if (at + (length === LONG_MATCH ? 2 : 1) > end) return 'damaged'
      if (length === LONG_MATCH) length += input[at++]!
      let from = out - (((control & 0x1f) << 8) | input[at++]!) - 1
      const matchEnd = out + length + 2
      if (from < start || matchEnd > limit) return 'damaged'
      while (out < matchEnd) output[out++] = output[from++]!
    }
    this.at = at
    this.out = out
    return at < end ? 'more' : out === limit ? 'done' : 'damaged'
  }
}
