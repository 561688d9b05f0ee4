import { readAll, type ByteReader } from '../byte-reader'
import { ByteWriter } from '../byte-writer'
import { expectWellFormed } from '../problem'
import { startsWith, type Packing } from './packing'

const mark = '\x04\x22\x4d\x18'
const flag = { dictionary: 1, contentChecksum: 4, contentSize: 8, blockChecksum: 16 }
/** Independent blocks of up to 4 MB, which every reader takes, and the checksum of those two bytes. */
const descriptor = '\x60\x70\x73'
const blockBytes = 4 << 20
const storedBlock = 2 ** 31
const shortestMatch = 4
const farthestMatch = 0xffff
/** The format keeps matches this far from a block's end. */
const margin = { matchStart: 12, matchEnd: 5 }

/** The frame format. */
export const lz4: Packing = {
  hasMark: (bytes) => startsWith(bytes, mark),

  unpack: (bytes) =>
    readAll(bytes, (reader) => {
      const payload = new ByteWriter()
      do readFrame(reader, payload)
      while (reader.left > 0)
      return payload.written
    }),

  pack(payload) {
    const frame = new ByteWriter().put(Buffer.from(mark + descriptor, 'latin1'))
    for (let start = 0; start < payload.length; start += blockBytes) {
      const block = payload.subarray(start, start + blockBytes)
      const packed = packBlock(block)
      if (packed.length < block.length) frame.littleEndian(packed.length, 4).put(packed)
      else frame.littleEndian(storedBlock + block.length, 4).put(block)
    }
    return frame.littleEndian(0, 4).written
  },
}

function readFrame(reader: ByteReader, payload: ByteWriter): void {
  reader.expect(mark)
  const flags = reader.byte()
  expectWellFormed(flags >> 6 === 1 && !(flags & flag.dictionary))
  reader.take(flags & flag.contentSize ? 10 : 2)
  for (let size; (size = Number(reader.littleEndian(4))) > 0;) {
    const block = reader.take(size % storedBlock)
    if (size >= storedBlock) payload.put(block)
    else readAll(block, (sequences) => readBlock(sequences, payload))
    if (flags & flag.blockChecksum) reader.take(4)
  }
  if (flags & flag.contentChecksum) reader.take(4)
}

function readBlock(reader: ByteReader, payload: ByteWriter): void {
  const lengthFrom = (nibble: number): number => {
    let length = nibble
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = reader.byte()
    return length
  }
  for (;;) {
    const token = reader.byte()
    payload.put(reader.take(lengthFrom(token >> 4)))
    if (reader.left === 0) return
    payload.copyBack(reader.byte() | (reader.byte() << 8), lengthFrom(token & 15) + shortestMatch)
  }
}

function packBlock(block: Buffer): Buffer {
  const packed = new ByteWriter()
  const lastSeen = new Int32Array(1 << 16)
  let written = 0

  const finishLength = (length: number): void => {
    for (let rest = length - 15; rest >= 0; rest -= 255) packed.byte(Math.min(rest, 255))
  }
  const writeLiterals = (end: number, matchLength: number): void => {
    packed.byte((Math.min(end - written, 15) << 4) | Math.min(matchLength, 15))
    finishLength(end - written)
    packed.put(block.subarray(written, end))
  }

  for (let at = 1; at <= block.length - margin.matchStart; at = Math.max(at + 1, written)) {
    const word = block.readInt32LE(at)
    const hash = Math.imul(word, 0x9e3779b1) >>> 16
    const distance = at - lastSeen[hash]!
    lastSeen[hash] = at
    if (distance > farthestMatch || block.readInt32LE(at - distance) !== word) continue
    let end = at + shortestMatch
    while (end < block.length - margin.matchEnd && block[end] === block[end - distance]) end++
    writeLiterals(at, end - at - shortestMatch)
    packed.littleEndian(distance, 2)
    finishLength(end - at - shortestMatch)
    written = end
  }
  writeLiterals(block.length, 0)
  return packed.written
}
