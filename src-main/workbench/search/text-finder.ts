import { isUtf8 } from 'node:buffer'
import type { Bytes } from '../../../engine'
import type { MarkedExcerpt } from '../../api/search'

/** How much of a value is looked through at a time. */
export const chunkBytes = 128 * 1024
const shownBefore = 32
const shownAfter = 160

/** Reads the bytes of a value from `start`, or fewer at its end. */
type ReadPart = (start: number, length: number) => Promise<Buffer>

/** Finds one text in bytes. Without `matchCase`, letters of any alphabet match in either case. */
export class TextFinder {
  /** Over text that holds one byte to a character. */
  private readonly pattern: RegExp
  /** In bytes. A letter's cases need not be equally long. */
  private readonly longestMatch: number

  constructor(text: Uint8Array, matchCase: boolean) {
    const spellings = charactersOf(Buffer.from(text)).map((bytes) => (matchCase ? [bytes] : casesOf(bytes)))
    const escape = (bytes: Buffer): string => bytes.toString('hex').replace(/../g, '\\x$&')
    this.pattern = new RegExp(spellings.map((each) => `(?:${each.map(escape).join('|')})`).join(''), 'g')
    this.longestMatch = spellings.reduce(
      (sum, each) => sum + Math.max(...each.map(({ length }) => length)),
      0,
    )
  }

  occursIn(value: Bytes): boolean {
    return value.toString().search(this.pattern) >= 0
  }

  /** The excerpt round the first match. */
  findIn(value: Buffer): MarkedExcerpt | null {
    const offset = this.offsetIn(value)
    return offset < 0 ? null : this.excerptAt(value, offset, 0)
  }

  /** As `findIn`, a chunk at a time. Chunks overlap, so that a match and what is shown round it lie within one. */
  async findInParts(read: ReadPart): Promise<{ offset: number; excerpt: MarkedExcerpt } | null> {
    for (let from = 0; ; from += chunkBytes) {
      const lead = Math.min(from, shownBefore)
      const length = lead + chunkBytes + this.longestMatch + shownAfter + 1
      const chunk = await read(from - lead, length)
      const found = this.offsetIn(chunk.subarray(lead))
      const isLast = chunk.length < length
      if (found >= 0 && (found < chunkBytes || isLast))
        return { offset: from + found, excerpt: this.excerptAt(chunk, lead + found, from - lead) }
      if (isLast) return null
    }
  }

  private offsetIn(bytes: Buffer): number {
    return bytes.toString('latin1').search(this.pattern)
  }

  /** `chunkStart` is where in its value the chunk lies. */
  private excerptAt(chunk: Buffer, offset: number, chunkStart: number): MarkedExcerpt {
    let start = Math.max(0, offset - shownBefore)
    let end = Math.min(chunk.length, offset + this.longestMatch + shownAfter)
    while (chunkStart + start > 0 && start < offset && isContinuation(chunk[start])) start++
    for (let back = 0; back < 3 && isContinuation(chunk[end]); back++) end--
    const marks = [...chunk.toString('latin1', offset, end).matchAll(this.pattern)]
      .flatMap(({ index, 0: { length } }) => [index, index + length])
      .map((at) => at + offset - start)
    // A copy, or the excerpt would keep the whole reply alive.
    const bytes = new Uint8Array(chunk.subarray(start, end))
    return { bytes, marks, isCutBefore: chunkStart + start > 0, isCutAfter: end < chunk.length }
  }
}

function isContinuation(byte = 0): boolean {
  return byte >> 6 === 2
}

function charactersOf(text: Buffer): Buffer[] {
  const characters: Buffer[] = []
  for (let at = 0; at < text.length; at += characters.at(-1)!.length) {
    const length = [1, 2, 3, 4].find((length) => isUtf8(text.subarray(at, at + length))) ?? 1
    characters.push(text.subarray(at, at + length))
  }
  return characters
}

function casesOf(bytes: Buffer): Buffer[] {
  if (!isUtf8(bytes)) return [bytes]
  const letter = bytes.toString()
  // "ß" in upper case is two letters, which is no longer the same text.
  return [...new Set([letter, letter.toLowerCase(), letter.toUpperCase()])]
    .filter(({ length }) => length === letter.length)
    .map((spelling) => Buffer.from(spelling))
}
