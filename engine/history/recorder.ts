import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { KeyTable } from '../keyspace/key-table'
import type { Keyspace } from '../keyspace/keyspace'
import type { DatabaseWork, KeyspaceRecorder } from '../keyspace/recorder'
import { NO_BLOCK } from '../memory/heap'
import { TYPE_TAGS } from '../values/cell'
import type { ElementRecorder } from '../values/recorder'
import type { StringContent } from '../values/string'
import { Value } from '../values/value'
import { tagAt, valueAt } from '../values/value-types'
import type { Audience, Writer } from './audience'
import { DATABASE_EDITS, STEP_KINDS } from './change'
import { OpenRecord } from './open-record'
import { NO_KEY, numberOfCommand, Scope } from './record-format'
import { Heading } from './record-writer'

const MOVED = STEP_KINDS.indexOf('moved')
const EXPIRED = numberOfCommand('expired')
const EVICTED = numberOfCommand('evicted')
/** What a key counts for against a bulk limit, beside its bytes: each takes time to record. */
const BYTES_PER_KEY = 400

/** Turns what the keyspace and its values report into one record for each command and key. */
export class Recorder implements KeyspaceRecorder {
  private readonly heading = new Heading()
  private readonly record = new OpenRecord()
  private readonly byDatabase: ElementRecorder[]
  /** A view whose key was made for it, until its first change. */
  private newValue: Value | undefined = undefined
  private departure: { db: number; key: Bytes } | undefined = undefined
  /** `EXPIRED` or `EVICTED`, while the store itself is at work. */
  private lapse: number | undefined = undefined

  constructor(
    private readonly keyspace: Keyspace,
    private readonly audience: Audience,
  ) {
    this.byDatabase = keyspace.databases.map(({ index: db }) => ({
      element: (value, part, name, before, after, was = NaN, is = NaN, at = NaN) =>
        this.recordOf(db, value).step(part, name, before, after, was, is, at),
      editing: (value, from, to) => this.recordOf(db, value).edit(value, from, to),
      assigning: (value, integer) => this.recordOf(db, value).whole(value, integer),
    }))
  }

  opened(db: number, value: Value, isNew: boolean): void {
    if (this.writers.length === 0) return
    value.recorder = this.byDatabase[db]
    if (isNew) this.newValue = value
  }

  replacing(
    db: number,
    key: Bytes,
    previous: Value | undefined,
    next: Value | StringContent,
    expiry: Int64 | undefined,
  ): void {
    const { record, departure } = this
    this.departure = undefined
    this.begin(db, key, previous)
    if (departure) record.step(MOVED, departure.key, undefined, undefined, NaN, NaN, departure.db)
    record.whole(previous, departure ? undefined : next)
    record.type = next instanceof Value ? tagOf(next) : TYPE_TAGS.string
    this.leaveWith(expiry)
  }

  removing(db: number, key: Bytes, value: Value, event: string): void {
    const { lapse } = this
    this.endRecord()
    if (event.endsWith('_from')) this.departure = { db, key }
    else if (!value.isEmpty) {
      if (event === 'expired' || event === 'evicted') this.lapse = event === 'expired' ? EXPIRED : EVICTED
      this.recordRemoval(db, key, value)
      this.lapse = lapse
    }
  }

  retiming(db: number, key: Bytes, value: Value, expiry: Int64 | undefined): void {
    if (expiry === this.tableOf(db).deadlines.exactTimeOf(value.cell)) return
    if (!this.record.isOf(db, key)) this.begin(db, key, value)
    this.leaveWith(expiry)
  }

  expiringMembers(expire: () => number): number {
    this.endRecord()
    this.lapse = EXPIRED
    const count = expire()
    this.endRecord()
    this.lapse = undefined
    return count
  }

  changingDatabases(dbs: readonly number[], work: DatabaseWork): void {
    if (work.kind === 'swap') this.changingDatabase(dbs[0]!, work, dbs[1])
    else for (const db of dbs) this.changingDatabase(db, work)
  }

  /** For a subscriber that has been away. */
  recordGap(writer: Writer, since: number, missed: number): void {
    this.begin(0, Bytes.empty, undefined, Scope.gap, [writer])
    this.record.step(0, undefined, undefined, undefined, since, missed, NaN)
    this.endRecord()
  }

  finish(): void {
    this.newValue = undefined
    this.record.end()
  }

  private get writers(): readonly Writer[] {
    return (this.lapse === undefined ? this.audience.party : this.audience.theStore).writers
  }

  private tableOf(db: number): KeyTable {
    return this.keyspace.databases[db]!.table
  }

  private recordOf(db: number, value: Value): OpenRecord {
    const { record } = this
    if (record.cell === value.cell) return record
    const isNew = this.newValue?.cell === value.cell
    if (isNew) this.newValue = undefined
    this.begin(db, value.space.cells.name(value.cell), isNew ? undefined : value)
    record.cell = value.cell
    record.type = tagOf(value)
    return record
  }

  private begin(
    db: number,
    key: Bytes,
    held: Value | undefined,
    scope: Scope = Scope.key,
    writers?: readonly Writer[],
  ): void {
    const { heading, audience, lapse } = this
    this.endRecord()
    const party = lapse === undefined ? audience.party : audience.theStore
    heading.scope = scope
    heading.time = this.keyspace.operation.now
    heading.shifted = this.keyspace.clock.shifted
    heading.origin = party.origin
    heading.command = lapse ?? audience.command
    heading.db = db
    heading.type = held ? tagOf(held) : NO_KEY
    heading.expiry = held && this.tableOf(db).deadlines.exactTimeOf(held.cell)
    this.record.begin(writers ?? party.writers, heading, key)
  }

  /** The command may yet give the key another expiry, which then belongs to the same change. */
  private leaveWith(expiry: Int64 | undefined): void {
    this.record.expiry = expiry
    if (!this.audience.isInCommand) this.record.end()
  }

  /** A key that is left empty goes only when the command ends, which may be after its record has. */
  private endRecord(): void {
    const { record } = this
    if (record.cell !== NO_BLOCK && valueAt(this.keyspace.space, record.cell).isEmpty) record.type = NO_KEY
    record.end()
  }

  private recordRemoval(
    db: number,
    key: Bytes,
    value: Value,
    scope?: Scope,
    writers?: readonly Writer[],
  ): void {
    this.begin(db, key, value, scope, writers)
    this.record.whole(value, undefined)
    this.record.type = NO_KEY
    this.record.end()
  }

  private changingDatabase(db: number, work: DatabaseWork, otherDb = NaN): void {
    const table = work.kind === 'import' ? work.source : this.tableOf(db)
    const keys = table.cells.size
    if (work.kind === 'flush' && keys === 0) return
    const { writers } = this
    const itemizing = work.kind === 'flush' || work.kind === 'import' ? this.withRoomFor(db, table) : []
    if (itemizing.length > 0) this.itemize(db, table, itemizing)
    const { cause } = this.keyspace
    const kind = DATABASE_EDITS.indexOf(cause?.action === 'clock-reset' ? 'shift' : work.kind)
    for (const writer of writers) {
      this.begin(db, Bytes.wrap(Buffer.from(cause?.checkpoint ?? '')), undefined, Scope.database, [writer])
      const isItemized = Number(itemizing.includes(writer))
      this.record.step(kind, undefined, undefined, undefined, keys, isItemized, otherDb)
    }
    this.endRecord()
  }

  /** Those who can take each key that goes, or each that comes with the one that it overwrites. */
  private withRoomFor(db: number, { cells }: KeyTable): Writer[] {
    const { space } = this.keyspace
    const held = this.tableOf(db).cells
    let weight = cells.size * BYTES_PER_KEY
    const hasRoom = ({ sink }: Writer): boolean => weight <= sink.bulkLimit
    if (!this.writers.some(hasRoom)) return []
    cells.forEach((cell) => {
      const rival = held === cells ? NO_BLOCK : held.find(space.cells.name(cell))
      weight +=
        valueAt(space, cell).memoryBytes + (rival === NO_BLOCK ? 0 : valueAt(space, rival).memoryBytes)
    })
    return this.writers.filter(hasRoom)
  }

  private itemize(db: number, table: KeyTable, writers: readonly Writer[]): void {
    const { record } = this
    const { space } = this.keyspace
    const held = this.tableOf(db)
    table.cells.forEach((cell) => {
      const [key, value] = [space.cells.name(cell), valueAt(space, cell)]
      if (table === held) return this.recordRemoval(db, key, value, Scope.part, writers)
      const rival = held.cells.find(key)
      const previous = rival === NO_BLOCK ? undefined : valueAt(space, rival)
      this.begin(db, key, previous, Scope.part, writers)
      record.whole(previous, value)
      record.type = tagOf(value)
      record.expiry = table.deadlines.exactTimeOf(cell)
    })
  }
}

function tagOf({ space, cell }: Value): number {
  return tagAt(space, cell)
}
