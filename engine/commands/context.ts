import type { Bytes } from '../base/bytes'
import type { Random } from '../base/random'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import type { ReplyWriter } from '../protocol/reply-writer'
import type { TypeName } from '../values/cell'
import type { EncodingLimits } from '../values/value-space'
import type { Args } from './args'
import type { Command } from './table/command'
import type { CommandTable } from './table/command-table'

/** All that a handler can reach. To fail, it throws a `CommandError`; what it had replied is then dropped. */
export interface CommandContext {
  readonly command: Command
  readonly args: Args
  readonly reply: ReplyWriter
  readonly db: Database
  readonly keyspace: Keyspace
  /** Unix milliseconds. It stands still during a command, and during a whole transaction. */
  readonly now: number
  readonly random: Random
  readonly limits: EncodingLimits
  readonly client: Client
  readonly server: Server
}

/** A blocking command, parsed and ready to be tried again. */
export interface Wait {
  keys: readonly Bytes[]
  /** Only a key of this type wakes the client. */
  type: TypeName
  /** Also wake it when a key is deleted or becomes another type. */
  wakesOnLoss?: boolean
  /** Unix milliseconds, or Infinity. */
  deadline: number
  /** Replies and returns true, or changes nothing and returns false. May throw, as a handler does. */
  serve(): boolean
  /** When to try again though no key has changed, in Unix milliseconds. Asked after each failed try. */
  retryAt?: () => number
  /** Replies that there was nothing. `waited` is false where blocking is not allowed, as in a transaction. */
  giveUp(waited: boolean): void
}

/** The connection that a command came on. */
export interface Client {
  readonly id: number
  name: string
  libraryName: string
  libraryVersion: string
  authenticated: boolean
  noTouch: boolean
  readonly transaction: Transaction
  select(db: Database): void
  /** Serves now if it can; else the client waits behind those who were waiting for these keys before. */
  serveOrBlock(wait: Wait): void
  /** One line of CLIENT LIST. */
  describe(): string
  closeAfterReply(): void
  /** Back to the state of a new connection. */
  reset(): void
}

export interface Transaction {
  readonly isOpen: boolean
  begin(): void
  /** Runs what was queued and writes the reply. */
  execute(): void
  discard(): void
  watch(db: Database, key: Bytes): void
  unwatch(): void
}

export interface Server {
  readonly commands: CommandTable
  readonly settings: SettingsAccess
  readonly clients: ReadonlySet<Client>
  /** Sections of INFO by title, in order, each computed when asked for. */
  readonly info: ReadonlyMap<string, () => Record<string, string | number>>
  resetStatistics(): void
}

export interface SettingsAccess {
  readonly names: readonly string[]
  get(name: string): string
  /** Sets all or none, and throws a `CommandError` that names the cause. */
  change(changes: readonly (readonly [name: string, value: string])[]): void
}
