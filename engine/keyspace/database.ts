import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import type { Int64 } from '../base/int64'
import { NO_BLOCK, type Block } from '../memory/heap'
import { StringValue, type StringContent } from '../values/string'
import type { Value, ValueType } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { copyValue, createValue, destroyValue, renameValue, tagAt, valueAt } from '../values/value-types'
import type { AccessTracker } from './access-tracker'
import { KeyTable } from './key-table'
import type { OpenValue, OpenValueOwner, Operation } from './operation'
import type { WriteGate } from './write-gate'

export const wrongType = new CommandError('WRONGTYPE Operation against a key holding the wrong kind of value')

export class KeyspaceCounters {
  hits = 0
  misses = 0
  expiredKeys = 0
  expiredMembers = 0
  evictedKeys = 0
}

/** What the databases of one keyspace share. */
export interface DatabaseSurroundings {
  readonly space: ValueSpace
  readonly gate: WriteGate
  readonly operation: Operation
  readonly access: AccessTracker
  readonly counters: KeyspaceCounters
  /** Keys and members stay when their time has passed, as in a file that is being looked at. */
  readonly keepsExpired: boolean
  /** Hears of each read that finds no key. */
  readonly onMiss: ((db: number, key: Bytes) => void) | undefined
}

/**
 * One numbered database, as commands see it. Expired keys and members are gone before a command can see
 * them, and every change goes through the write gate.
 *
 * A value from `write` or `writeOrCreate` is good until the command ends or calls a method that changes a
 * whole key. If it is left empty, its key is removed then.
 */
export class Database implements OpenValueOwner {
  table: KeyTable
  private readonly space: ValueSpace
  private readonly gate: WriteGate
  private readonly operation: Operation

  constructor(
    readonly index: number,
    private readonly shared: DatabaseSurroundings,
  ) {
    this.space = shared.space
    this.gate = shared.gate
    this.operation = shared.operation
    this.table = new KeyTable(shared.space)
  }

  get size(): number {
    return this.table.cells.size
  }

  /** An expiry up to this time has come: giving it to a key or a field deletes that at once. */
  get expiryCutoff(): number {
    return this.shared.keepsExpired ? 0 : this.operation.now
  }

  /** Counts a hit or a miss, but is no use of the key: its idle time goes on. */
  inspect(key: Bytes): Value | undefined {
    const value = this.peek(key)
    this.countLookup(key, value !== undefined)
    return value
  }

  /** Looks without leaving any trace. */
  peek(key: Bytes): Value | undefined {
    const cell = this.find(key)
    return cell === NO_BLOCK ? undefined : valueAt(this.space, cell)
  }

  has(key: Bytes): boolean {
    return this.find(key) !== NO_BLOCK
  }

  readAny(key: Bytes): Value | undefined {
    const cell = this.findToRead(key)
    return cell === NO_BLOCK ? undefined : valueAt(this.space, cell)
  }

  /** Throws WRONGTYPE for a key of another type, as `write` and `writeOrCreate` do. */
  read<V extends Value>(key: Bytes, type: ValueType<V>): V | undefined {
    const cell = this.findToRead(key)
    return cell === NO_BLOCK ? undefined : this.view(cell, type)
  }

  /** `event` names the change, if there is one; by default it is the command's name. */
  write<V extends Value>(key: Bytes, type: ValueType<V>, event = this.operation.defaultEvent): V | undefined {
    const cell = this.find(key)
    return cell === NO_BLOCK ? undefined : this.open(key, this.view(cell, type), event)
  }

  /** A new key that the command does not go on to change leaves no trace. */
  writeOrCreate<V extends Value>(key: Bytes, type: ValueType<V>, event = this.operation.defaultEvent): V {
    const cell = this.find(key)
    if (cell !== NO_BLOCK) return this.open(key, this.view(cell, type), event)
    this.gate.beforeKeyChange(this.index, key)
    const value = createValue(this.space, key, type)
    this.table.link(key, value)
    this.shared.access.created(value.cell)
    this.operation.opened({ owner: this, key, value, event, created: true })
    this.operation.recorder?.opened(this.index, value, true)
    return value
  }

  /** An empty value that belongs to no key. It is freed when the command ends, unless `store` takes it. */
  scratch<V extends Value>(type: ValueType<V>): V {
    return this.operation.createScratch(type)
  }

  /** Makes a scratch value the key's, whatever it held. An empty one deletes the key. The view is dead afterwards. */
  store(key: Bytes, scratch: Value, event = this.operation.defaultEvent): void {
    if (scratch.isEmpty) {
      this.delete(key)
      return
    }
    this.operation.keep(scratch)
    this.put(key, renameValue(scratch, key), undefined, event)
  }

  /** Replaces whatever the key held. `content` must not be a range of that key's value. */
  setString(
    key: Bytes,
    content: StringContent,
    event = this.operation.defaultEvent,
    keepExpiry = false,
  ): void {
    const { space, table } = this
    const previous = this.beginChange(key)
    const tailBytes = StringValue.tailBytesFor(content)
    const overwrote = previous === NO_BLOCK ? undefined : valueAt(space, previous)
    this.operation.recorder?.replacing(
      this.index,
      key,
      overwrote,
      content,
      keepExpiry && overwrote ? this.expiryOf(overwrote) : undefined,
    )
    const inPlace = overwrote instanceof StringValue && space.cells.suitsTail(previous, tailBytes)
    const value = inPlace ? overwrote : createValue(space, key, StringValue, tailBytes)
    try {
      value.assign(content)
    } catch (error) {
      if (!inPlace) space.heap.free(value.cell)
      throw error
    }
    this.recordWrite(previous, value)
    if (!overwrote) table.link(key, value)
    else if (!inPlace) table.replace(key, previous, value)
    if (!keepExpiry) table.deadlines.delete(value.cell)
    const effect = overwrote ? 'updated' : 'created'
    const edited = keepExpiry && overwrote instanceof StringValue
    this.gate.keyChanged(this.index, key, effect, event, value, edited ? undefined : overwrote?.type)
  }

  /** Gives the key a value whose cell has its name and is in no database, in the place of whatever it held. */
  put(key: Bytes, value: Value, expiry: Int64 | undefined, event: string): void {
    const { table } = this
    const previous = this.beginChange(key)
    const held = previous === NO_BLOCK ? undefined : valueAt(this.space, previous)
    const overwrote = held?.type
    this.operation.recorder?.replacing(this.index, key, held, value, expiry)
    this.recordWrite(previous, value)
    if (overwrote) table.replace(key, previous, value)
    else table.link(key, value)
    if (expiry === undefined) table.deadlines.delete(value.cell)
    else table.deadlines.set(value.cell, expiry)
    this.gate.keyChanged(this.index, key, overwrote ? 'updated' : 'created', event, value, overwrote)
  }

  /** Whether there was such a key. */
  delete(key: Bytes, event = 'del'): boolean {
    const cell = this.beginChange(key)
    if (cell !== NO_BLOCK) destroyValue(this.takeOut(key, cell, event))
    return cell !== NO_BLOCK
  }

  /** Moves an existing key, with its expiry, to another name or database. Its events end in `_from` and `_to`. */
  move(key: Bytes, target: Database, newKey: Bytes, event: 'rename' | 'move'): void {
    const cell = this.beginChange(key)
    const expiry = this.table.deadlines.exactTimeOf(cell)
    target.put(newKey, renameValue(this.takeOut(key, cell, `${event}_from`), newKey), expiry, `${event}_to`)
  }

  /** Copies a value of this database, with its expiry. */
  copy(value: Value, target: Database, newKey: Bytes): void {
    target.put(newKey, copyValue(value, newKey), this.expiryOf(value), 'copy_to')
  }

  /** In Unix milliseconds. */
  expiryOf(value: Value): Int64 | undefined {
    return this.table.deadlines.exactTimeOf(value.cell)
  }

  /** Sets an existing key's expiry. A time that has come deletes the key. */
  expireAt(key: Bytes, time: Int64): void {
    if (time <= this.expiryCutoff) {
      this.delete(key)
      return
    }
    const cell = this.beginChange(key)
    this.operation.recorder?.retiming(this.index, key, valueAt(this.space, cell), time)
    this.table.deadlines.set(cell, time)
    this.shared.access.written(cell)
    this.gate.keyChanged(this.index, key, 'updated', 'expire', valueAt(this.space, cell))
  }

  /** Whether the key had an expiry. */
  persist(key: Bytes): boolean {
    const cell = this.beginChange(key)
    if (cell === NO_BLOCK) return false
    this.operation.recorder?.retiming(this.index, key, valueAt(this.space, cell), undefined)
    if (!this.table.deadlines.delete(cell)) return false
    this.gate.keyChanged(this.index, key, 'updated', 'persist', valueAt(this.space, cell))
    return true
  }

  /** As `HashTable.scan`, without the keys that have expired. `visit` must not change the database. */
  scan(cursor: number, count: number, visit: (key: Bytes, value: Value) => void): number {
    const { space, table } = this
    const doubtful: Bytes[] = []
    const next = table.cells.scan(cursor, count, (cell) => {
      if (this.isDue(cell)) doubtful.push(space.cells.name(cell).copy())
      else visit(space.cells.name(cell), valueAt(space, cell))
    })
    for (const key of doubtful) {
      const value = this.peek(key)
      if (value) visit(key, value)
    }
    return next
  }

  randomKey(): Bytes | undefined {
    while (this.size > 0) {
      const key = this.space.cells.name(this.table.cells.random(this.space.random)).copy()
      if (this.has(key)) return key
    }
    return undefined
  }

  flush(): void {
    this.gate.changeDatabases([this.index], () => this.table.clear(), { kind: 'flush' })
  }

  /** Removes up to about `budget` keys and members whose time has passed, and returns what is left of it. */
  expireDue(budget: number): number {
    const { table, operation } = this
    for (; budget > 0 && table.deadlines.earliestTime < operation.now; budget--) {
      const cell = table.deadlines.earliestRecord
      this.expireKey(this.space.cells.name(cell), cell)
    }
    while (budget > 0 && table.memberDeadlines.earliestTime < operation.now) {
      const key = table.earliestMemberExpiringKey.copy()
      budget -= this.expireMembers(key, table.cells.find(key), budget)
    }
    return budget
  }

  publish({ key, value, event, created }: OpenValue): void {
    this.gate.keyChanged(this.index, key, created ? 'created' : 'updated', event, value)
  }

  close({ key, value, created }: OpenValue, modified: boolean): void {
    if (!modified) {
      if (!created) return
      this.table.unlink(key, value.cell)
      destroyValue(value)
    } else if (value.isEmpty) destroyValue(this.takeOut(key, value.cell, 'del'))
    else if (value.expireMembers) this.table.scheduleMemberExpiry(key, value.earliestMemberExpiry)
  }

  private find(key: Bytes): Block {
    const cell = this.table.cells.find(key)
    if (cell === NO_BLOCK || !this.isDue(cell)) return cell
    if (this.table.deadlines.timeOf(cell) < this.operation.now) this.expireKey(key, cell)
    else this.expireMembers(key, cell, Infinity)
    return this.table.cells.find(key)
  }

  private findToRead(key: Bytes): Block {
    const cell = this.find(key)
    this.countLookup(key, cell !== NO_BLOCK)
    if (cell !== NO_BLOCK) this.shared.access.read(cell)
    return cell
  }

  private countLookup(key: Bytes, found: boolean): void {
    if (this.operation.presence === 'unseen') return
    if (found) this.shared.counters.hits++
    else {
      this.shared.counters.misses++
      this.shared.onMiss?.(this.index, key)
    }
  }

  /** Whether the key, or a member of it, has expired. */
  private isDue(cell: Block): boolean {
    const { deadlines, memberDeadlines } = this.table
    const { now } = this.operation
    const hasPassed =
      (deadlines.earliestTime < now && deadlines.timeOf(cell) < now) ||
      (memberDeadlines.earliestTime < now && valueAt(this.space, cell).earliestMemberExpiry < now)
    return hasPassed && !this.shared.keepsExpired
  }

  private view<V extends Value>(cell: Block, type: ValueType<V>): V {
    if (tagAt(this.space, cell) !== type.tag) throw wrongType
    return valueAt(this.space, cell) as V
  }

  private open<V extends Value>(key: Bytes, value: V, event: string): V {
    this.gate.beforeKeyChange(this.index, key)
    this.shared.access.written(value.cell)
    this.operation.opened({ owner: this, key, value, event, created: false })
    this.operation.recorder?.opened(this.index, value, false)
    return value
  }

  private recordWrite(previous: Block, { cell }: Value): void {
    const { access } = this.shared
    if (previous === NO_BLOCK) return access.created(cell)
    access.inherit(previous, cell)
    access.written(cell)
  }

  private beginChange(key: Bytes): Block {
    this.operation.settle()
    const cell = this.find(key)
    this.gate.beforeKeyChange(this.index, key)
    return cell
  }

  private takeOut(key: Bytes, cell: Block, event: string): Value {
    const value = valueAt(this.space, cell)
    this.operation.recorder?.removing(this.index, key, value, event)
    this.table.unlink(key, cell)
    this.gate.keyChanged(this.index, key, 'removed', event, value)
    return value
  }

  private expireKey(key: Bytes, cell: Block): void {
    this.gate.beforeKeyChange(this.index, key)
    this.shared.counters.expiredKeys++
    destroyValue(this.takeOut(key, cell, 'expired'))
  }

  /** Returns how many went. */
  private expireMembers(key: Bytes, cell: Block, limit: number): number {
    const expire = (): number => this.removeExpiredMembers(key, valueAt(this.space, cell), limit)
    return this.operation.recorder?.expiringMembers(expire) ?? expire()
  }

  private removeExpiredMembers(key: Bytes, value: Value, limit: number): number {
    this.gate.beforeKeyChange(this.index, key)
    this.operation.recorder?.opened(this.index, value, false)
    const expired = value.expireMembers?.(this.operation.now, limit) ?? []
    this.shared.counters.expiredMembers += expired.length
    const open = { owner: this, key, value, event: 'hexpired', created: false }
    this.gate.expireMembers(this.index, key, expired, () => {
      this.publish(open)
      this.close(open, true)
    })
    return expired.length
  }
}
