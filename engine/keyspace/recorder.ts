import type { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { StringContent } from '../values/string'
import type { Value } from '../values/value'
import type { KeyTable } from './key-table'

/** What happens to whole databases, as far as the keyspace can tell. */
export type DatabaseWork = { kind: 'flush' | 'swap' | 'replace' } | { kind: 'import'; source: KeyTable }

/**
 * Hears of each change just before it is made, while the key still is as it was. The write gate says that
 * something changed; this is told enough to take it back. It must not look through a `Database`.
 */
export interface KeyspaceRecorder {
  /** May give the value an `ElementRecorder`. */
  opened(db: number, value: Value, isNew: boolean): void
  replacing(
    db: number,
    key: Bytes,
    previous: Value | undefined,
    next: Value | StringContent,
    expiry: Int64 | undefined,
  ): void
  /** An event that ends in `_from` is followed by `replacing`, with this value under its new name. */
  removing(db: number, key: Bytes, value: Value, event: string): void
  retiming(db: number, key: Bytes, value: Value, expiry: Int64 | undefined): void
  /** What `expire` changes is the work of no command. */
  expiringMembers(expire: () => number): number
  changingDatabases(dbs: readonly number[], work: DatabaseWork): void
  /** The command has ended. */
  finish(): void
}
