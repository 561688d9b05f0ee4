import { Bytes } from '../base/bytes'
import { parseDouble } from '../base/double'
import { parseInt64 } from '../base/int64'
import type { Stack } from './lua/stack'

const CR = 0x0d

/** Marks an error that the statistics have counted, so that passing it on does not count it again. */
export const COUNTED_MARK = 'ignore_error_stats_update'

export function pushCountedError(stack: Stack, message: string): void {
  stack.pushError(message)
  stack.pushBoolean(true)
  stack.setField(COUNTED_MARK)
}

/** Turns a command's reply, as it would go on the wire, into a Lua value. */
export class ReplyToLua {
  private position = 0

  constructor(
    private readonly stack: Stack,
    private readonly buffer: Buffer,
  ) {}

  push(): void {
    const { stack, buffer } = this
    const marker = String.fromCharCode(buffer[this.position]!)
    const line = this.line()
    switch (marker) {
      case '$':
        return isNull(line) ? stack.pushBoolean(false) : stack.pushBytes(this.body(line))
      case ':':
        return stack.pushNumber(integer(line))
      case '*':
        return isNull(line) ? stack.pushBoolean(false) : this.array(integer(line))
      case '+':
        stack.pushBytes(line)
        return stack.wrap('ok')
      case '-':
        return pushCountedError(stack, line.toString())
      case '%':
        return this.table('map', integer(line), () => this.push())
      case '~':
        return this.table('set', integer(line), () => stack.pushBoolean(true))
      case ',':
        stack.pushNumber(parseDouble(line) ?? NaN)
        return stack.wrap('double')
      case '#':
        return stack.pushBoolean(line.toString() === 't')
      case '(':
        stack.pushBytes(line)
        return stack.wrap('big_number')
      case '=':
        return this.verbatim(this.body(line))
      case '|':
        // Scripts do not see attributes.
        this.table('map', integer(line), () => this.push())
        stack.pop()
        return this.push()
      default:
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

  /** Without its marker. */
  private line(): Bytes {
    const start = this.position + 1
    let end = start
    while (this.buffer[end] !== CR) end++
    this.position = end + 2
    return new Bytes(this.buffer, start, end)
  }

  private body(header: Bytes): Bytes {
    const start = this.position
    this.position += integer(header) + 2
    return new Bytes(this.buffer, start, this.position - 2)
  }
}

function integer(line: Bytes): number {
  return Number(parseInt64(line))
}

function isNull(header: Bytes): boolean {
  return header.at(0) === 0x2d
}
