import type { Bytes } from '../base/bytes'
import type { CommandError } from '../base/command-error'
import type { Random } from '../base/random'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import type { ReplyWriter } from '../protocol/reply-writer'
import type { TypeName } from '../values/cell'
import type { EncodingLimits } from '../values/value-space'
import type { Args } from './args'
import type { ChannelKind, Server, TrackingOptions } from './services'
import type { Command } from './table/command'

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
  type?: TypeName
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

/** A connection: the one that a command came on, or another that it acts on. */
export interface Client {
  readonly id: number
  readonly address: string
  readonly localAddress: string
  readonly createdAt: number
  name: string
  libraryName: string
  libraryVersion: string
  authenticated: boolean
  noTouch: boolean
  noEvict: boolean
  /** How many replies to drop, starting with the running command's. */
  repliesToDrop: number
  /** It has said that it wants a snapshot only, and will not follow as a replica. */
  wantsSnapshotOnly: boolean
  /** False inside a transaction or a script. */
  readonly mayBlock: boolean
  /** Its commands are those that a script calls. */
  readonly isScript: boolean
  readonly transaction: Transaction
  readonly subscriptions: Readonly<Record<ChannelKind, ReadonlySet<string>>>
  readonly isSubscribed: boolean
  readonly tracking: TrackingOptions | undefined
  select(db: Database): void
  /** Serves now if it can; else the client waits behind those who were waiting for these keys before. */
  serveOrBlock(wait: Wait): void
  /** Ends its wait as a timeout would, or with an error. Returns whether it was waiting. */
  unblock(error?: CommandError): boolean
  /** One line of CLIENT LIST. */
  describe(): string
  closeAfterReply(): void
  /** Closes at once, dropping what has not been sent. */
  kill(): void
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
