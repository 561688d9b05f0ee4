import { fdatasyncSync, ftruncateSync, writeSync } from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { Bytes } from '../../base/bytes'
import { formatInt64, type Int64 } from '../../base/int64'
import { ReplyWriter } from '../../protocol/reply-writer'

export type LoggedWord = Bytes | string | Int64
/** Its words, or all of it in RESP. */
export type LoggedCommand = readonly LoggedWord[] | Bytes

/** Adds commands to the end of one file. They wait in memory until `flush`. */
export class LogWriter {
  private readonly output = new ReplyWriter()
  /** Taken from `output`, and kept for as long as the file refuses them. */
  private unwritten = Bytes.empty
  // Commands that follow `output` as they lie in a client's input. A pipeline's are copied in one go.
  private runBuffer = Bytes.empty.buffer
  private runStart = 0
  private runEnd = 0
  private selectedDb: number | undefined = undefined
  private writes = 0
  private syncedWrites = 0

  constructor(
    readonly path: string,
    private readonly file: FileHandle,
    private fileBytes: number,
  ) {}

  /** What the file will hold after the next flush. */
  get length(): number {
    return this.fileBytes + this.waitingBytes
  }

  get waitingBytes(): number {
    return this.unwritten.length + this.output.length + this.runEnd - this.runStart
  }

  get isSynced(): boolean {
    return this.waitingBytes === 0 && this.syncedWrites === this.writes
  }

  select(db: number): void {
    if (db === this.selectedDb) return
    this.add(['SELECT', db])
    this.selectedDb = db
  }

  /** Adds all of the command, or throws and adds none of it. A command in RESP must stay as it is until the flush. */
  add(words: LoggedCommand): void {
    if (words instanceof Bytes) return this.addSpelled(words)
    const { output } = this
    this.endRun()
    const { length } = output
    try {
      output.array(words.length)
      for (const word of words) {
        if (typeof word === 'string') output.text(word)
        else output.bulk(typeof word === 'object' ? word : formatInt64(word))
      }
    } catch (error) {
      output.truncate(length)
      throw error
    }
  }

  /** A line that starts with #, and is no command. */
  annotate(line: string): void {
    this.endRun()
    this.output.line(line)
  }

  /** Hands what is waiting to the system, where it outlives the process. After a failure it can be called again. */
  flush(): void {
    this.endRun()
    let rest = this.output.drain()
    try {
      while (this.unwritten.length > 0) this.unwritten = this.writeSome(this.unwritten)
      while (rest.length > 0) rest = this.writeSome(rest)
    } catch (error) {
      this.unwritten = Bytes.wrap(Buffer.concat([this.unwritten.view(), rest.view()]))
      throw error
    }
  }

  /** Takes back all that was added after the first `length` bytes. */
  cutTo(length: number): void {
    this.selectedDb = undefined
    this.endRun()
    const waiting = Buffer.concat([this.unwritten.view(), this.output.take()])
    this.unwritten = Bytes.wrap(waiting.subarray(0, Math.max(length - this.fileBytes, 0)))
    if (length >= this.fileBytes) return
    ftruncateSync(this.file.fd, length)
    this.fileBytes = length
    this.writes++
  }

  /** Puts what has been flushed on the disk itself, off this thread. */
  async sync(): Promise<void> {
    const { writes } = this
    if (writes === this.syncedWrites) return
    await this.file.datasync()
    this.syncedWrites = Math.max(this.syncedWrites, writes)
  }

  syncNow(): void {
    if (this.writes === this.syncedWrites) return
    fdatasyncSync(this.file.fd)
    this.syncedWrites = this.writes
  }

  /** Waits for a sync that is under way. */
  close(): Promise<void> {
    return this.file.close()
  }

  private addSpelled({ buffer, start, end }: Bytes): void {
    if (buffer !== this.runBuffer || start !== this.runEnd) {
      this.endRun()
      this.runBuffer = buffer
      this.runStart = start
    }
    this.runEnd = end
  }

  private endRun(): void {
    if (this.runStart === this.runEnd) return
    this.output.append(new Bytes(this.runBuffer, this.runStart, this.runEnd))
    this.runBuffer = Bytes.empty.buffer
    this.runStart = this.runEnd = 0
  }

  /** Returns what the file has not taken. */
  private writeSome(bytes: Bytes): Bytes {
    const written = writeSync(this.file.fd, bytes.buffer, bytes.start, bytes.length, this.fileBytes)
    this.writes++
    this.fileBytes += written
    return written < bytes.length ? bytes.slice(written) : Bytes.empty
  }
}
