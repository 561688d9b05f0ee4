import type { Bytes } from '../base/bytes'

// Bit 0 is the highest bit of the first byte. Offsets pass 2^32, so they are divided and never shifted.

/** Below this many bytes, making a view of words costs more than it saves. */
const FEWEST_FOR_WORDS = 64
const NO_WORDS = new Int32Array(0)

export function byteOfBit(offset: number): number {
  return Math.floor(offset / 8)
}

/** Bits past the end are 0. */
export function bitAt(bytes: Bytes, offset: number): number {
  const index = byteOfBit(offset)
  return index < bytes.length ? (bytes.at(index) >>> (7 - (offset & 7))) & 1 : 0
}

/** Counts the ones from bit `from` up to but not including bit `to`. The range is not empty. */
export function countOnes(bytes: Bytes, from: number, to: number): number {
  const { buffer } = bytes
  const start = bytes.start + byteOfBit(from)
  const end = bytes.start + byteOfBit(to - 1) + 1
  const { words, wordsStart } = alignedWords(buffer, start, end)
  let count = 0
  for (let at = start; at < wordsStart; at++) count += onesIn(buffer[at]!)
  for (let index = 0; index < words.length; index++) count += onesIn(words[index]!)
  for (let at = wordsStart + words.byteLength; at < end; at++) count += onesIn(buffer[at]!)
  return count - onesIn(buffer[start]! & ~bitsFrom(from)) - onesIn(buffer[end - 1]! & ~bitsThrough(to - 1))
}

/** The offset of the first `bit` from `from` up to but not including `to`, or -1. The range is not empty. */
export function findBit(bytes: Bytes, bit: number, from: number, to: number): number {
  const { buffer, start } = bytes
  const other = bit === 1 ? 0 : 0xff
  const end = start + byteOfBit(to - 1) + 1
  let at = start + byteOfBit(from)
  let matches = (buffer[at]! ^ other) & bitsFrom(from)
  if (matches === 0) {
    at = skipBytes(buffer, other, at + 1, end)
    if (at === end) return -1
    matches = buffer[at]! ^ other
  }
  const offset = (at - start) * 8 + Math.clz32(matches) - 24
  return offset < to ? offset : -1
}

/** The position of the first byte that is not `byte`, or `end`. */
function skipBytes(buffer: Buffer, byte: number, start: number, end: number): number {
  const { words, wordsStart } = alignedWords(buffer, start, end)
  const word = Math.imul(byte, 0x01010101)
  let at = start
  while (at < wordsStart && buffer[at] === byte) at++
  if (at < wordsStart) return at
  let index = 0
  while (index < words.length && words[index] === word) index++
  at += index * 4
  while (at < end && buffer[at] === byte) at++
  return at
}

/** The whole words inside a range, and the position of the first. */
function alignedWords(buffer: Buffer, start: number, end: number): { words: Int32Array; wordsStart: number } {
  if (end - start < FEWEST_FOR_WORDS) return { words: NO_WORDS, wordsStart: start }
  const wordsStart = start + (-(buffer.byteOffset + start) & 3)
  const words = new Int32Array(buffer.buffer, buffer.byteOffset + wordsStart, (end - wordsStart) >>> 2)
  return { words, wordsStart }
}

/** A mask of the bit at `offset` and those after it in its byte. */
function bitsFrom(offset: number): number {
  return 0xff >>> (offset & 7)
}

/** A mask of the bit at `offset` and those before it in its byte. */
function bitsThrough(offset: number): number {
  return 0xff00 >>> ((offset & 7) + 1)
}

function onesIn(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}
