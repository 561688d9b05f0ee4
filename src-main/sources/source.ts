import type {
  Argument,
  CommandListener,
  Dispose,
  Keyspace,
  SeenMessage,
  Waiters,
  WriteListener,
} from '../../engine'
import type { ServerFacts } from '../api/server-address'
import type { SessionOptions, SourceSession } from './source-session'

export type Command = readonly Argument[]

/** A reply in RESP2's shapes. A status is bytes too, and an integer is a bigint only beyond 2^53. */
export type Answer = Buffer | number | bigint | null | Answer[]

/** An error reply. The message starts with its code, as in `WRONGTYPE …`. */
export class SourceError extends Error {}

/** One of the servers that hold a source's keys. */
export interface SourceNode {
  readonly address: string
  run(db: number, command: Command): Promise<Answer>
}

/** What a source tells as it happens. */
export interface SourceFeed<Listener> {
  /** `onGap` says that the feed is live again after a break, in which something may have been missed. */
  subscribe(listener: Listener, onGap?: () => void): Dispose
  /** Where subscribing takes time: resolves once the feed is live, or rejects with the reason why it is not. */
  whenLive?(): Promise<void>
}

/** A keyspace notification. `event` is Redis's name for it, such as `hset` or `expired`. */
export interface KeyEvent {
  db: number
  key: Buffer
  event: string
}

/** No notification tells of FLUSHDB, FLUSHALL or SWAPDB. */
export interface Notifications extends SourceFeed<(event: KeyEvent) => void> {
  /** The letters of `notify-keyspace-events` that every primary has on, with `A` spelt out. */
  readonly classes: string
  /** They cover every type's writes, expiry and eviction. */
  readonly coversAll: boolean
}

/** Commands that were sent through a source, and may have changed keys. */
export interface OwnWrite {
  /** Null if they reach other databases too. */
  db: number | null
  keys: Buffer[]
  /** As a flush or a swap does. */
  replacesAll: boolean
}

/** A subscriber cannot tell how many others received a message. */
export type HeardMessage = Omit<SeenMessage, 'receivers'> & { receivers: number | null }

/** Where keys live. The workbench does all it can through commands, so it works on any source. */
export interface Source {
  /** Rejects with a `SourceError`. Reading leaves no trace, as far as the source allows. */
  run(db: number, command: Command): Promise<Answer>

  /** Runs the commands with nothing in between, and rejects with the first error among the replies. */
  runAll(db: number, commands: readonly Command[]): Promise<Answer[]>

  /**
   * Check, then write, as one step: `plan` reads what it needs and returns the writes, or throws.
   * Resolves to null, with nothing written, if one of `keys` changed in the meantime.
   */
  transact(
    db: number,
    keys: readonly Uint8Array[],
    plan: () => Promise<readonly Command[]>,
  ): Promise<Answer[] | null>

  /** Resolves once no script is halfway through, and so the changes so far make a whole. */
  whenSettled?(): Promise<void>

  /** Every change as it happens, where the source can tell. The listener runs on the apps' write path. */
  readonly changes?: { subscribe(listener: WriteListener): Dispose }

  /** The clients that are blocked on keys, where the source can tell. */
  readonly waiters?: Waiters

  /** The apps' commands as they run, where the source can tell. The listener runs on the apps' path. */
  readonly commands?: SourceFeed<CommandListener>

  /** What is published on any channel, where the source can tell. The listener runs on the apps' path. */
  readonly messages?: SourceFeed<(message: HeardMessage) => void>

  /** Only a real server has this. */
  readonly server?: ServerFacts

  /** In place of `changes`: what this process has itself written to a server. */
  readonly ownWrites?: SourceFeed<(write: OwnWrite) => void>

  /** Keys can be used in one step only if they have the same. */
  slotOf?(key: Uint8Array): number

  /** Only where a server has them on already. */
  readonly notifications?: Notifications

  /** Why a command such as `OBJECT ENCODING` cannot be used, for the user, or null if nothing is known against it. */
  lacks?(command: string): string | null

  /** The primaries, for what each answers on its own: INFO, CLIENT LIST, SLOWLOG. */
  nodes?(): SourceNode[]

  /** For the console. */
  openSession?(options: SessionOptions): SourceSession

  /** It refuses whatever could change it. */
  readonly isReadOnly?: boolean

  /** Where the keys are in this process, for work that commands cannot do. Never write to a snapshot's. */
  readonly keyspace?: Keyspace
}
