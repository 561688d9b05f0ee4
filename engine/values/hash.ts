import type { Bytes } from '../base/bytes'
import type { Block } from '../memory/heap'
import { FieldTable } from '../structures/field-table'
import { NEVER, type FieldEntry, type Fields, type FieldVisitor, type TimedField } from '../structures/fields'
import type { HashTable } from '../structures/hash-table'
import { LARGEST_LISTPACK, Listpack } from '../structures/listpack'
import { PackedFields } from '../structures/packed-fields'
import { TYPE_TAGS } from './cell'
import { Part } from './recorder'
import { Value } from './value'

export { LATEST_FIELD_EXPIRY, NEVER, type FieldEntry, type TimedField } from '../structures/fields'

/** The payload is a listpack of fields and values. */
const PACKED = 0
/** The same, with an expiry after each value. */
const PACKED_TIMED = 1
/** The payload is the number of a `FieldTable`. */
const TABLE = 2
const ENCODINGS = ['listpack', 'listpackex', 'hashtable']

/** As in Redis, a hash never goes back to an earlier encoding. */
export class HashValue extends Value {
  static readonly tag = TYPE_TAGS.hash

  get type(): 'hash' {
    return 'hash'
  }

  get encoding(): string {
    return ENCODINGS[this.form]!
  }

  get length(): number {
    return this.fields.size
  }

  get payloadBytes(): number {
    return this.fields.byteSize
  }

  override get earliestMemberExpiry(): number {
    return this.form === PACKED ? NEVER : this.fields.earliestExpiry
  }

  /** For looking only. */
  get structure(): Listpack | HashTable {
    return this.form === TABLE ? (this.root as FieldTable).table : this.listpack
  }

  initialize(): void {
    this.become(PACKED, Listpack.allocate(this.heap))
  }

  initializeFrom(source: this): void {
    if (source.form === TABLE) this.becomeTableOf(source.fields)
    else this.become(source.form, source.listpack.duplicate())
  }

  get(field: Bytes): Bytes | undefined {
    return this.fields.get(field)
  }

  has(field: Bytes): boolean {
    return this.expiryOf(field) !== undefined
  }

  /** In Unix milliseconds, or NEVER. Undefined if there is no such field. */
  expiryOf(field: Bytes): number | undefined {
    return this.fields.expiryOf(field)
  }

  /** Converts ahead of a write of so many fields, if they alone are too many for a listpack. */
  expectFields(count: number): void {
    if (this.form !== TABLE && count > this.space.limits['hash-max-listpack-entries']) this.convertToTable()
  }

  /** For a loader: becomes a listpack of these fields, which all differ. */
  loadPacked(fields: readonly TimedField[], timed: boolean): void {
    this.becomeListpackOf(timed ? PACKED_TIMED : PACKED, PackedFields.elementsOf(fields, timed))
  }

  /** For a loader: becomes a copy of this sound listpack of fields, which all differ, and their values. */
  loadListpack(listpack: Bytes): void {
    this.becomeListpack(PACKED, listpack)
  }

  /** Whether the field is new. */
  set(field: Bytes, value: Bytes, keepExpiry = false): boolean {
    if (this.form !== TABLE && !this.canPack(field, value)) this.convertToTable()
    const { fields } = this
    const isNew = this.recorder
      ? this.setAndReport(fields, field, value, keepExpiry)
      : fields.set(field, value, keepExpiry)
    this.expectFields(fields.size)
    this.modified()
    return isNew
  }

  /** Gives a listpack room for expiries. Redis does so once it is asked to set one, even if none is set. */
  expectExpiries(): void {
    if (this.form !== PACKED) return
    const untimed = this.fields
    this.become(PACKED_TIMED, Listpack.allocate(this.heap))
    const timed = new PackedFields(this.heap, this.listpack, true)
    untimed.forEach((field, value) => timed.append(field, value, NEVER))
    untimed.release()
  }

  /** The field must exist. `expiry` is from 1 to LATEST_FIELD_EXPIRY, or NEVER to drop the one it has. */
  setExpiry(field: Bytes, expiry: number): void {
    if (expiry === NEVER && this.expiryOf(field) === NEVER) return
    this.expectExpiries()
    const value = this.recorder && this.get(field)
    if (value) this.report(field, value, value, this.expiryOf(field)!, expiry)
    this.fields.setExpiry(field, expiry)
    this.modified()
  }

  /** Whether there was such a field. */
  delete(field: Bytes): boolean {
    const before = this.recorder && this.get(field)
    if (before) this.report(field, before, undefined, this.expiryOf(field)!, NEVER)
    const existed = this.fields.delete(field)
    if (existed) this.modified()
    return existed
  }

  override expireMembers(now: number, limit: number): Bytes[] {
    if (this.earliestMemberExpiry >= now) return []
    this.modified()
    return this.fields.expire(now, limit, (field, value, expiry) =>
      this.report(field, value, undefined, expiry, NEVER),
    )
  }

  forEach(visit: FieldVisitor): void {
    this.fields.forEach(visit)
  }

  /** Visits about `count` fields, or all of a listpack, and returns the next cursor. 0 starts and ends a scan. */
  scan(cursor: number, count: number, visit: FieldVisitor): number {
    return this.fields.scan(cursor, count, visit)
  }

  /** For a walk of its `structure`, when that is a table: visits the field of each record that it is given. */
  recordVisitor(visit: FieldVisitor): (record: Block) => void {
    return (this.root as FieldTable).recordVisitor(visit)
  }

  random(): FieldEntry {
    return this.fields.random(this.space.random)
  }

  release(): void {
    this.fields.release()
    if (this.form === TABLE) this.space.removeRoot(this.payload)
  }

  private get fields(): Fields {
    const { form } = this
    if (form === TABLE) return this.root as FieldTable
    return new PackedFields(this.heap, this.listpack, form === PACKED_TIMED)
  }

  /** Finds the field only once, since this is the busiest of the recorded writes. */
  private setAndReport(fields: Fields, field: Bytes, value: Bytes, keepExpiry: boolean): boolean {
    const isNew = fields.set(field, value, keepExpiry, (_, before, expiry) =>
      this.report(field, before, value, expiry, keepExpiry ? expiry : NEVER),
    )
    if (isNew) this.report(field, undefined, value, NEVER, NEVER)
    return isNew
  }

  private report(
    field: Bytes,
    before: Bytes | undefined,
    after: Bytes | undefined,
    was: number,
    is: number,
  ): void {
    // Most fields never expire, and a number that is computed for a call is allocated.
    if (was === NEVER && is === NEVER) this.recorder?.element(this, Part.field, field, before, after)
    else
      this.recorder?.element(
        this,
        Part.field,
        field,
        before,
        after,
        was === NEVER ? NaN : was,
        is === NEVER ? NaN : is,
      )
  }

  private canPack(field: Bytes, value: Bytes): boolean {
    return (
      Math.max(field.length, value.length) <= this.space.limits['hash-max-listpack-value'] &&
      this.listpack.byteSize + field.length + value.length <= LARGEST_LISTPACK
    )
  }

  private convertToTable(): void {
    const packed = this.fields
    this.becomeTableOf(packed)
    packed.release()
  }

  private becomeTableOf(source: Fields): void {
    const table = new FieldTable(this.heap)
    source.forEach((field, value, expiry) => {
      table.set(field, value, false)
      if (expiry !== NEVER) table.setExpiry(field, expiry)
    })
    this.become(TABLE, this.space.addRoot(table))
  }
}
