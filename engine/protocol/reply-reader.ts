import { Bytes } from '../base/bytes'
import { parseInt64, type Int64 } from '../base/int64'

/** A reply as it was on the wire. A map's items are its keys and values in turn. */
export type Reply =
  | { type: 'status' | 'error' | 'double' | 'bigNumber'; text: string }
  | { type: 'integer'; value: Int64 }
  | { type: 'boolean'; value: boolean }
  | { type: 'bulk' | 'verbatim'; bytes: Buffer }
  | { type: 'null' | 'nullArray' }
  | { type: 'array' | 'map' | 'set' | 'push'; items: Reply[]; omitted?: number }

const TEXTS = { '+': 'status', '-': 'error', ',': 'double', '(': 'bigNumber' } as const
const AGGREGATES = { '*': 'array', '%': 'map', '~': 'set', '>': 'push' } as const

/** Reads back what a `ReplyWriter` wrote, for clients inside the process. */
export class ReplyReader {
  /** Where the next reply starts. */
  position = 0
  private room = 0

  /** A reply's items past `mostItems`, at any depth, are only counted, as their aggregate's `omitted`. */
  constructor(
    private readonly buffer: Buffer,
    private readonly mostItems = Infinity,
  ) {}

  /** Undefined when no whole reply is left. */
  next(): Reply | undefined {
    const { position } = this
    this.room = this.mostItems
    const reply = this.read()
    if (!reply) this.position = position
    return reply
  }

  private read(): Reply | undefined {
    const { buffer, position } = this
    let end = position
    while (end < buffer.length && buffer[end] !== 0x0d) end++
    if (end + 2 > buffer.length) return undefined
    this.position = end + 2
    const line = new Bytes(buffer, position + 1, end)
    const marker = String.fromCharCode(buffer[position]!)
    switch (marker) {
      case '+':
      case '-':
      case ',':
      case '(':
        return { type: TEXTS[marker], text: line.toString() }
      case ':':
        return { type: 'integer', value: parseInt64(line)! }
      case '#':
        return { type: 'boolean', value: line.toString() === 't' }
      case '_':
        return { type: 'null' }
      case '$':
      case '=':
        return this.readString(marker === '$' ? 'bulk' : 'verbatim', Number(parseInt64(line)))
      case '*':
      case '%':
      case '~':
      case '>':
        return this.readAggregate(AGGREGATES[marker], Number(parseInt64(line)))
      default:
        throw new Error(`A reply cannot start with ${JSON.stringify(marker)}`)
    }
  }

  private readString(type: 'bulk' | 'verbatim', length: number): Reply | undefined {
    if (length < 0) return { type: 'null' }
    const start = this.position
    this.position += length + 2
    if (this.position > this.buffer.length) return undefined
    return { type, bytes: this.buffer.subarray(start, start + length) }
  }

  private readAggregate(type: 'array' | 'map' | 'set' | 'push', length: number): Reply | undefined {
    if (length < 0) return { type: 'nullArray' }
    const items: Reply[] = []
    const count = type === 'map' ? length * 2 : length
    for (let at = 0; at < count; at++) {
      const isKept = this.room-- > 0 || (type === 'map' && items.length % 2 === 1)
      const item = this.read()
      if (!item) return undefined
      if (isKept) items.push(item)
    }
    return items.length < count ? { type, items, omitted: count - items.length } : { type, items }
  }
}
