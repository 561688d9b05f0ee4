import { readAll, type ByteReader } from '../byte-reader'
import { ByteWriter } from '../byte-writer'
import { deeper, Malformed } from '../problem'
import { float32, float32In, isBetween, Named, Pairs, textOrBytes, type Datum, type Structure } from './datum'
import { unfit } from './print-notation'

/** The tags of one kind of value: the first of those that hold its length, and those for 1, 2 and 4 bytes of it. */
interface Heads {
  short?: { tag: number; below: number }
  wide: [number | null, number, number]
}

const heads = {
  string: { short: { tag: 0xa0, below: 32 }, wide: [0xd9, 0xda, 0xdb] },
  array: { short: { tag: 0x90, below: 16 }, wide: [null, 0xdc, 0xdd] },
  map: { short: { tag: 0x80, below: 16 }, wide: [null, 0xde, 0xdf] },
  binary: { wide: [0xc4, 0xc5, 0xc6] },
  extension: { wide: [0xc7, 0xc8, 0xc9] },
} satisfies Record<string, Heads>
const [unsignedTag, signedTag, fixedExtensionTag] = [0xcc, 0xd0, 0xd4]

export const msgpack: Structure = {
  read: (bytes) => readAll(bytes, (reader) => read(reader, 0)),
  write: (datum) => write(new ByteWriter(), datum).written,
}

function read(reader: ByteReader, depth: number): Datum {
  const tag = reader.byte()
  if (tag < 0x80 || tag >= 0xe0) return BigInt.asIntN(8, BigInt(tag))
  if (tag === 0xc0) return null
  if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3
  if (tag === 0xca) return float32(reader.take(4).readFloatBE())
  if (tag === 0xcb) return reader.take(8).readDoubleBE()
  if (tag >= unsignedTag && tag < fixedExtensionTag) {
    const width = 1 << (tag & 3)
    const value = reader.bigEndian(width)
    return tag < signedTag ? value : BigInt.asIntN(8 * width, value)
  }

  const lengthAs = ({ short, wide }: Heads): number | undefined => {
    if (short && tag >= short.tag && tag < short.tag + short.below) return tag - short.tag
    return wide.includes(tag) ? Number(reader.bigEndian(1 << wide.indexOf(tag))) : undefined
  }
  const inner = (): Datum => read(reader, deeper(depth))
  let length
  if ((length = lengthAs(heads.string)) !== undefined) {
    const text = textOrBytes(reader.take(length))
    return typeof text === 'string' ? text : new Named('string', text)
  }
  if ((length = lengthAs(heads.map)) !== undefined)
    return new Pairs(reader.repeat(length, () => [inner(), inner()]))
  if ((length = lengthAs(heads.array)) !== undefined) return reader.repeat(length, inner)
  if ((length = lengthAs(heads.binary)) !== undefined) return reader.take(length)
  length = tag >= fixedExtensionTag ? 1 << (tag - fixedExtensionTag) : lengthAs(heads.extension)
  if (length === undefined) throw new Malformed()
  return new Named('ext', BigInt.asIntN(8, reader.bigEndian(1)), reader.take(length))
}

function write(writer: ByteWriter, datum: Datum): ByteWriter {
  if (datum === null) return writer.byte(0xc0)
  if (typeof datum === 'boolean') return writer.byte(datum ? 0xc3 : 0xc2)
  if (typeof datum === 'number') return writer.byte(0xcb).float(datum, 8)
  if (typeof datum === 'bigint') return writeInteger(writer, datum)
  if (typeof datum === 'string') return writeNamed(writer, new Named('string', Buffer.from(datum)))
  if (Buffer.isBuffer(datum)) return writeHead(writer, heads.binary, datum.length).put(datum)
  if (datum instanceof Named) return writeNamed(writer, datum)
  if (Array.isArray(datum)) return datum.reduce(write, writeHead(writer, heads.array, datum.length))
  return datum.entries.flat().reduce(write, writeHead(writer, heads.map, datum.entries.length))
}

function writeInteger(writer: ByteWriter, value: bigint): ByteWriter {
  if (value >= -32n && value < 128n) return writer.bigEndian(value, 1)
  const power = [8, 16, 32, 64].findIndex(
    (bits) => value === (value < 0n ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)),
  )
  if (power < 0) throw unfit(value)
  return writer.byte((value < 0n ? signedTag : unsignedTag) + power).bigEndian(value, 1 << power)
}

function writeNamed(writer: ByteWriter, named: Named): ByteWriter {
  const [first, second] = named.parts
  const single = float32In(named)
  if (single !== undefined) return writer.byte(0xca).float(single, 4)
  if (named.name === 'string' && Buffer.isBuffer(first) && second === undefined) {
    return writeHead(writer, heads.string, first.length).put(first)
  }
  if (named.name !== 'ext' || !isBetween(first, -128n, 127n) || !Buffer.isBuffer(second)) throw unfit(named)
  const power = [1, 2, 4, 8, 16].indexOf(second.length)
  if (power < 0) writeHead(writer, heads.extension, second.length)
  else writer.byte(fixedExtensionTag + power)
  return writer.bigEndian(first, 1).put(second)
}

function writeHead(writer: ByteWriter, { short, wide }: Heads, length: number): ByteWriter {
  if (short && length < short.below) return writer.byte(short.tag + length)
  const power = wide.findIndex((tag, nth) => tag !== null && length < 256 ** (1 << nth))
  return writer.byte(wide[power]!).bigEndian(length, 1 << power)
}
