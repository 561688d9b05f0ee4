import type { FileHandle } from 'node:fs/promises'
import { Bytes } from '../../base/bytes'
import { processMemory } from '../../base/process-memory'
import type { ClockSetting } from '../../keyspace/store-clock'
import { damaged, Fault } from '../reading/fault'
import { LONGEST_CLOCK_NOTE, parseClockNote } from './clock-note'

const CHUNK_BYTES = 256 * 1024
/** Under Electron's limit for one buffer. */
const LONGEST_COMMAND = 1.9 * 2 ** 30
const LONGEST_NUMBER = 10
const [CR, LF, HASH, DOLLAR, STAR, ZERO] = [0x0d, 0x0a, 0x23, 0x24, 0x2a, 0x30]

/** Reads the commands of an append-only file. Unlike a client's, they must be exact RESP, so that damage shows. */
export class CommandReader {
  private buffer: Buffer = Buffer.alloc(0)
  private at = 0
  private cursor = 0
  /** How far into the buffer the unfinished command is known to reach. */
  private needed = 0

  /** `start` is the place of the buffer in the file. */
  private constructor(
    private readonly file: FileHandle,
    private start: number,
    private readonly end: number,
  ) {}

  /** A power cut can leave zeros in place of the last writes, so the file ends where those begin. */
  static async open(file: FileHandle, start: number, size: number): Promise<CommandReader> {
    for (let end = size; end > start; end -= CHUNK_BYTES) {
      const from = Math.max(end - CHUNK_BYTES, start)
      const last = (await readRange(file, from, end)).findLastIndex((byte) => byte !== 0)
      if (last >= 0) return new CommandReader(file, start, from + last + 1)
    }
    return new CommandReader(file, start, start)
  }

  /** Where the next command starts. */
  get offset(): number {
    return this.start + this.at
  }

  /** Undefined when `fill` must be called first. The words stay valid. Throws a `Fault`. */
  next(): Bytes[] | ClockSetting | undefined {
    while (this.buffer[this.at] === HASH) {
      const lineEnd = this.buffer.indexOf(LF, this.at)
      if (lineEnd < 0) return undefined
      const line = this.buffer.toString('latin1', this.at, Math.min(lineEnd, this.at + LONGEST_CLOCK_NOTE))
      this.at = lineEnd + 1
      const setting = parseClockNote(line.trimEnd())
      if (setting) return setting
    }
    this.cursor = this.at
    const words = this.parse()
    if (words) this.at = this.cursor
    return words
  }

  /** Returns false when the rest of the file holds no whole command. */
  async fill(): Promise<boolean> {
    const { offset, end } = this
    const held = this.buffer.length - this.at
    const wanted = Math.max(this.needed - this.at, held + 1)
    if (offset + wanted > end) {
      if (offset < end) await this.checkTail()
      return false
    }
    if (wanted > LONGEST_COMMAND) throw new Fault('unsupported', 'a command is longer than 1.9 GB')
    const length = Math.min(Math.max(wanted, held * 2) + CHUNK_BYTES, LONGEST_COMMAND)
    const to = Math.min(offset + length, end)
    processMemory.expectRoom('file', to - offset)
    this.hold(offset, await readRange(this.file, offset, to))
    return true
  }

  private hold(start: number, buffer: Buffer): void {
    this.start = start
    this.buffer = buffer
    this.at = this.needed = 0
  }

  /** A damaged length looks like a command that was cut short, except that the file ends in a whole one. */
  private async checkTail(): Promise<void> {
    const from = Math.max(this.offset, this.end - CHUNK_BYTES)
    const tail = await readRange(this.file, from, this.end)
    const last = new CommandReader(this.file, 0, 0)
    last.hold(0, tail.subarray(tail.lastIndexOf('\r\n*') + 2))
    try {
      do if (!last.next()) return
      while (last.at < last.buffer.length)
    } catch (error) {
      if (error instanceof Fault) return
      throw error
    }
    throw damaged('a length reaches past the commands that follow it')
  }

  private parse(): Bytes[] | undefined {
    const { buffer } = this
    const count = this.parseLength(STAR)
    if (count === undefined) return undefined
    if (count === 0) throw damaged('a command has no words')
    const words: Bytes[] = []
    while (words.length < count) {
      const length = this.parseLength(DOLLAR)
      if (length === undefined) return undefined
      const end = this.cursor + length
      this.needed = end + 2
      if (this.needed > buffer.length) return undefined
      if (buffer[end] !== CR || buffer[end + 1] !== LF) throw damaged('a word is not as long as it says')
      words.push(new Bytes(buffer, this.cursor, end))
      this.cursor = this.needed
    }
    return words
  }

  /** Reads a line such as `$12`. */
  private parseLength(marker: number): number | undefined {
    const { buffer, cursor } = this
    if (cursor === buffer.length) return undefined
    if (buffer[cursor] !== marker)
      throw damaged(`a ${marker === STAR ? 'command' : 'word'} should start here`)
    let length = 0
    for (let at = cursor + 1; at + 1 < buffer.length; at++) {
      if (at > cursor + 1 && buffer[at] === CR && buffer[at + 1] === LF) {
        this.cursor = at + 2
        return length
      }
      const digit = buffer[at]! - ZERO
      if (digit < 0 || digit > 9 || at > cursor + LONGEST_NUMBER) throw damaged('a length is not a number')
      length = length * 10 + digit
    }
    return undefined
  }
}

export async function readRange(file: FileHandle, from: number, to: number): Promise<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(to - from)
  for (let done = 0; done < buffer.length;) {
    const { bytesRead } = await file.read(buffer, done, buffer.length - done, from + done)
    if (bytesRead === 0) throw new Fault('truncated', 'it shrank while it was being read')
    done += bytesRead
  }
  return buffer
}
