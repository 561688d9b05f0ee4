import { readAll, type ByteReader } from '../byte-reader'
import { ByteWriter } from '../byte-writer'
import { deeper, expectWellFormed } from '../problem'
import {
  float32,
  float32In,
  isBetween,
  isNumeric,
  Named,
  Pairs,
  textOrBytes,
  unsignedOf,
  type Datum,
  type Structure,
} from './datum'
import { unfit } from './print-notation'

const major = { unsigned: 0, negative: 1, bytes: 2, text: 3, array: 4, map: 5, tag: 6, simple: 7 }
const simpleValues: Datum[] = [false, true, null]
const [firstSimple, undefinedSimple, indefinite, stop] = [20, 23, 31, 0xff]
const [halfTag, singleTag, doubleTag] = [0xf9, 0xfa, 0xfb]
const bignumTag = 2n
const largestArgument = 2n ** 64n - 1n
/** Past this, a big number stays a tag around bytes: its digits would take long to work out. */
const longestBignum = 1024

export const cbor: Structure = {
  read: (bytes) => readAll(bytes, (reader) => read(reader, 0)),
  write: (datum) => write(new ByteWriter(), datum).written,
}

function read(reader: ByteReader, depth: number): Datum {
  const head = reader.byte()
  if (head === halfTag) return new Named('float16', halfOf(Number(reader.bigEndian(2))))
  if (head === singleTag) return float32(reader.take(4).readFloatBE())
  if (head === doubleTag) return reader.take(8).readDoubleBE()

  const [type, size] = [head >> 5, head & 31]
  expectWellFormed(size < 28 || (size === indefinite && type >= major.bytes && type <= major.map))
  const argument = size < 24 || size === indefinite ? BigInt(size) : reader.bigEndian(1 << (size - 24))
  const inner = (): Datum => read(reader, deeper(depth))
  const items = <Item>(readItem: () => Item): Item[] => {
    if (size !== indefinite) return reader.repeat(argument, readItem)
    const found: Item[] = []
    while (reader.peek() !== stop) found.push(readItem())
    reader.byte()
    return found
  }
  const chunk = (): Buffer => {
    expectWellFormed(reader.peek()! >> 5 === type)
    return Buffer.from(inner() as string | Buffer)
  }

  switch (type) {
    case major.unsigned:
      return argument
    case major.negative:
      return -1n - argument
    case major.bytes:
    case major.text: {
      const bytes = size === indefinite ? Buffer.concat(items(chunk)) : reader.take(argument)
      if (type === major.bytes) return bytes
      const text = textOrBytes(bytes)
      expectWellFormed(typeof text === 'string')
      return text
    }
    case major.array:
      return items(inner)
    case major.map:
      return new Pairs(items(() => [inner(), inner()]))
    case major.tag:
      return tagged(argument, inner())
    default:
      if (size === undefinedSimple) return new Named('undefined')
      return size >= firstSimple && size < 24
        ? simpleValues[size - firstSimple]!
        : new Named('simple', argument)
  }
}

function tagged(tag: bigint, content: Datum): Datum {
  const isBignum =
    (tag | 1n) === bignumTag + 1n && Buffer.isBuffer(content) && content.length <= longestBignum
  if (!isBignum) return new Named('tag', tag, content)
  return tag === bignumTag ? unsignedOf(content) : -1n - unsignedOf(content)
}

function write(writer: ByteWriter, datum: Datum): ByteWriter {
  if (datum === null || typeof datum === 'boolean') {
    return writeHead(writer, major.simple, firstSimple + simpleValues.indexOf(datum))
  }
  if (typeof datum === 'number') return writer.byte(doubleTag).float(datum, 8)
  if (typeof datum === 'bigint') return writeInteger(writer, datum)
  if (typeof datum === 'string')
    return writeHead(writer, major.text, Buffer.byteLength(datum)).put(Buffer.from(datum))
  if (Buffer.isBuffer(datum)) return writeHead(writer, major.bytes, datum.length).put(datum)
  if (datum instanceof Named) return writeNamed(writer, datum)
  if (Array.isArray(datum)) return datum.reduce(write, writeHead(writer, major.array, datum.length))
  return datum.entries.flat().reduce(write, writeHead(writer, major.map, datum.entries.length))
}

function writeInteger(writer: ByteWriter, value: bigint): ByteWriter {
  const [type, argument] = value < 0n ? [major.negative, -1n - value] : [major.unsigned, value]
  if (argument <= largestArgument) return writeHead(writer, type, argument)
  const digits = argument.toString(16)
  const bytes = Buffer.from(digits.length % 2 === 1 ? `0${digits}` : digits, 'hex')
  return write(writeHead(writer, major.tag, bignumTag + BigInt(type)), bytes)
}

function writeNamed(writer: ByteWriter, named: Named): ByteWriter {
  const [first, second] = named.parts
  const call = `${named.name}/${named.parts.length}`
  const single = float32In(named)
  if (single !== undefined) return writer.byte(singleTag).float(single, 4)
  const half = call === 'float16/1' && isNumeric(first) ? bitsOfHalf(Number(first)) : undefined
  if (half !== undefined) return writer.byte(halfTag).bigEndian(half, 2)
  if (call === 'undefined/0') return writeHead(writer, major.simple, undefinedSimple)
  if (call === 'simple/1' && isBetween(first, 0n, 255n)) return writeHead(writer, major.simple, first)
  if (call !== 'tag/2' || !isBetween(first, 0n, largestArgument)) throw unfit(named)
  return write(writeHead(writer, major.tag, first), second as Datum)
}

function writeHead(writer: ByteWriter, type: number, argument: number | bigint): ByteWriter {
  if (argument < 24) return writer.byte((type << 5) | Number(argument))
  const power = [1, 2, 4, 8].findIndex((width) => argument < 256 ** width)
  return writer.byte((type << 5) | (24 + power)).bigEndian(argument, 1 << power)
}

function halfOf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023]
  const sign = bits >> 15 ? -1 : 1
  if (exponent === 31) return fraction ? NaN : sign * Infinity
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25)
}

/** Undefined unless 16 bits hold exactly this number. */
function bitsOfHalf(value: number): number | undefined {
  if (Number.isNaN(value)) return 0x7e00
  const size = Math.abs(value)
  const exponent = Math.max(-14, Math.floor(Math.log2(size)))
  const magnitude = size === Infinity ? 0x7c00 : (exponent + 14) * 1024 + size * 2 ** (10 - exponent)
  const bits = (value < 0 || Object.is(value, -0) ? 0x8000 : 0) | magnitude
  return Object.is(halfOf(bits), value) ? bits : undefined
}
