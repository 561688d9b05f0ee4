import type { Bytes } from '../base/bytes'
import type { Client } from './context'
import type { Scripting } from './scripting/services'
import type { CommandTable } from './table/command-table'
import type { CheckpointService, ClockService } from './time/services'

// What the server around the keyspace does for commands.

export interface Server {
  readonly commands: CommandTable
  readonly settings: SettingsAccess
  /** By id. */
  readonly clients: ReadonlyMap<number, Client>
  /** Sections of INFO by title, in order, each computed when asked for. */
  readonly info: ReadonlyMap<string, () => Record<string, string | number>>
  readonly pubSub: PubSub
  readonly scripting: Scripting
  readonly tracking: Tracking
  readonly saving: Saving
  readonly checkpoints: CheckpointService
  readonly clock: ClockService
  /** Undefined for a store without a data folder. */
  readonly log: Log | undefined
  readonly monitors: { add(client: Client): void }
  readonly slowLog: { readonly entries: readonly SlowCommand[]; clear(): void }
  readonly pause: { start(mode: 'write' | 'all', until: number): void; end(): void }
  /** Whether keys that nobody looks at are removed when their time has passed. */
  expiresActively: boolean
  resetStatistics(): void
  /** Sends the client an RDB file of the whole store, then closes its connection. */
  sendSnapshot(client: Client): void
  shutDown(save: boolean): void
}

export interface SettingsAccess {
  readonly names: readonly string[]
  get(name: string): string
  /** Sets all or none, and throws a `CommandError` that names the cause. */
  change(changes: readonly (readonly [name: string, value: string])[]): void
}

export interface Saving {
  /** When dump.rdb was last written, or else when the store started, in Unix seconds. */
  readonly lastSaveTime: number
  readonly isRunning: boolean
  /** Writes dump.rdb, as of the call or, inside a transaction, of its end. */
  save(): Promise<void>
}

export interface Log {
  /** Every write so far is on the disk itself. */
  readonly isSynced: boolean
  readonly isRewriting: boolean
  readonly isInTransaction: boolean
  sync(): Promise<void>
  startRewrite(): void
}

export type ChannelKind = 'channel' | 'pattern' | 'shard'

export interface PubSub {
  readonly subscribers: Readonly<Record<ChannelKind, ReadonlyMap<string, ReadonlySet<Client>>>>
  subscribe(client: Client, kind: ChannelKind, name: string): void
  unsubscribe(client: Client, kind: ChannelKind, name: string): void
  /** Returns how many subscriptions received it. */
  publish(kind: 'channel' | 'shard', channel: Bytes, message: Bytes): number
}

export interface TrackingOptions {
  /** `broadcast` hears of every key under its prefixes; the others, of keys that they have read. */
  mode: 'default' | 'optin' | 'optout' | 'broadcast'
  prefixes: string[]
  /** The id of the client that gets the messages, or 0 for this one. */
  redirect: number
  redirectIsBroken: boolean
  /** Its own writes do not come back to it. */
  noLoop: boolean
  /** For how many more commands, the running one included, CLIENT CACHING holds. */
  exceptionLasts: number
}

export interface Tracking {
  start(client: Client, options: TrackingOptions): void
  stop(client: Client): void
}

export interface SlowCommand {
  id: number
  unixSeconds: number
  microseconds: number
  words: string[]
  address: string
  clientName: string
}
