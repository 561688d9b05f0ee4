import { Bytes } from '../base/bytes'
import {
  formatInt64,
  highHalf,
  int64FromHalves,
  lowHalf,
  parseInt64,
  readSigned,
  writeSigned,
  type Int64,
} from '../base/int64'

// One listpack element is `[encoding and data][back-length]`, in the bytes that RDB files hold.

/** Text that spells an integer is always stored, and read back, as that integer. */
export type Element = Bytes | Int64

const STRING_32 = 0xf0
const INT_16 = 0xf1
const INT_64 = 0xf4
const INTEGER_WIDTHS = [2, 3, 4, 8]

export function toElement(value: Element): Element {
  return typeof value === 'object' ? (parseInt64(value) ?? value) : value
}

export function elementBytes(element: Element): Bytes {
  return typeof element === 'object' ? element : formatInt64(element)
}

function contentSize(element: Element): number {
  if (typeof element === 'object') {
    const { length } = element
    return length + (length < 64 ? 1 : length < 4096 ? 2 : 5)
  }
  if (element >= 0 && element < 128) return 1
  if (element >= -4096 && element < 4096) return 2
  if (element >= -(2 ** 15) && element < 2 ** 15) return 3
  if (element >= -(2 ** 23) && element < 2 ** 23) return 4
  return element >= -(2 ** 31) && element < 2 ** 31 ? 5 : 9
}

export function backLengthSize(content: number): number {
  return content < 2 ** 7 ? 1 : content < 2 ** 14 ? 2 : content < 2 ** 21 ? 3 : content < 2 ** 28 ? 4 : 5
}

/** The bytes that `element`, which has been through `toElement`, takes in a listpack. */
export function elementSize(element: Element): number {
  const content = contentSize(element)
  return content + backLengthSize(content)
}

/** The size of the encoding and data at `at`. */
export function contentSizeAt(buffer: Buffer, at: number): number {
  const first = buffer[at]!
  if (first < 0x80) return 1
  if (first < 0xc0) return 1 + (first & 0x3f)
  if (first < 0xe0) return 2
  if (first < STRING_32) return 2 + (((first & 0x0f) << 8) | buffer[at + 1]!)
  return first === STRING_32 ? 5 + buffer.readUInt32LE(at + 1) : 1 + INTEGER_WIDTHS[first - INT_16]!
}

/** By the element's first byte: what it holds, and how many of its bytes say so, or give the length. */
export function encodingAt(buffer: Buffer, at: number): { name: string; bytes: number } {
  const first = buffer[at]!
  if (first < 0x80) return { name: 'uint7', bytes: 1 }
  if (first < 0xc0) return { name: 'str6', bytes: 1 }
  if (first < 0xe0) return { name: 'int13', bytes: 1 }
  if (first < STRING_32) return { name: 'str12', bytes: 2 }
  if (first === STRING_32) return { name: 'str32', bytes: 5 }
  return { name: `int${8 * INTEGER_WIDTHS[first - INT_16]!}`, bytes: 1 }
}

export function elementSizeAt(buffer: Buffer, at: number): number {
  const first = buffer[at]!
  // Small integers and short strings, in so little code that it is inlined into every walk.
  return first < 0x80 ? 2 : first < 0xc0 ? first - 0x7e : longElementSizeAt(buffer, at)
}

function longElementSizeAt(buffer: Buffer, at: number): number {
  const content = contentSizeAt(buffer, at)
  return content + backLengthSize(content)
}

/** `needle` has been through `toElement`. */
export function isElementAt(buffer: Buffer, at: number, needle: Element): boolean {
  if (typeof needle !== 'object') return readElement(buffer, at) === needle
  const { length } = needle
  if (length >= 64) {
    const header = length < 4096 ? 2 : 5
    return contentSizeAt(buffer, at) === header + length && needle.occursAt(buffer, at + header)
  }
  // Names in one collection tend to start alike, so the last byte tells them apart sooner.
  if (buffer[at] !== (0x80 | length)) return false
  return length === 0 || (buffer[at + length] === needle.at(length - 1) && needle.occursAt(buffer, at + 1))
}

/** The size of the element that ends just before `end`. */
export function elementSizeBefore(buffer: Buffer, end: number): number {
  let content = 0
  for (let width = 1; ; width++) {
    const byte = buffer[end - width]!
    content |= (byte & 0x7f) << (7 * (width - 1))
    if (byte < 0x80) return content + width
  }
}

export function readElement(buffer: Buffer, at: number): Element {
  const first = buffer[at]!
  if (first < 0x80) return first
  if (first < 0xc0) return new Bytes(buffer, at + 1, at + 1 + (first & 0x3f))
  return readLongElement(buffer, at, first)
}

function readLongElement(buffer: Buffer, at: number, first: number): Element {
  if (first < 0xe0) return (((first << 8) | buffer[at + 1]!) << 19) >> 19
  if (first <= STRING_32)
    return new Bytes(buffer, at + (first === STRING_32 ? 5 : 2), at + contentSizeAt(buffer, at))
  if (first === INT_64) return int64FromHalves(readSigned(buffer, at + 5, 4), readSigned(buffer, at + 1, 4))
  return readSigned(buffer, at + 1, INTEGER_WIDTHS[first - INT_16]!)
}

/** Returns where the element ends. */
export function writeElement(buffer: Buffer, at: number, element: Element): number {
  const content = contentSize(element)
  if (typeof element === 'object') writeString(buffer, at, element)
  else writeInteger(buffer, at, element, content)
  at += content
  if (content < 0x80) {
    buffer[at] = content
    return at + 1
  }
  const width = backLengthSize(content)
  for (let group = width - 1; group >= 0; group--) {
    buffer[at++] = ((content >>> (7 * group)) & 0x7f) | (group === width - 1 ? 0 : 0x80)
  }
  return at
}

function writeString(buffer: Buffer, at: number, bytes: Bytes): void {
  const { length } = bytes
  if (length < 64) buffer[at++] = 0x80 | length
  else if (length < 4096) at = buffer.writeUInt16BE(0xe000 | length, at)
  else {
    buffer[at] = STRING_32
    at = buffer.writeUInt32LE(length, at + 1)
  }
  bytes.copyTo(buffer, at)
}

function writeInteger(buffer: Buffer, at: number, value: Int64, content: number): void {
  const low = lowHalf(value)
  if (content === 1) buffer[at] = low
  else if (content === 2) {
    buffer[at] = 0xc0 | ((low >> 8) & 0x1f)
    buffer[at + 1] = low
  } else {
    buffer[at] = content === 9 ? INT_64 : INT_16 + content - 3
    writeSigned(buffer, at + 1, Math.min(content - 1, 4), low)
    if (content === 9) writeSigned(buffer, at + 5, 4, highHalf(value))
  }
}
