import { Bytes } from '../base/bytes'
import { printDouble } from '../base/double'
import type { Int64 } from '../base/int64'
import { OutputBuffer } from './output-buffer'

const CR = 0x0d
const LF = 0x0a
const COMMA = 0x2c
const MINUS = 0x2d
const ZERO = 0x30
const COLON = 0x3a
const DOLLAR = 0x24
const STAR = 0x2a
const PERCENT = 0x25
const TILDE = 0x7e
const GREATER = 0x3e
const LONGEST_HEADER = 24
/** Longer text is encoded faster by Node than by a loop. */
const SHORT_TEXT = 48
const OK = Bytes.of('+OK\r\n')

/** A simple string in a `ReplyTree`. */
export class Status {
  constructor(readonly text: string) {}
}

/** A nested reply as plain data: text is a bulk string, a number an integer, an object a map. */
export type ReplyTree =
  Bytes | Status | string | Int64 | null | ReplyTree[] | Set<ReplyTree> | { [name: string]: ReplyTree }

/** Writes replies in RESP3's types, or in what stands for them in RESP2. */
export class ReplyWriter extends OutputBuffer {
  protocol: 2 | 3 = 2

  ok(): void {
    this.append(OK)
  }

  status(text: string): void {
    this.line(`+${oneLine(text)}`)
  }

  /** `message` starts with its code. */
  error(message: string): void {
    this.line(`-${oneLine(message)}`)
  }

  /** Whether the reply that follows the first `length` bytes is an error. */
  isErrorAt(length: number): boolean {
    return length < this.length && this.buffer[length] === MINUS
  }

  integer(value: Int64): void {
    if (typeof value === 'number' && value >= 0 && value < 2 ** 31) this.header(COLON, value)
    else this.line(`:${value.toString()}`)
  }

  /** Yes or no, as 1 or 0. */
  flag(value: boolean): void {
    this.header(COLON, value ? 1 : 0)
  }

  bulk(bytes: Bytes): void {
    const { length } = bytes
    this.reserve(LONGEST_HEADER + length + 2)
    const { buffer } = this
    const start = writeHeader(buffer, this.end, DOLLAR, length)
    bytes.copyTo(buffer, start)
    this.end = writeLineEnd(buffer, start + length)
  }

  bulkOrNull(bytes: Bytes | undefined): void {
    if (bytes) this.bulk(bytes)
    else this.null()
  }

  /** A bulk string. */
  text(text: string): void {
    if (text.length > SHORT_TEXT) return this.bulk(Bytes.of(text))
    this.header(DOLLAR, text.length)
    this.line(text)
  }

  /** A report for people, which redis-cli shows unquoted. */
  verbatim(text: string, format = 'txt'): void {
    if (this.protocol === 2) this.text(text)
    else this.line(`=${text.length + 4}\r\n${format}:${text}`)
  }

  double(value: number): void {
    this.doubleText(printDouble(value))
  }

  /** A double that the command has printed in its own way. */
  doubleText(text: Bytes): void {
    if (this.protocol === 2) return this.bulk(text)
    this.reserve(1 + text.length + 2)
    this.buffer[this.end++] = COMMA
    text.copyTo(this.buffer, this.end)
    this.end += text.length
    this.endLine()
  }

  boolean(value: boolean): void {
    if (this.protocol === 2) this.flag(value)
    else this.line(value ? '#t' : '#f')
  }

  bigNumber(digits: string): void {
    if (this.protocol === 2) this.text(digits)
    else this.line(`(${oneLine(digits)}`)
  }

  null(): void {
    this.line(this.protocol === 2 ? '$-1' : '_')
  }

  nullArray(): void {
    this.line(this.protocol === 2 ? '*-1' : '_')
  }

  /** The header only: `length` replies follow. */
  array(length: number): void {
    this.header(STAR, length)
  }

  map(pairs: number): void {
    if (this.protocol === 2) this.header(STAR, pairs * 2)
    else this.header(PERCENT, pairs)
  }

  set(length: number): void {
    this.header(this.protocol === 2 ? STAR : TILDE, length)
  }

  push(length: number): void {
    this.header(this.protocol === 2 ? STAR : GREATER, length)
  }

  /** The header for `count` pairs, each opened with `pair()`: nested in RESP3, flat in RESP2. */
  pairs(count: number): void {
    this.array(this.protocol === 2 ? count * 2 : count)
  }

  pair(): void {
    if (this.protocol === 3) this.array(2)
  }

  bulks(items: readonly Bytes[]): void {
    this.array(items.length)
    for (const item of items) this.bulk(item)
  }

  /** For reports, where plainness matters more than speed. */
  tree(node: ReplyTree): void {
    if (node === null) this.null()
    else if (typeof node === 'string') this.text(node)
    else if (typeof node !== 'object') this.integer(node)
    else if (node instanceof Bytes) this.bulk(node)
    else if (node instanceof Status) this.status(node.text)
    else if (Array.isArray(node) || node instanceof Set) {
      if (node instanceof Set) this.set(node.size)
      else this.array(node.length)
      for (const item of node) this.tree(item)
    } else {
      this.map(Object.keys(node).length)
      for (const item of Object.entries(node).flat()) this.tree(item)
    }
  }

  /** For when the count is known only afterwards: `writeItems` returns how many it wrote. */
  counted(kind: 'array' | 'map' | 'set', writeItems: () => number): void {
    const itemsFrom = this.length
    const count = writeItems()
    const itemsTo = this.length
    this[kind](count)
    const { buffer, end } = this
    const header = new Bytes(buffer, itemsTo, end).copy()
    buffer.copyWithin(itemsFrom + header.length, itemsFrom, itemsTo)
    header.copyTo(buffer, itemsFrom)
  }

  /** Writes a line as it is, for the few types that have no method here. */
  line(text: string): void {
    const { length } = text
    this.reserve(length + 2)
    const { buffer, end } = this
    for (let i = 0; i < length; i++) buffer[end + i] = text.charCodeAt(i)
    this.end += length
    this.endLine()
  }

  private header(marker: number, value: number): void {
    if (value >= 2 ** 31) return this.line(String.fromCharCode(marker) + String(value))
    this.reserve(LONGEST_HEADER)
    this.end = writeHeader(this.buffer, this.end, marker, value)
  }

  private endLine(): void {
    this.end = writeLineEnd(this.buffer, this.end)
  }
}

/** `value` is below 2^31. Returns where the line ends, as `writeLineEnd` does. */
function writeHeader(buffer: Buffer, at: number, marker: number, value: number): number {
  buffer[at] = marker
  if (value >= 10 && value < 100) {
    const tens = (value / 10) | 0
    buffer[at + 1] = ZERO + tens
    buffer[at + 2] = ZERO + value - tens * 10
    return writeLineEnd(buffer, at + 3)
  }
  let end = at + 2
  for (let rest = value; rest >= 10; rest = (rest / 10) | 0) end++
  for (let digit = end - 1; digit > at; digit--) {
    const rest = (value / 10) | 0
    buffer[digit] = ZERO + value - rest * 10
    value = rest
  }
  return writeLineEnd(buffer, end)
}

function writeLineEnd(buffer: Buffer, at: number): number {
  buffer[at] = CR
  buffer[at + 1] = LF
  return at + 2
}

/** An argument quoted in an error must not be able to end the line. */
function oneLine(text: string): string {
  return text.replace(/[\r\n]/g, ' ')
}
