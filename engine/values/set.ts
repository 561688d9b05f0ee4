import { Bytes } from '../base/bytes'
import { formatInt64, parseInt64 } from '../base/int64'
import { randomBelow } from '../base/random'
import { NO_BLOCK } from '../memory/heap'
import type { HashTable } from '../structures/hash-table'
import { Intset } from '../structures/intset'
import { Listpack, NO_POSITION } from '../structures/listpack'
import { MemberTable } from '../structures/member-table'
import { PackedList } from '../structures/packed-list'
import { TYPE_TAGS } from './cell'
import { Part } from './recorder'
import { Value } from './value'

const INTSET = 0
const LISTPACK = 1
const HASHTABLE = 2
const ENCODINGS = ['intset', 'listpack', 'hashtable'] as const
type SetEncoding = (typeof ENCODINGS)[number]

export class SetValue extends Value {
  static readonly tag = TYPE_TAGS.set

  get type(): 'set' {
    return 'set'
  }

  get encoding(): SetEncoding {
    return ENCODINGS[this.form]!
  }

  get length(): number {
    if (this.form === HASHTABLE) return this.table.size
    return this.form === INTSET ? this.intset.length : this.listpack.length
  }

  get payloadBytes(): number {
    return this.form === HASHTABLE ? this.members.byteSize : this.heap.capacity(this.block)
  }

  /** For looking only. */
  get structure(): Intset | Listpack | HashTable {
    if (this.form === HASHTABLE) return this.table
    return this.form === INTSET ? this.intset : this.listpack
  }

  initialize(form = INTSET): void {
    if (form === HASHTABLE) this.become(form, this.space.addRoot(new MemberTable(this.heap)))
    else this.become(form, (form === INTSET ? Intset : Listpack).allocate(this.heap))
  }

  initializeFrom(source: this): void {
    if (source.form === HASHTABLE) {
      this.initialize(HASHTABLE)
      source.forEach((member) => this.members.add(member))
    } else this.become(source.form, this.heap.duplicate(source.block, source.payloadBytes))
  }

  release(): void {
    if (this.form !== HASHTABLE) return this.heap.free(this.block)
    this.members.release()
    this.space.removeRoot(this.payload)
  }

  has(member: Bytes): boolean {
    if (this.form === HASHTABLE) return this.table.find(member) !== NO_BLOCK
    if (this.form === LISTPACK) return this.listpack.find(member) !== NO_POSITION
    const integer = parseInt64(member)
    return integer !== undefined && this.intset.has(integer)
  }

  /** Before adding `count` members, starting with `first`: goes straight to the encoding that they will need. */
  expect(count: number, first: Bytes): void {
    if (this.form === HASHTABLE) return
    const { limits } = this.space
    const fitsIntset = count <= limits['set-max-intset-entries']
    const fitsListpack = count <= limits['set-max-listpack-entries']
    if (this.length > 0) {
      if (!(this.form === INTSET ? fitsIntset : fitsListpack)) this.convertTo('hashtable')
    } else if (!fitsIntset || parseInt64(first) === undefined)
      this.convertTo(fitsListpack ? 'listpack' : 'hashtable')
  }

  /** For a loader: becomes a listpack of these members, which all differ. */
  loadPacked(members: readonly Bytes[]): void {
    this.becomeListpackOf(LISTPACK, members)
  }

  add(member: Bytes): boolean {
    const added = this.insert(member)
    if (!added) return false
    this.recorder?.element(this, Part.member, member, undefined, Bytes.empty)
    this.modified()
    return true
  }

  delete(member: Bytes): boolean {
    // First, since `member` may be a range of this set.
    if (this.recorder && this.has(member))
      this.recorder.element(this, Part.member, member, Bytes.empty, undefined)
    const deleted = this.remove(member)
    if (deleted) this.modified()
    return deleted
  }

  /** `visit` must not change the set. */
  forEach(visit: (member: Bytes) => void): void {
    if (this.form === HASHTABLE) {
      const { table } = this
      table.forEach((record) => visit(table.records.name(record)))
    } else if (this.form === INTSET) {
      const { intset } = this
      const { length, width } = intset
      for (let index = 0; index < length; index++) visit(formatInt64(intset.at(index, width)))
    } else {
      const list = new PackedList(this.heap, this.block)
      list.walk(0, list.length, 'head', visit)
    }
  }

  all(): Bytes[] {
    const members: Bytes[] = []
    this.forEach((member) => members.push(member))
    return members
  }

  /** As `HashTable.scan`. A compact set comes whole. */
  scan(cursor: number, count: number, visit: (member: Bytes) => void): number {
    if (this.form !== HASHTABLE) {
      this.forEach(visit)
      return 0
    }
    const { table } = this
    return table.scan(cursor, count, (record) => visit(table.records.name(record)))
  }

  /** The set must not be empty. */
  randomMember(): Bytes {
    const { random } = this.space
    if (this.form === HASHTABLE) return this.table.records.name(this.table.random(random))
    const index = randomBelow(random, this.length)
    return this.form === INTSET
      ? formatInt64(this.intset.at(index))
      : this.listpack.bytesAt(this.listpack.seek(index))
  }

  /** Rebuilds the set, starting in this encoding and moving on if the members do not fit it. */
  convertTo(encoding: SetEncoding): void {
    const members = this.all().map((member) => member.copy())
    this.release()
    this.initialize(ENCODINGS.indexOf(encoding))
    for (const member of members) this.insert(member)
  }

  private get intset(): Intset {
    return new Intset(this.heap, this.block, this)
  }

  private get members(): MemberTable {
    return this.root as MemberTable
  }

  private get table(): HashTable {
    return this.members.table
  }

  private insert(member: Bytes): boolean {
    if (this.form === HASHTABLE) return this.members.add(member)
    const { limits } = this.space
    const integer = this.form === INTSET ? parseInt64(member) : undefined
    if (integer !== undefined) {
      const added = this.intset.add(integer)
      if (added && this.length > limits['set-max-intset-entries']) this.convertTo('hashtable')
      return added
    }
    if (this.has(member)) return false
    const fits =
      this.length < limits['set-max-listpack-entries'] && member.length <= limits['set-max-listpack-value']
    if (fits && this.form === LISTPACK) {
      this.listpack.append(member)
      return true
    }
    this.convertTo(fits ? 'listpack' : 'hashtable')
    return this.insert(member)
  }

  private remove(member: Bytes): boolean {
    if (this.form === HASHTABLE) return this.members.delete(member)
    if (this.form === INTSET) {
      const integer = parseInt64(member)
      return integer !== undefined && this.intset.delete(integer)
    }
    const position = this.listpack.find(member)
    if (position !== NO_POSITION) this.listpack.remove(position)
    return position !== NO_POSITION
  }
}
