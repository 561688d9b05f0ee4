import { Bytes } from '../../base/bytes'
import type { Block, Heap } from '../../memory/heap'

// A name's code has each of its parts after a marker, which says whether that is a folder or the key itself.
// So codes in plain byte order are names in a tree's order: folders first, and a folder's keys side by side.
// Escapes keep the markers, 0 and 0xff out of the parts. A code is kept as big-endian words, and ends in a 0.

const MARKERS = { folder: 1, key: 2 } as const
export type PartKind = keyof typeof MARKERS

const LOW_ESCAPE = 3
const HIGH_ESCAPE = 0xfe
/** Flipped in the byte that follows an escape. */
const ESCAPED_BIT = 0x80
const PAST_ALL = 0xff

/** Where a stored code starts in its block. The word before it is its owner's. */
export const CODE_WORD = 1

const SCRATCH_BYTES = 4096

function isLastWord(word: number): boolean {
  return (word & 0xff) === 0
}

/** Holds one code at a time, to store it or to compare stored ones with it. */
export class PathCode {
  private readonly scratch = new Uint8Array(SCRATCH_BYTES)
  private bytes = this.scratch
  private view = new DataView(this.bytes.buffer)
  private length = 0
  /** By byte: it needs no escape, and starts no separator. */
  private readonly isPlain = new Uint8Array(256).fill(1, LOW_ESCAPE + 1, HIGH_ESCAPE)

  /** An empty separator makes no folders. Below `deepest` folders, the rest of a name is one part. */
  constructor(
    private readonly heap: Heap,
    private readonly separator: Bytes,
    private readonly deepest: number,
  ) {
    if (separator.length > 0) this.isPlain[separator.at(0)] = 0
  }

  setKey(name: Bytes): this {
    this.reserve(name.length)
    this.bytes[this.appendPath(name)] = MARKERS.key
    return this.close()
  }

  /** The place before a folder's children of one kind that start with `prefix`, or with `isPast` after them. */
  setPlace(folder: Bytes, kind: PartKind, prefix: Bytes, isPast = false): this {
    this.reserve(folder.length + prefix.length)
    this.bytes[this.appendPath(folder)] = MARKERS[kind]
    for (let at = 0; at < prefix.length; at++) this.length = put(this.bytes, this.length, prefix.at(at))
    if (isPast) this.bytes[this.length++] = PAST_ALL
    return this.close()
  }

  store(): Block {
    const { heap, view } = this
    const count = (this.length >>> 2) + 1
    const block = heap.allocate((CODE_WORD + count) * 4)
    const words = heap.words(block)
    const first = heap.offset(block) >>> 2
    words[first] = 0
    for (let nth = 0; nth < count; nth++) words[first + CODE_WORD + nth] = view.getInt32(nth * 4)
    return block
  }

  /** Negative, zero or positive, as the stored code comes before this one, equals it or comes after. */
  orderOf(stored: Block): number {
    const { heap, view } = this
    const words = heap.words(stored)
    for (let at = (heap.offset(stored) >>> 2) + CODE_WORD, own = 0; ; at++, own += 4) {
      const word = words[at]!
      const ownWord = view.getInt32(own)
      if (word !== ownWord) return word >>> 0 < ownWord >>> 0 ? -1 : 1
      if (isLastWord(word)) return 0
    }
  }

  /** A stored code's name, or the path of its first so many folders. */
  decode(stored: Block, folders = Infinity): Bytes {
    const { heap, separator } = this
    const byteAt = (at: number): number =>
      (heap.word(stored, CODE_WORD + (at >>> 2)) >>> ((~at & 3) * 8)) & 0xff
    let end = 1
    let length = 0
    for (let byte = byteAt(end); byte !== 0 && folders > 0; byte = byteAt(++end)) {
      if (isMarker(byte)) folders--
      length += isMarker(byte) ? separator.length : Number(!isEscape(byte))
    }
    const name = Bytes.allocate(length)
    for (let at = 1, to = name.start; at < end; at++) {
      const byte = byteAt(at)
      if (isMarker(byte)) {
        separator.copyTo(name.buffer, to)
        to += separator.length
      } else name.buffer[to++] = isEscape(byte) ? byteAt(++at) ^ ESCAPED_BIT : byte
    }
    return name
  }

  /** How many folders two different stored codes have in common. */
  sharedFolders(a: Block, b: Block): number {
    if (this.separator.length === 0) return 0
    const { heap } = this
    const wordsA = heap.words(a)
    const wordsB = heap.words(b)
    let atA = (heap.offset(a) >>> 2) + CODE_WORD
    let atB = (heap.offset(b) >>> 2) + CODE_WORD
    // Each marker but the first ends a folder.
    let folders = -1
    for (; wordsA[atA] === wordsB[atB]; atA++, atB++) folders += countFlags(markerFlags(wordsA[atA]!))
    const upToDifference = -1 << (24 - (Math.clz32(wordsA[atA]! ^ wordsB[atB]!) & 24))
    return folders + countFlags(markerFlags(wordsA[atA]!) & markerFlags(wordsB[atB]!) & upToDifference)
  }

  /** Writes every part as a folder, and returns where the last one's marker is. */
  private appendPath({ buffer, start, end }: Bytes): number {
    const { bytes, isPlain } = this
    const separatorBytes = this.separator.length
    let folders = separatorBytes > 0 ? 0 : this.deepest
    let marker = 0
    let to = 1
    for (let at = start; at < end; at++) {
      const byte = buffer[at]!
      if (isPlain[byte] === 1) bytes[to++] = byte
      else if (folders < this.deepest && at + separatorBytes <= end && this.separator.occursAt(buffer, at)) {
        bytes[marker] = MARKERS.folder
        marker = to++
        at += separatorBytes - 1
        folders++
      } else to = put(bytes, to, byte)
    }
    this.length = to
    return marker
  }

  private reserve(nameBytes: number): void {
    const needed = 2 * nameBytes + 8
    if (needed <= SCRATCH_BYTES && this.bytes === this.scratch) return
    this.bytes = needed <= SCRATCH_BYTES ? this.scratch : new Uint8Array(needed)
    this.view = new DataView(this.bytes.buffer)
  }

  private close(): this {
    this.view.setInt32(this.length, 0)
    return this
  }
}

function isMarker(byte: number): boolean {
  return byte === MARKERS.folder || byte === MARKERS.key
}

/** The top bit of each of a word's bytes that is a marker: at least 1, but not at least 3. */
function markerFlags(word: number): number {
  const low = word & 0x7f7f7f7f
  return ((low + 0x7f7f7f7f) | 0) & ~((low + 0x7d7d7d7d) | word) & 0x80808080
}

function countFlags(flags: number): number {
  return Math.imul(flags >>> 7, 0x01010101) >>> 24
}

function isEscape(byte: number): boolean {
  return byte === LOW_ESCAPE || byte === HIGH_ESCAPE
}

function put(bytes: Uint8Array, at: number, byte: number): number {
  if (byte > LOW_ESCAPE && byte < HIGH_ESCAPE) {
    bytes[at] = byte
    return at + 1
  }
  bytes[at] = byte <= LOW_ESCAPE ? LOW_ESCAPE : HIGH_ESCAPE
  bytes[at + 1] = byte ^ ESCAPED_BIT
  return at + 2
}
