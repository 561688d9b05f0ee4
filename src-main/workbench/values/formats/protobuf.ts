import { ByteReader } from '../byte-reader'
import { ByteWriter } from '../byte-writer'
import { attempt, deeper, expectWellFormed, Malformed } from '../problem'
import { float32, float32In, isBetween, isPlainText, Named, Pairs, type Datum, type Structure } from './datum'
import { unfit } from './print-notation'

const wire = { varint: 0n, fixed64: 1n, delimited: 2n, fixed32: 5n }
const lastField = 2n ** 29n - 1n

/** With no schema, fields are known by number, and each is shown as the likeliest type that has the same bytes. */
export const protobuf: Structure = {
  read: (bytes) => interpret(fieldsOf(bytes), 0),
  write: writeMessage,
}

/** Delimited fields stay bytes. `isShortest` tells whether they would be written back the same. */
function fieldsOf(bytes: Buffer): { entries: [Datum, Datum][]; isShortest: boolean } {
  const reader = new ByteReader(bytes)
  const fields = { entries: [] as [Datum, Datum][], isShortest: true }
  const varint = (): bigint => {
    const { left } = reader
    const value = reader.varint()
    if (left - reader.left > 1 && bytes.at(-reader.left - 1) === 0) fields.isShortest = false
    return value
  }
  const valueOf = (type: bigint): Datum => {
    if (type === wire.varint) return BigInt.asIntN(64, varint())
    if (type === wire.delimited) return reader.take(varint())
    if (type === wire.fixed64 || type === wire.fixed32)
      return fixed(reader.take(type === wire.fixed64 ? 8 : 4))
    throw new Malformed()
  }
  while (reader.left > 0) {
    const key = varint()
    expectWellFormed(isBetween(key >> 3n, 1n, lastField))
    fields.entries.push([key >> 3n, valueOf(key & 7n)])
  }
  return fields
}

function fixed(bytes: Buffer): Datum {
  const float = bytes.length === 8 ? bytes.readDoubleLE() : bytes.readFloatLE()
  const isLikelyFloat = Math.abs(float) > 1e-9 && Math.abs(float) < 1e15
  if (bytes.length === 8) return isLikelyFloat ? float : new Named('fixed64', bytes.readBigUInt64LE())
  return isLikelyFloat ? float32(float) : new Named('fixed32', BigInt(bytes.readUInt32LE()))
}

function interpret({ entries }: ReturnType<typeof fieldsOf>, depth: number): Pairs {
  const likeliest = (bytes: Buffer): Datum => {
    const isText = isPlainText(bytes)
    // A message whose first field is a string starts with a line feed.
    const inner = !isText || bytes[0] === 0x0a ? attempt(() => fieldsOf(bytes)) : undefined
    if (inner?.isShortest) return interpret(inner, deeper(depth))
    return isText ? bytes.toString() : bytes
  }
  return new Pairs(
    entries.map(([field, value]) => [field, Buffer.isBuffer(value) ? likeliest(value) : value]),
  )
}

function writeMessage(message: Datum): Buffer {
  if (!(message instanceof Pairs)) throw unfit(message)
  const writer = new ByteWriter()
  for (const [field, value] of message.entries) {
    if (!isBetween(field, 1n, lastField)) throw unfit(new Pairs([[field, value]]))
    writeField((type) => writer.varint((field << 3n) | type), value)
  }
  return writer.written
}

function writeField(begin: (type: bigint) => ByteWriter, value: Datum): ByteWriter {
  if (isBetween(value, -(2n ** 63n), 2n ** 64n - 1n))
    return begin(wire.varint).varint(BigInt.asUintN(64, value))
  if (typeof value === 'number')
    return begin(wire.fixed64).put(new ByteWriter().float(value, 8).written.reverse())
  if (typeof value === 'string' || Buffer.isBuffer(value) || value instanceof Pairs) {
    const bytes = value instanceof Pairs ? writeMessage(value) : Buffer.from(value)
    return begin(wire.delimited).varint(bytes.length).put(bytes)
  }
  if (value instanceof Named && value.parts.length === 1) {
    const [single, [integer]] = [float32In(value), value.parts]
    if (single !== undefined)
      return begin(wire.fixed32).put(new ByteWriter().float(single, 4).written.reverse())
    if (value.name === 'fixed32' && isBetween(integer, 0n, 2n ** 32n - 1n))
      return begin(wire.fixed32).littleEndian(integer, 4)
    if (value.name === 'fixed64' && isBetween(integer, 0n, 2n ** 64n - 1n))
      return begin(wire.fixed64).littleEndian(integer, 8)
  }
  throw unfit(value)
}
