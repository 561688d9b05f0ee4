import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { Keyspace } from '../../keyspace/keyspace'
import type { Value } from '../../values/value'
import { destroyValue } from '../../values/value-types'
import type { Census } from '../census'
import { checksumAgrees } from '../crc64'
import { CHECKSUM_BYTES, isValkey, Opcode, RdbType, Version } from '../format'
import type { Work } from '../work'
import type { ValueContext } from './context'
import { damaged, Fault } from './fault'
import { readHeader, type Header } from './header'
import type { Input } from './input'
import { KeyBatch } from './key-batch'
import { shelveLibrary } from './libraries'
import { Notices, quoteName } from './notices'
import { skipOpaqueRecord } from './opaque'
import { createString, valueReaderFor } from './values'

interface ReaderOptions {
  /** Stops after the checksum. */
  isPreamble: boolean
  /** Goes on past the header of a newer format, as if it were the newest known. */
  triesNewer: boolean
  /** Hears the time of saving, which a file states before its keys. */
  onSavedAt(time: number): void
  census: Census | undefined
}

/** Reads the records of a file into a keyspace that nobody else uses yet. */
export class SnapshotReader implements ValueContext {
  header: Header | undefined = undefined
  savedAt: number | undefined = undefined
  savedBy: string | undefined = undefined
  version = 0
  readonly now: number
  readonly notices = new Notices()
  /** Keys left out because their time, or that of all their fields, had passed. */
  expired = 0
  /** Records that the store cannot hold. */
  skipped = 0
  private batch: KeyBatch
  /** In all databases together. */
  private keysExpected = 0
  private key: Bytes | undefined = undefined
  // Of the next key, or the one being read.
  private expiry: Int64 | undefined = undefined
  private idleSeconds = 0
  private hasExpiredFields = false

  constructor(
    readonly input: Input,
    private readonly target: Keyspace,
    private readonly options: ReaderOptions,
  ) {
    this.now = target.keepsExpired ? -Infinity : target.operation.now
    this.batch = this.batchFor(0)
  }

  /** The key being read, quoted. */
  get keyName(): string | undefined {
    return this.key && quoteName(this.key)
  }

  /** Throws a `Fault`. */
  *read(): Work {
    const { input } = this
    const { version, newer } = (this.header = readHeader(input))
    if (newer && !this.options.triesNewer) throw newer
    this.version = version
    try {
      yield* this.readRecords()
    } finally {
      this.batch.flush()
      for (const { table } of this.target.databases) table.cells.trim()
    }
    yield* this.readEnd()
  }

  private *readRecords(): Work {
    const { input } = this
    const { space } = this.target
    for (;;) {
      if (input.isPauseDue()) yield
      const first = input.byte()
      if (first === Opcode.end) return
      const readValue = valueReaderFor(first, this.version)
      if (readValue) {
        const key = (this.key = input.stringAtHand() ?? (yield* input.string()))
        const text = first === RdbType.string ? input.stringAtHand() : undefined
        this.keep(key, text ? createString(space, key, text) : yield* readValue(this, space, key))
        this.endKey()
      } else if (!this.readMarker(first)) {
        this.batch.flush()
        if (first === Opcode.functionLibrary) this.shelve(yield* input.string())
        else yield* this.skipRecord(first)
      }
    }
  }

  fieldExpired(): void {
    this.hasExpiredFields = true
  }

  notice(what: string, keyName = this.keyName ?? ''): void {
    // Notices come in the order of the file, and the batch may have one to give.
    this.batch.flush()
    const { index } = this.batch.database
    this.notices.add(what, `${keyName}${index === 0 ? '' : ` in database ${index}`}`)
  }

  /** Reads a record of a few numbers, and returns whether this was one. */
  private readMarker(opcode: number): boolean {
    const { input } = this
    switch (opcode) {
      case Opcode.expiryMilliseconds:
        this.expiry = input.int64()
        return true
      case Opcode.expirySeconds:
        this.expiry = input.int32() * 1000
        return true
      case Opcode.idleSeconds:
        this.idleSeconds = Number(input.unsigned())
        return true
      case Opcode.database:
        this.selectDatabase(Number(input.unsigned()))
        return true
      case Opcode.sizeHint:
        this.expectKeys(Number(input.unsigned()))
        input.unsigned()
        return true
      case Opcode.frequency:
        input.byte()
        return true
      default: {
        const numbers = HINT_NUMBERS.get(opcode) ?? 0
        for (let i = 0; i < numbers; i++) input.unsigned()
        return numbers > 0
      }
    }
  }

  private expectKeys(hint: number): void {
    const count = Math.min(hint, this.input.believableCount - this.keysExpected)
    if (count <= 0) return
    this.keysExpected += count
    this.batch.database.table.cells.reserve(count)
  }

  private shelve(library: Bytes): void {
    if (!shelveLibrary(this.target.libraries, library, this.notices)) this.skipped++
  }

  private selectDatabase(db: number): void {
    const last = this.target.databases.length - 1
    if (db > last) throw new Fault('unsupported', `it uses database ${db}, and the store has 0 to ${last}`)
    this.batch.flush()
    this.batch = this.batchFor(db)
  }

  private batchFor(db: number): KeyBatch {
    return new KeyBatch(this.target.databases[db]!, this.options.census, (key) =>
      this.notice('Keys that occur more than once have their last value', quoteName(key)),
    )
  }

  private *skipRecord(first: number): Work {
    const { input } = this
    if (first === Opcode.property) return this.noteProperty(yield* input.string(), yield* input.string())
    if (first === Opcode.keyMetadata && isValkey(this.version)) return yield* this.skipSlotImport()
    if (first === RdbType.untaggedModuleValue)
      throw new Fault('unsupported', 'only its module can tell where this value of a Redis 4.0 preview ends')
    const record = skipOpaqueRecord(input, first)
    if (!record) throw damaged(`no record of format ${this.version} starts with the byte ${first}`)
    const { kind, name } = yield* record
    this.notices.add(`Keyglass cannot hold ${kind}, so these were left out`, name)
    this.skipped++
  }

  private noteProperty(name: Bytes, value: Bytes): void {
    const [property, text] = [name.excerpt(PROPERTY_BYTES), value.excerpt(PROPERTY_BYTES)]
    const maker = MAKERS.get(property)
    if (property === 'lua') this.notices.add('Cached Lua scripts were left out', quoteName(value))
    else if (maker && /^[\w.-]+$/.test(text)) this.savedBy = `${maker} ${text}`
    else if (property === 'ctime' && /^\d{1,11}$/.test(text))
      this.options.onSavedAt((this.savedAt = Number(text) * 1000))
  }

  /** Cluster bookkeeping, which means nothing to one store. */
  private *skipSlotImport(): Work {
    const { input } = this
    yield* input.string()
    for (let left = input.count() * 2; left > 0; left--) {
      input.unsigned()
      if (input.isPauseDue()) yield
    }
  }

  private keep(key: Bytes, value: Value): void {
    const { expiry } = this
    const isEmpty = value.isEmpty
    if ((expiry !== undefined && expiry < this.now) || (isEmpty && this.hasExpiredFields)) this.expired++
    else if (isEmpty) this.notice('Collections with nothing in them were left out')
    else return this.link(key, value)
    destroyValue(value)
  }

  private link(key: Bytes, value: Value): void {
    const { access } = this.target
    if (this.expiry !== undefined) this.batch.database.table.deadlines.set(value.cell, this.expiry)
    access.created(value.cell)
    if (this.idleSeconds > 0) access.setIdleSeconds(value.cell, this.idleSeconds)
    this.batch.add(key, value)
  }

  private endKey(): void {
    this.key = this.expiry = undefined
    this.idleSeconds = 0
    this.hasExpiredFields = false
  }

  private *readEnd(): Work {
    const { input } = this
    if (this.version >= Version.checksummed) {
      const computed = input.checksum()
      const stored = input.fixed(CHECKSUM_BYTES).view().readBigUInt64LE()
      if (!checksumAgrees(stored, computed)) throw damaged('its checksum does not match its contents')
    }
    if (this.options.isPreamble) return
    const end = input.offset.toLocaleString('en')
    const what = /^(\*\d|#TS:)/.test(input.peek().toString())
      ? 'The commands that follow the snapshot, as in an append-only file, were not run'
      : 'What follows the end of the snapshot was ignored'
    const trailing = yield* input.skipRest()
    if (trailing > 0) this.notices.add(what, `${trailing.toLocaleString('en')} bytes from byte ${end} on`)
  }
}

const PROPERTY_BYTES = 32
const MAKERS = new Map([
  ['redis-ver', 'Redis'],
  ['valkey-ver', 'Valkey'],
  ['keyglass-ver', 'Keyglass'],
])

/** Records that only help a server along, and how many numbers each has. */
const HINT_NUMBERS = new Map<number, number>([
  [Opcode.slotInfo, 3],
  [Opcode.enterpriseRamLru, 1],
  [Opcode.enterpriseFlashLru, 1],
])
