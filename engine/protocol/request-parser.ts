import { withView } from '../base/buffers'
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
const PRESIZED_ARGUMENTS = 64

/**
 * Turns a client's byte stream into commands. Arguments are ranges of the chunks fed, which are never
 * written to, so they can be kept. A declared length allocates nothing until its bytes have arrived.
 */
export class RequestParser {
  /** Where the last command starts in its buffer, if it is in one piece and just as a writer of RESP would spell it. */
  spelledFrom: number | undefined = undefined

  private buffer = Bytes.empty.buffer
  private position = 0
  private end = 0
  private readonly waiting: Bytes[] = []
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
    return this.end - this.position + this.waitingBytes + this.argumentBytes
  }

  feed(chunk: Bytes): void {
    if (this.position === this.end && this.waitingBytes === 0) return this.readFrom(chunk)
    this.waiting.push(chunk)
    this.waitingBytes += chunk.length
  }

  /** The next whole command, if there is one. */
  next(): Bytes[] | undefined {
    this.spelledFrom = undefined
    while (this.gather()) {
      const command = this.parsePlain() ?? this.parse()
      if (command !== INCOMPLETE && command.length > 0) return command
    }
    // An idle client must not keep its last command's memory.
    if (this.position === this.end) this.readFrom(Bytes.empty)
    return undefined
  }

  private readFrom({ buffer, start, end }: Bytes): void {
    this.buffer = buffer
    this.position = start
    this.end = end
  }

  /** Makes the needed bytes contiguous, once they have all arrived. */
  private gather(): boolean {
    let available = this.end - this.position
    if (available >= this.needed) return true
    if (available + this.waitingBytes < this.needed) return false
    const parts = available > 0 ? [new Bytes(this.buffer, this.position, this.end)] : []
    let taken = 0
    while (available < this.needed) {
      const chunk = this.waiting[taken++]!
      parts.push(chunk)
      available += chunk.length
      this.waitingBytes -= chunk.length
    }
    this.waiting.splice(0, taken)
    this.readFrom(
      parts.length === 1 ? parts[0]! : Bytes.wrap(withView(Buffer.concat(parts.map((part) => part.view())))),
    )
    return true
  }

  /** The usual case in one go: a short command that has all arrived. Anything else is left to `parse`. */
  private parsePlain(): Bytes[] | undefined {
    const { buffer, position, end, limits } = this
    if (this.missingArguments > 0) return undefined
    const count = plainLength(buffer, position, end, STAR)
    if (count <= 0 || count > PRESIZED_ARGUMENTS || count > limits.maxArguments) return undefined
    const { maxBulkLength } = limits
    const args = new Array<Bytes>(count)
    let at = position + plainLineBytes(count)
    for (let index = 0; index < count; index++) {
      const length = plainLength(buffer, at, end, DOLLAR)
      const start = at + plainLineBytes(length)
      at = start + length + 2
      if (length < 0 || length > maxBulkLength || at > end) return undefined
      if (buffer[at - 2] !== CR || buffer[at - 1] !== LF) return undefined
      args[index] = new Bytes(buffer, start, at - 2)
    }
    this.spelledFrom = position
    this.position = at
    this.needed = 1
    return args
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
      if (end + 2 > this.end) {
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
    for (; end < this.end && buffer[end]! >= ZERO && buffer[end]! <= NINE; end++)
      length = length * 10 + buffer[end]! - ZERO
    if (
      end + 1 >= this.end ||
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
    const end = this.indexOf(CR)
    if (end < 0 || end + 1 === this.end) return this.awaitRestOfLine(tooLong)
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
    const end = this.indexOf(LF)
    if (end < 0) return this.awaitRestOfLine('too big inline request')
    this.position = end + 1
    const args = splitInline(buffer.toString('latin1', position, end))
    if (!args) throw new ProtocolError('unbalanced quotes in request')
    return args.map((arg) => Bytes.of(arg))
  }

  private indexOf(byte: number): number {
    const index = this.buffer.indexOf(byte, this.position)
    return index < this.end ? index : -1
  }

  private awaitRestOfLine(tooLong: string): undefined {
    const available = this.end - this.position
    if (available > LONGEST_LINE) throw new ProtocolError(tooLong)
    this.needed = available + 1
    return INCOMPLETE
  }
}

/** The number in a line such as `$12`, if it is whole, has at most four digits and no leading zero. Otherwise -1. */
function plainLength(buffer: Buffer, at: number, end: number, marker: number): number {
  if (at + 4 > end || buffer[at] !== marker) return -1
  let length = buffer[++at]! - ZERO
  if (length < 0 || length > 9) return -1
  for (let byte; (byte = buffer[++at]!) !== CR; length = length * 10 + byte - ZERO)
    if (byte < ZERO || byte > NINE || length === 0 || length >= 1000 || at + 3 > end) return -1
  return buffer[at + 1] === LF ? length : -1
}

function plainLineBytes(length: number): number {
  return length < 10 ? 4 : length < 100 ? 5 : length < 1000 ? 6 : 7
}
