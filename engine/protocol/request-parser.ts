import { Bytes } from '../base/bytes'
import { parseInt64 } from '../base/int64'
import { splitInline } from './inline'

/** The stream cannot be understood from here on, so the connection must close. */
export class ProtocolError extends Error {}

export interface RequestLimits {
  maxArguments: number
  maxBulkLength: number
  /** The limits are low because the client has yet to give the password. */
  isStranger?: boolean
}

const LONGEST_LINE = 64 * 1024
const CR = 0x0d
const LF = 0x0a
const STAR = 0x2a
const ZERO = 0x30
const NINE = 0x39
const DOLLAR = 0x24
const INCOMPLETE = undefined
const NO_ARGUMENTS: Bytes[] = []
/** Counted beside an argument's bytes, or millions of empty ones would seem to take nothing. */
const ARGUMENT_OBJECT_BYTES = 80
const NOTHING = Buffer.alloc(0)
const PRESIZED_ARGUMENTS = 64

/**
 * Turns a client's byte stream into commands. Arguments are ranges of the chunks fed, which are never
 * written to, so they can be kept. A declared length allocates nothing until its bytes have arrived.
 */
export class RequestParser {
  private buffer: Buffer = NOTHING
  private position = 0
  private readonly waiting: Buffer[] = []
  private waitingBytes = 0
  /** How many bytes from `position` on the next step needs. */
  private needed = 1

  private args: Bytes[] = NO_ARGUMENTS
  private argumentCount = 0
  private argumentBytes = 0
  private missingArguments = 0
  private bulkLength = -1

  constructor(private readonly limits: RequestLimits) {}

  /** Received, but not yet handed out as a command. */
  get pendingBytes(): number {
    return this.buffer.length - this.position + this.waitingBytes + this.argumentBytes
  }

  feed(chunk: Buffer): void {
    this.waiting.push(chunk)
    this.waitingBytes += chunk.length
  }

  /** The next whole command, if there is one. */
  next(): Bytes[] | undefined {
    while (this.gather()) {
      const command = this.parse()
      if (command !== INCOMPLETE && command.length > 0) return command
    }
    // An idle client must not keep its last command's memory.
    if (this.position === this.buffer.length) {
      this.buffer = NOTHING
      this.position = 0
    }
    return undefined
  }

  /** Makes the needed bytes contiguous, once they have all arrived. */
  private gather(): boolean {
    let available = this.buffer.length - this.position
    if (available >= this.needed) return true
    if (available + this.waitingBytes < this.needed) return false
    const parts = available > 0 ? [this.buffer.subarray(this.position)] : []
    let taken = 0
    while (available < this.needed) {
      const chunk = this.waiting[taken++]!
      parts.push(chunk)
      available += chunk.length
      this.waitingBytes -= chunk.length
    }
    this.waiting.splice(0, taken)
    this.buffer = parts.length === 1 ? parts[0]! : Buffer.concat(parts)
    this.position = 0
    return true
  }

  private parse(): Bytes[] | undefined {
    const { buffer } = this
    this.needed = 1
    if (this.missingArguments === 0) {
      if (buffer[this.position] !== STAR) return this.parseInline()
      const count = this.parseLength('too big mbulk count string')
      if (count === INCOMPLETE) return INCOMPLETE
      if (!(count <= this.limits.maxArguments)) throw this.badLength('multibulk', count)
      if (count <= 0) return []
      this.missingArguments = count
      this.args = new Array<Bytes>(Math.min(count, PRESIZED_ARGUMENTS))
      this.argumentCount = 0
    }
    for (; this.missingArguments > 0; this.missingArguments--) {
      if (this.bulkLength < 0) {
        const marker = buffer[this.position]
        const length = this.parseLength('too big bulk count string')
        if (length === INCOMPLETE) return INCOMPLETE
        if (marker !== DOLLAR) throw new ProtocolError(`expected '$', got '${String.fromCharCode(marker!)}'`)
        if (!(length >= 0 && length <= this.limits.maxBulkLength)) throw this.badLength('bulk', length)
        this.bulkLength = length
      }
      const end = this.position + this.bulkLength
      if (end + 2 > buffer.length) {
        this.needed = this.bulkLength + 2
        return INCOMPLETE
      }
      this.args[this.argumentCount++] = new Bytes(buffer, this.position, end)
      this.argumentBytes += this.bulkLength + ARGUMENT_OBJECT_BYTES
      this.position = end + 2
      this.bulkLength = -1
    }
    const { args } = this
    this.args = NO_ARGUMENTS
    this.argumentBytes = 0
    return args
  }

  /** Reads a line such as `$12`. NaN if it holds no integer. */
  private parseLength(tooLong: string): number | undefined {
    const { buffer, position } = this
    let end = position + 1
    let length = 0
    for (; end < buffer.length && buffer[end]! >= ZERO && buffer[end]! <= NINE; end++)
      length = length * 10 + buffer[end]! - ZERO
    if (
      end + 1 >= buffer.length ||
      buffer[end] !== CR ||
      buffer[position + 1]! <= ZERO ||
      buffer[position] === CR
    ) {
      return this.parseOddLength(tooLong)
    }
    this.position = end + 2
    return length
  }

  /** Anything but a whole line with a positive number. */
  private parseOddLength(tooLong: string): number | undefined {
    const { buffer, position } = this
    const end = buffer.indexOf(CR, position)
    if (end < 0 || end + 1 === buffer.length) return this.awaitRestOfLine(tooLong)
    this.position = end + 2
    return end === position ? NaN : Number(parseInt64(new Bytes(buffer, position + 1, end)))
  }

  private badLength(of: 'multibulk' | 'bulk', length: number): ProtocolError {
    return new ProtocolError(
      `${this.limits.isStranger && length > 0 ? 'unauthenticated' : 'invalid'} ${of} length`,
    )
  }

  private parseInline(): Bytes[] | undefined {
    const { buffer, position } = this
    const end = buffer.indexOf(LF, position)
    if (end < 0) return this.awaitRestOfLine('too big inline request')
    this.position = end + 1
    const args = splitInline(buffer.toString('latin1', position, end))
    if (!args) throw new ProtocolError('unbalanced quotes in request')
    return args.map((arg) => Bytes.of(arg))
  }

  private awaitRestOfLine(tooLong: string): undefined {
    const available = this.buffer.length - this.position
    if (available > LONGEST_LINE) throw new ProtocolError(tooLong)
    this.needed = available + 1
    return INCOMPLETE
  }
}
