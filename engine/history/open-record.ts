import { Bytes } from '../base/bytes'
import { formatInt64, type Int64 } from '../base/int64'
import { NO_BLOCK, type Block } from '../memory/heap'
import { dumpValue } from '../persistence/dump'
import { Part } from '../values/recorder'
import { StringValue, type StringContent } from '../values/string'
import { Value } from '../values/value'
import type { Writer } from './audience'
import { STEP_KINDS } from './change'
import { NO_KEY } from './record-format'
import type { Heading } from './record-writer'

const WHOLE = STEP_KINDS.indexOf('whole')

/** Bytes of a string that are being changed in place. What they become is read when that is over. */
interface Editing {
  value: StringValue
  from: number
  to: number
  before: Bytes
  lengthBefore: number
}

/** The change that is being written, to each subscriber that takes it. */
export class OpenRecord {
  /** Of the value whose elements it is about, if it is. Keeping the view itself would cost the collector. */
  cell: Block = NO_BLOCK
  /** What the key is left with. */
  type: number = NO_KEY
  expiry: Int64 | undefined = undefined
  private isOpen = false
  private writers: readonly Writer[] = []
  private editing: Editing | undefined = undefined

  begin(writers: readonly Writer[], heading: Heading, key: Bytes): void {
    this.writers = writers
    this.isOpen = true
    this.type = heading.type
    this.expiry = heading.expiry
    for (const writer of writers) writer.begin(heading, key)
  }

  isOf(db: number, key: Bytes): boolean {
    return this.isOpen && (this.writers[0]?.isOf(db, key) ?? false)
  }

  step(
    kind: number,
    name: Bytes | undefined,
    before: Bytes | undefined,
    after: Bytes | undefined,
    was: number,
    is: number,
    at: number,
  ): void {
    for (const writer of this.writers) writer.step(kind, name, before, after, was, is, at)
  }

  whole(previous: Value | undefined, next: Value | StringContent | undefined): void {
    const before = previous && this.contentOf(previous)
    const was = previous && previous.type !== 'string' ? previous.length : NaN
    if (!(next instanceof Value)) {
      const after = typeof next === 'object' || next === undefined ? next : formatInt64(next)
      this.step(WHOLE, undefined, before, after, was, NaN, NaN)
    } else
      this.step(
        WHOLE,
        undefined,
        before,
        this.contentOf(next),
        was,
        next.type === 'string' ? NaN : next.length,
        NaN,
      )
  }

  edit(value: StringValue, from: number, to: number): void {
    if (this.editing && this.editing.from <= from && to <= this.editing.to) return
    this.endEditing()
    const { bytes } = value
    this.editing = { value, from, to, before: within(bytes, from, to).copy(), lengthBefore: bytes.length }
  }

  end(): void {
    if (!this.isOpen) return
    if (this.editing) this.endEditing()
    for (const writer of this.writers) writer.end(this.type, this.type === NO_KEY ? undefined : this.expiry)
    this.isOpen = false
    this.cell = NO_BLOCK
  }

  private endEditing(): void {
    if (!this.editing) return
    const { value, from, to, before, lengthBefore } = this.editing
    const { bytes } = value
    this.editing = undefined
    this.step(Part.range, undefined, before, within(bytes, from, to), lengthBefore, bytes.length, from)
  }

  /** A collection that nobody has room for is not even walked. */
  private contentOf(value: Value): Bytes | undefined {
    if (value instanceof StringValue) return value.bytes
    for (const { sink } of this.writers) if (value.payloadBytes <= sink.limit) return dumpValue(value)
    return undefined
  }
}

function within(bytes: Bytes, from: number, to: number): Bytes {
  return from < bytes.length ? bytes.slice(from, Math.min(to, bytes.length)) : Bytes.empty
}
