import { Bytes } from '../base/bytes'
import { parseDouble } from '../base/double'
import { parseInt64 } from '../base/int64'
import type { Stack } from './lua/stack'

const CR = 0x0d
const BULK = 0x24
const INTEGER = 0x3a
const ARRAY = 0x2a
const STATUS = 0x2b

/** Marks an error that the statistics have counted, so that passing it on does not count it again. */
export const COUNTED_MARK = 'ignore_error_stats_update'

export function pushCountedError(stack: Stack, message: string): void {
  stack.pushError(message)
  stack.pushBoolean(true)
  stack.setField(COUNTED_MARK)
}

/** Turns a command's reply, as it would go on the wire, into a Lua value. */
export class ReplyToLua {
  private readonly buffer: Buffer
  private position: number

  constructor(
    private readonly stack: Stack,
    reply: Bytes,
  ) {
    this.buffer = reply.buffer
    this.position = reply.start
  }

  push(): void {
    const { stack } = this
    const marker = this.buffer[this.position++]!
    if (marker === BULK || marker === ARRAY) {
      const length = this.integer()
      if (length < 0) stack.pushBoolean(false)
      else if (marker === BULK) stack.pushBytes(this.body(length))
      else this.array(length)
    } else if (marker === INTEGER) stack.pushNumber(this.integer())
    else if (marker === STATUS) {
      stack.pushBytes(this.line())
      stack.wrap('ok')
    } else this.pushRare(String.fromCharCode(marker))
  }

  /** An error inside an array, or a type of RESP3. */
  private pushRare(marker: string): void {
    const { stack } = this
    switch (marker) {
      case '-':
        return pushCountedError(stack, this.line().toString())
      case '%':
        return this.table('map', this.integer(), () => this.push())
      case '~':
        return this.table('set', this.integer(), () => stack.pushBoolean(true))
      case ',':
        stack.pushNumber(parseDouble(this.line()) ?? NaN)
        return stack.wrap('double')
      case '#':
        return stack.pushBoolean(this.line().toString() === 't')
      case '(':
        stack.pushBytes(this.line())
        return stack.wrap('big_number')
      case '=':
        return this.verbatim(this.body(this.integer()))
      case '|':
        // Scripts do not see attributes.
        this.table('map', this.integer(), () => this.push())
        stack.pop()
        return this.push()
      default:
        this.line()
        return stack.pushNil()
    }
  }

  private array(length: number): void {
    const { stack } = this
    stack.reserve(5)
    stack.pushTable(length)
    for (let position = 1; position <= length; position++) {
      this.push()
      stack.setItem(position)
    }
  }

  private table(kind: 'map' | 'set', length: number, pushValue: () => void): void {
    const { stack } = this
    stack.reserve(6)
    stack.pushTable()
    for (let i = 0; i < length; i++) {
      this.push()
      pushValue()
      stack.setPair()
    }
    stack.wrap(kind)
  }

  private verbatim(body: Bytes): void {
    const { stack } = this
    stack.pushBytes(body.slice(4))
    stack.wrap('string')
    stack.pushBytes(body.slice(0, 3))
    stack.setField('format')
    stack.wrap('verbatim_string')
  }

  /** The rest of the line. */
  private line(): Bytes {
    const start = this.position
    let end = start
    while (this.buffer[end] !== CR) end++
    this.position = end + 2
    return new Bytes(this.buffer, start, end)
  }

  private integer(): number {
    return Number(parseInt64(this.line()))
  }

  private body(length: number): Bytes {
    const start = this.position
    this.position += length + 2
    return new Bytes(this.buffer, start, this.position - 2)
  }
}
