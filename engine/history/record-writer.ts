import { copyBytes, withView, WORDS, type ViewedBuffer } from '../base/buffers'
import type { Bytes } from '../base/bytes'
import { highHalf, lowHalf, type Int64 } from '../base/int64'
import { matches } from './change'
import * as Format from './record-format'
import { RecordCursor } from './record-reader'

/** The most that a step takes beside the bytes that are kept whole. */
const STEP_OVERHEAD = 2 + 3 * (4 + Format.HEAD_BYTES) + 3 * 8

export interface RecordSink {
  /** In bytes, for one change to one key. What does not fit is cut or left out, and the change says so. */
  readonly limit: number
  /** Memory to write records to, of at least this size. The page before it must not be handed out again yet. */
  newPage(bytes: number): Buffer
  /** A record is complete: `readChange` reads it. Called in the middle of a command, so it must not write. */
  onRecord(page: Buffer, start: number, end: number): void
}

/** What starts a record. There is one, which is filled in anew each time. */
export class Heading {
  scope: Format.Scope = Format.Scope.key
  time = 0
  shifted = 0
  origin: Format.EncodedOrigin = { length: 0, words: new Int32Array(0) }
  command = 0
  db = 0
  type: number = Format.NO_KEY
  expiry: Int64 | undefined = undefined
}

/** Writes records straight into a sink's pages. This is the apps' write path: it allocates nothing. */
export class RecordWriter<Sink extends RecordSink = RecordSink> {
  private page: ViewedBuffer = Buffer.alloc(0)
  private view: DataView = new DataView(new ArrayBuffer(0))
  private start = 0
  private at = 0
  private steps = 0
  private omitted = 0

  constructor(readonly sink: Sink) {}

  begin(heading: Heading, key: Bytes): void {
    const { origin } = heading
    this.start = this.at
    this.steps = this.omitted = 0
    const keepsKey = key.length <= this.sink.limit
    this.reserve(Format.HEADER_BYTES + origin.length + STEP_OVERHEAD + (keepsKey ? key.length : 0))
    const { page, view, start } = this
    view.setFloat64(start + Format.TIME_AT, heading.time, true)
    view.setFloat64(start + Format.SHIFTED_AT, heading.shifted, true)
    page[start + Format.SCOPE_AT] = heading.scope
    page[start + Format.DB_AT] = heading.db
    page[start + Format.TYPE_BEFORE_AT] = heading.type
    this.setExpiry(Format.EXPIRY_BEFORE_AT, heading.expiry)
    view.setUint16(start + Format.COMMAND_AT, heading.command, true)
    view.setUint16(start + Format.ORIGIN_LENGTH_AT, origin.length, true)
    const { words } = origin
    for (let nth = 0; nth < words.length; nth++)
      view.setInt32(start + Format.HEADER_BYTES + 4 * nth, words[nth]!, true)
    this.at = start + Format.HEADER_BYTES + origin.length
    this.bytes(key, keepsKey)
  }

  /** Whether the record that is being written is of this key. */
  isOf(db: number, key: Bytes): boolean {
    const { page, start } = this
    return page[start + Format.DB_AT] === db && matches(new RecordCursor(page, start).bytes(), key)
  }

  /** What was there before matters most, so it gets the room first. */
  step(
    kind: number,
    name: Bytes | undefined,
    before: Bytes | undefined,
    after: Bytes | undefined,
    was: number,
    is: number,
    at: number,
  ): void {
    const room = this.sink.limit - (this.at - this.start)
    if (room < 0) {
      this.omitted++
      return
    }
    this.steps++
    const upToName = name ? name.length : 0
    const upToBefore = upToName + (before ? before.length : 0)
    const upToAfter = upToBefore + (after ? after.length : 0)
    this.reserve(
      STEP_OVERHEAD +
        (upToAfter <= room ? upToAfter : upToBefore <= room ? upToBefore : Math.min(upToName, room)),
    )
    const stepStart = this.at
    this.at += 2
    let has = 0
    if (name) has |= this.bytes(name, upToName <= room, Format.Has.name)
    if (before) has |= this.bytes(before, upToBefore <= room, Format.Has.before)
    if (after) has |= this.bytes(after, upToAfter <= room, Format.Has.after)
    if (!Number.isNaN(was)) has |= this.number(was, Format.Has.was)
    if (!Number.isNaN(is)) has |= this.number(is, Format.Has.is)
    if (!Number.isNaN(at)) has |= this.number(at, Format.Has.at)
    this.page[stepStart] = kind
    this.page[stepStart + 1] = has
  }

  end(type: number, expiry: Int64 | undefined): void {
    const { page, view, start, at } = this
    view.setUint32(start + Format.LENGTH_AT, at - start, true)
    view.setUint32(start + Format.STEPS_AT, this.steps, true)
    view.setUint32(start + Format.OMITTED_AT, this.omitted, true)
    page[start + Format.TYPE_AFTER_AT] = type
    this.setExpiry(Format.EXPIRY_AFTER_AT, expiry)
    this.sink.onRecord(page, start, at)
  }

  private bytes(bytes: Bytes, fits: boolean, flag = 0): number {
    const { buffer, start, length } = bytes
    const kept = fits ? length : Math.min(length, Format.HEAD_BYTES)
    this.view.setUint32(this.at, kept < length ? Format.CUT + length : length, true)
    copyBytes(buffer, start, start + kept, this.page, this.at + 4)
    this.at += 4 + kept
    return flag
  }

  private number(number: number, flag: number): number {
    this.view.setFloat64(this.at, number, true)
    this.at += 8
    return flag
  }

  private setExpiry(offset: number, expiry: Int64 | undefined): void {
    const { view, start } = this
    if (expiry === undefined) return view.setFloat64(start + offset, 0)
    view.setInt32(start + offset, lowHalf(expiry), true)
    view.setInt32(start + offset + 4, highHalf(expiry), true)
  }

  private reserve(bytes: number): void {
    if (this.at + bytes > this.page.length) this.moveOn(bytes)
  }

  /** A record lies in one page. One that keeps growing doubles its room, so that it is seldom moved. */
  private moveOn(bytes: number): void {
    const written = this.at - this.start
    const page = this.sink.newPage(2 * written + bytes)
    this.page.copy(page, 0, this.start, this.at)
    this.page = withView(page)
    this.view = this.page[WORDS]!
    this.start = 0
    this.at = written
  }
}
