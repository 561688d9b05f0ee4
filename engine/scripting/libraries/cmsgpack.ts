import { Bytes } from '../../base/bytes'
import { highHalf, lowHalf } from '../../base/int64'
import type { HostFunction, Stack } from '../lua/stack'
import { ByteWriter } from './byte-writer'

/** A table nested deeper is packed as nil, which is how a cycle ends. */
const DEEPEST_PACKED = 16
const DEEPEST_UNPACKED = 1000

const NIL = 0xc0
const FALSE = 0xc2
const TRUE = 0xc3
const FLOAT32 = 0xca
const FLOAT64 = 0xcb
/** Each is followed by the markers of the wider forms. */
const UINT8 = 0xcc
const INT8 = 0xd0
const STRING8 = 0xd9
const ARRAY16 = 0xdc
const MAP16 = 0xde
/** These hold a small length in their low bits. */
const SHORT_MAP = 0x80
const SHORT_ARRAY = 0x90
const SHORT_STRING = 0xa0

class Packer extends ByteWriter {
  constructor(private readonly stack: Stack) {
    super()
  }

  /** Packs the value on top, and pops it. */
  value(depth: number): void {
    const { stack } = this
    const type = stack.type(-1)
    if (type === 'string') this.string(stack.bytes(-1)!)
    else if (type === 'number') this.number(stack.number(-1))
    else if (type === 'boolean') this.byte(stack.boolean(-1) ? TRUE : FALSE)
    else if (type === 'table' && depth < DEEPEST_PACKED) this.table(depth + 1)
    else this.byte(NIL)
    stack.pop()
  }

  private string(bytes: Bytes): void {
    const { length } = bytes
    if (length < 32) this.byte(SHORT_STRING + length)
    else if (length < 256) this.integer(STRING8, 1, length)
    else this.wideLength(STRING8 + 1, length)
    this.append(bytes)
  }

  private number(value: number): void {
    if (!Number.isInteger(value) || value >= 2 ** 63 || value < -(2 ** 63)) {
      const isFloat = Math.fround(value) === value
      this.byte(isFloat ? FLOAT32 : FLOAT64)
      if (isFloat) this.fixed(4, (buffer, at) => buffer.writeFloatBE(value, at))
      else this.fixed(8, (buffer, at) => buffer.writeDoubleBE(value, at))
    } else if (value >= -32 && value < 128) this.byte(value & 0xff)
    else {
      const magnitude = value < 0 ? -2 * value - 1 : value
      const form = magnitude < 2 ** 8 ? 0 : magnitude < 2 ** 16 ? 1 : magnitude < 2 ** 32 ? 2 : 3
      this.integer((value < 0 ? INT8 : UINT8) + form, 1 << form, value)
    }
  }

  private table(depth: number): void {
    const { stack } = this
    stack.reserve(4)
    let count = 0
    let highest = 0
    for (stack.pushNil(); stack.next(); stack.pop()) {
      const key = stack.type(-2) === 'number' ? stack.number(-2) : NaN
      highest = Number.isInteger(key) && key > 0 ? Math.max(highest, key) : NaN
      count++
    }
    const isArray = highest === count
    if (count < 16) this.byte((isArray ? SHORT_ARRAY : SHORT_MAP) + count)
    else this.wideLength(isArray ? ARRAY16 : MAP16, count)
    if (isArray) {
      for (let position = 1; position <= count; position++) {
        stack.pushItem(-1, position)
        this.value(depth)
      }
    } else {
      for (stack.pushNil(); stack.next();) {
        stack.pushCopy(-2)
        this.value(depth)
        this.value(depth)
      }
    }
  }

  private wideLength(marker16: number, length: number): void {
    if (length < 2 ** 16) this.integer(marker16, 2, length)
    else this.integer(marker16 + 1, 4, length)
  }

  private integer(marker: number, size: number, value: number): void {
    this.byte(marker)
    if (size === 8) this.bigEndian(4, highHalf(value))
    this.bigEndian(Math.min(size, 4), lowHalf(value))
  }

  private bigEndian(size: number, word: number): void {
    for (let shift = size * 8 - 8; shift >= 0; shift -= 8) this.byte((word >> shift) & 0xff)
  }
}

class Unpacker {
  constructor(
    private readonly stack: Stack,
    private readonly data: Bytes,
    private position: number,
  ) {}

  /** Where the next value starts, or -1 at the end. */
  get offset(): number {
    return this.position < this.data.end ? this.position - this.data.start : -1
  }

  push(depth: number): void {
    const { stack } = this
    const { buffer } = this.data
    if (depth > DEEPEST_UNPACKED) stack.fail('stack overflow (in function mp_decode_to_lua_array)')
    const marker = buffer[this.skip(1)]!
    if (marker < SHORT_MAP || marker >= 0xe0) stack.pushNumber((marker << 24) >> 24)
    else if (marker < SHORT_ARRAY) this.pushMap(marker - SHORT_MAP, depth)
    else if (marker < SHORT_STRING) this.pushArray(marker - SHORT_ARRAY, depth)
    else if (marker < NIL) this.pushString(marker - SHORT_STRING)
    else if (marker === NIL) stack.pushNil()
    else if (marker === FALSE || marker === TRUE) stack.pushBoolean(marker === TRUE)
    else if (marker === FLOAT32) stack.pushNumber(buffer.readFloatBE(this.skip(4)))
    else if (marker === FLOAT64) stack.pushNumber(buffer.readDoubleBE(this.skip(8)))
    else if (marker === UINT8 + 3 || marker === INT8 + 3) {
      const at = this.skip(8)
      stack.pushNumber(buffer.readInt32BE(at) * 2 ** 32 + buffer.readUInt32BE(at + 4))
    } else if (marker >= MAP16) this.pushMap(this.unsigned(2 << (marker - MAP16)), depth)
    else if (marker >= ARRAY16) this.pushArray(this.unsigned(2 << (marker - ARRAY16)), depth)
    else if (marker >= STRING8) this.pushString(this.unsigned(1 << (marker - STRING8)))
    else if (marker >= INT8 && marker < INT8 + 3) {
      const size = 1 << (marker - INT8)
      stack.pushNumber(buffer.readIntBE(this.skip(size), size))
    } else if (marker >= UINT8 && marker < INT8) stack.pushNumber(this.unsigned(1 << (marker - UINT8)))
    else stack.fail('Bad data format in input.')
  }

  private pushString(length: number): void {
    const start = this.skip(length)
    this.stack.pushBytes(new Bytes(this.data.buffer, start, start + length))
  }

  private pushArray(length: number, depth: number): void {
    const { stack } = this
    stack.reserve(3)
    stack.pushTable()
    for (let position = 1; position <= length; position++) {
      this.push(depth + 1)
      stack.setItem(position)
    }
  }

  private pushMap(length: number, depth: number): void {
    const { stack } = this
    stack.reserve(4)
    stack.pushTable()
    for (let i = 0; i < length; i++) {
      this.push(depth + 1)
      this.push(depth + 1)
      stack.setPair()
    }
  }

  private unsigned(size: number): number {
    return this.data.buffer.readUIntBE(this.skip(size), size)
  }

  /** Returns where the skipped bytes start. */
  private skip(length: number): number {
    if (this.position + length > this.data.end) this.stack.fail('Missing bytes in input.')
    this.position += length
    return this.position - length
  }
}

/** With neither a limit nor an offset it returns all values; otherwise the next offset comes before them. */
function unpack(stack: Stack, limit: number, offset: number): number {
  const data = stack.bytesArgument(1).copy()
  if (offset < 0 || limit < 0) {
    stack.fail(`Invalid request to unpack with offset of ${offset} and limit of ${data.length}.`)
  }
  if (offset > data.length) stack.fail(`Start offset ${offset} greater than input length ${data.length}.`)
  const takesAll = limit === 0 && offset === 0
  const unpacker = new Unpacker(stack, data, data.start + offset)
  stack.top = 0
  for (let count = 0; unpacker.offset >= 0 && (takesAll || count < limit); count++) {
    stack.reserve(2)
    unpacker.push(0)
  }
  if (!takesAll) {
    stack.pushNumber(unpacker.offset)
    stack.insert(1)
  }
  return stack.top
}

export const cmsgpack: Record<string, HostFunction | string> = {
  pack: (stack) => {
    const count = stack.top
    if (count === 0) stack.failArgument(0, 'MessagePack pack needs input.')
    const packer = new Packer(stack)
    for (let index = 1; index <= count; index++) {
      stack.pushCopy(index)
      packer.value(0)
    }
    stack.pushBytes(packer.finish())
    return 1
  },
  unpack: (stack) => unpack(stack, 0, 0),
  unpack_one: (stack) => unpack(stack, 1, stack.integerArgument(2, 0)),
  unpack_limit: (stack) => unpack(stack, stack.integerArgument(2), stack.integerArgument(3, 0)),
  _NAME: 'cmsgpack',
  _VERSION: 'lua-cmsgpack 0.4.0',
}
