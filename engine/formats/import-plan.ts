import { Bytes } from '../base/bytes'
import { matchesGlob } from '../base/glob'
import type { Database } from '../keyspace/database'
import type { KeyTable } from '../keyspace/key-table'
import type { Keyspace } from '../keyspace/keyspace'
import { NO_BLOCK } from '../memory/heap'
import { Census } from '../persistence/census'
import { indexBytesOf } from '../persistence/key-walk'
import { libraryName } from '../persistence/reading/libraries'
import { quoteName } from '../persistence/reading/notices'
import type { Settings } from '../server/settings'
import { HashValue } from '../values/hash'
import type { Value } from '../values/value'
import { valueAt } from '../values/value-types'

const COLLISIONS_NAMED = 5

export interface ImportChoices {
  /** `replace` first empties every database or, if one is chosen, the one that its keys go into. */
  mode: 'merge' | 'replace'
  /** What a merge does to a key or a function library that the store has too. */
  collisions: 'overwrite' | 'keep'
  /** A glob that names must match. */
  pattern: Uint8Array | null
  /** Null takes every database of the file, each into the one with its number. */
  database: { from: number; into: number } | null
  /** Keys and hash fields whose time has passed come in without an expiry, and are not left out. */
  revive: boolean
}

/** What an import will do, or did. Every count is of keys that the pattern and the database let through. */
export interface ImportTally {
  /** Written to the store. */
  keys: number
  /** By the names that TYPE gives. */
  byType: Map<string, number>
  /** Keys that the store has too, and the first of their names, quoted. */
  collisions: number
  collisionNames: string[]
  /** Keys whose time has passed, or that of all their fields. */
  expired: number
  /** Of the other keys. */
  expiredFields: number
  /** Keys of the store that a replace removes. */
  dropped: number
  libraries: number
  /** Null if the store stays within `maxmemory`. */
  overLimit: { neededBytes: number; maxmemory: number } | null
}

export interface ImportingStore {
  readonly keyspace: Keyspace
  readonly settings: Settings
}

/** Decides what becomes of each key of a file, and counts. The preview and the import itself both ask it. */
export class ImportPlan {
  readonly now: number
  /** The store's databases that a replace empties. */
  readonly emptied: readonly Database[]
  private readonly live: Keyspace
  private readonly pattern: Bytes | null
  private readonly counts = { collisions: 0, expired: 0, expiredFields: 0 }
  private admitted = new Census()
  private readonly collisionNames: string[] = []
  private overwrittenBytes = 0
  /** What a key costs in the tables that find it. */
  private readonly indexBytesPerKey: number

  constructor(
    private readonly store: ImportingStore,
    private readonly staging: Keyspace,
    readonly choices: ImportChoices,
  ) {
    const { mode, database, pattern } = choices
    this.live = store.keyspace
    this.now = this.live.clock.now()
    this.pattern = pattern && Bytes.wrap(Buffer.from(pattern))
    this.indexBytesPerKey = indexBytesOf(staging) / Math.max(staging.size, 1)
    this.emptied = this.live.databases.filter(
      ({ index }) => mode === 'replace' && index === (database?.into ?? index),
    )
  }

  /** Takes over the count of the whole file if all of it is chosen and alive, and returns whether it did. */
  admitsAll(census: Census): boolean {
    const hasExpired = ({ table }: Database): boolean =>
      Math.min(table.deadlines.earliestTime, table.memberDeadlines.earliestTime) < this.now
    if (this.choices.database || this.pattern || this.staging.databases.some(hasExpired)) return false
    this.admitted = census
    return true
  }

  /** Whether the key is chosen, and either alive or to be revived. */
  admits({ index, table }: Database, key: Bytes, value: Value): boolean {
    const { counts, pattern, now } = this
    const { database, revive } = this.choices
    if ((database && database.from !== index) || (pattern && !matchesGlob(pattern, key))) return false
    const expiredFields = expiredFieldsOf(value, now).length
    const isExpired =
      table.deadlines.timeOf(value.cell) < now || (expiredFields > 0 && expiredFields === value.length)
    if (isExpired) counts.expired++
    else counts.expiredFields += expiredFields
    if (isExpired && !revive) return false
    this.admitted.count(value, 1)
    return true
  }

  /** Whether a key that was admitted gives way to one that the store holds now. */
  givesWay(db: number, key: Bytes, value: Value): boolean {
    const table = this.rivalsOf(db)
    const cell = table?.cells.find(key) ?? NO_BLOCK
    if (!table || cell === NO_BLOCK || table.deadlines.timeOf(cell) < this.now) return false
    if (this.counts.collisions++ < COLLISIONS_NAMED) this.collisionNames.push(quoteName(key))
    const keeps = this.choices.collisions === 'keep'
    if (keeps) this.admitted.count(value, -1)
    else this.overwrittenBytes += valueAt(this.live.space, cell).memoryBytes + this.indexBytesPerKey
    return keeps
  }

  /** The keys of the store that those of one of the file's databases can collide with. */
  rivalsOf(db: number): KeyTable | undefined {
    const { mode, database } = this.choices
    return mode === 'merge' ? this.live.databases[database?.into ?? db]!.table : undefined
  }

  /** Libraries belong to no key and no database, so they come only with a whole file. */
  get libraries(): readonly string[] {
    const { mode, collisions, database, pattern } = this.choices
    if (database || pattern) return []
    const nameOf = (source: string): string => libraryName(Bytes.of(source))
    const kept = mode === 'merge' && collisions === 'keep' ? this.live.libraries.sources.map(nameOf) : []
    return this.staging.libraries.sources.filter((source) => !kept.includes(nameOf(source)))
  }

  conclude(): ImportTally {
    return {
      ...this.counts,
      keys: this.admitted.keys,
      byType: this.admitted.byType,
      collisionNames: this.collisionNames,
      dropped: this.emptied.reduce((sum, { size }) => sum + size, 0),
      libraries: this.libraries.length,
      overLimit: this.checkLimit(),
    }
  }

  private checkLimit(): ImportTally['overLimit'] {
    const { maxmemory } = this.store.settings.values
    if (maxmemory === 0) return null
    const { space, usedBytes } = this.live
    let left = usedBytes
    for (const { table } of this.emptied) {
      left -= table.indexBytes
      table.cells.forEach((cell) => (left -= valueAt(space, cell).memoryBytes))
    }
    const { keys, bytes } = this.admitted
    const neededBytes = Math.ceil(
      Math.max(left, 0) + bytes + keys * this.indexBytesPerKey - this.overwrittenBytes,
    )
    return neededBytes > maxmemory ? { neededBytes, maxmemory } : null
  }
}

export function expiredFieldsOf(value: Value, now: number): Bytes[] {
  const fields: Bytes[] = []
  if (value instanceof HashValue && value.earliestMemberExpiry < now)
    value.forEach((field, _, expiry) => expiry < now && fields.push(field.copy()))
  return fields
}
