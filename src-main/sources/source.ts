import type {
  Argument,
  CommandListener,
  MessageListener,
  Dispose,
  Keyspace,
  Waiters,
  WriteListener,
} from '../../engine'
import type { SessionOptions, SourceSession } from './source-session'

export type Command = readonly Argument[]

/** A reply in RESP2's shapes. A status is bytes too, and an integer is a bigint only beyond 2^53. */
export type Answer = Buffer | number | bigint | null | Answer[]

/** An error reply. The message starts with its code, as in `WRONGTYPE …`. */
export class SourceError extends Error {}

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
  readonly commands?: { subscribe(listener: CommandListener): Dispose }

  /** What is published on any channel, where the source can tell. The listener runs on the apps' path. */
  readonly messages?: { subscribe(listener: MessageListener): Dispose }

  /** For the console. */
  openSession?(options: SessionOptions): SourceSession

  /** It refuses whatever could change it. */
  readonly isReadOnly?: boolean

  /** Where the keys are in this process, for work that commands cannot do. Never write to a snapshot's. */
  readonly keyspace?: Keyspace
}
