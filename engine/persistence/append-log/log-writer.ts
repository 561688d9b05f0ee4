import { fdatasyncSync, ftruncateSync, writeSync } from 'node:fs'
import type { FileHandle } from 'node:fs/promises'
import { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import { ReplyWriter } from '../../protocol/reply-writer'

export type LoggedWord = Bytes | string | Int64
/** Its words, or all of it in RESP. */
export type LoggedCommand = readonly LoggedWord[] | Bytes

/** Adds commands to the end of one file. They wait in memory until `flush`. */
export class LogWriter {
  private readonly output = new ReplyWriter()
  /** Taken from `output`, and kept for as long as the file refuses them. */
  private unwritten: Buffer[] = []
  private unwrittenBytes = 0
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
    return this.unwrittenBytes + this.output.length
  }

  get isSynced(): boolean {
    return this.waitingBytes === 0 && this.syncedWrites === this.writes
  }

  select(db: number): void {
    if (db === this.selectedDb) return
    this.add(['SELECT', db])
    this.selectedDb = db
  }

  /** Adds all of the command, or throws and adds none of it. */
  add(words: LoggedCommand): void {
    const { output } = this
    if (words instanceof Bytes) return output.appendBytes(words)
    const { length } = output
    try {
      output.array(words.length)
      for (const word of words) output.bulk(word instanceof Bytes ? word : Bytes.of(word.toString()))
    } catch (error) {
      output.truncate(length)
      throw error
    }
  }

  /** A line that starts with #, and is no command. */
  annotate(line: string): void {
    this.output.line(line)
  }

  /** Hands what is waiting to the system, where it outlives the process. After a failure it can be called again. */
  flush(): void {
    const { output, unwritten } = this
    if (output.length > 0) {
      this.unwrittenBytes += output.length
      unwritten.push(output.take())
    }
    for (let chunk; (chunk = unwritten[0]);) {
      const written = writeSync(this.file.fd, chunk, 0, chunk.length, this.fileBytes)
      this.writes++
      this.fileBytes += written
      this.unwrittenBytes -= written
      if (written < chunk.length) unwritten[0] = chunk.subarray(written)
      else unwritten.shift()
    }
  }

  /** Takes back all that was added after the first `length` bytes. */
  cutTo(length: number): void {
    this.selectedDb = undefined
    const waiting = Buffer.concat([...this.unwritten, this.output.take()])
    this.unwrittenBytes = Math.max(length - this.fileBytes, 0)
    this.unwritten = this.unwrittenBytes > 0 ? [waiting.subarray(0, this.unwrittenBytes)] : []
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
}
