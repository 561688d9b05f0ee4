import { compress } from 'snappyjs'
import { readAll, type ByteReader } from '../byte-reader'
import { ByteWriter } from '../byte-writer'
import { largestPayload } from '../limits'
import { expectWellFormed, tooLarge } from '../problem'
import type { Packing } from './packing'

/** The block format. snappyjs only writes it: its reader pads a block that was cut short with zeros. */
export const snappy: Packing = {
  unpack: (bytes) => readAll(bytes, readBlock),
  pack: (payload) => compress(payload),
}

function readBlock(reader: ByteReader): Buffer {
  const length = Number(reader.varint())
  if (length > largestPayload) throw tooLarge()
  const payload = new ByteWriter()
  const number = (width: number): number => reader.take(width).readUIntLE(0, width)
  while (payload.length < length) {
    const tag = reader.byte()
    const [kind, size] = [tag & 3, tag >> 2]
    if (kind === 0) payload.put(reader.take((size < 60 ? size : number(size - 59)) + 1))
    else if (kind === 1) payload.copyBack(((size >> 3) << 8) | reader.byte(), (size & 7) + 4)
    else payload.copyBack(number(kind === 2 ? 2 : 4), size + 1)
  }
  expectWellFormed(payload.length === length)
  return payload.written
}
