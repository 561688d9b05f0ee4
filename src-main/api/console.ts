import { z } from 'zod'
import { bytes, databaseRef } from './common'
import { takes } from './method'

export interface TypedCommand {
  words: Uint8Array[]
  /** As it was typed, but without passwords. */
  shown: string
}

/** A reply as redis-cli prints it. */
export interface PrintedReply {
  text: string
  isError: boolean
  /** What was cut from a huge reply. */
  omitted: { elements: number; bytes: number }
}

export interface SessionState {
  /** The database of the open transaction, if there is one. */
  transactionIn: number | null
  listensTo: 'channels' | 'commands' | null
}

/** `db` is null for every database. */
export type ConsoleQuestion =
  | { kind: 'flush'; db: number | null; keys: number }
  | { kind: 'shutdown' }
  | { kind: 'server-shutdown' }
  /** KEYS on a server. The count is null where the server will not tell it. */
  | { kind: 'keys'; keys: number | null }

export type ConsoleOutcome =
  /** `selected` is the database that the command moved to. */
  | { state: 'replied'; replies: PrintedReply[]; selected: number | null; session: SessionState }
  /** Nothing has run. The window may ask, then call again with `confirmed`. */
  | { state: 'asks'; question: ConsoleQuestion }

export interface Completion {
  /** Ready to insert: quoted where it has to be. */
  text: string
  summary?: string
}

export interface Suggestions {
  /** The arguments that may still follow. */
  hint: string
  /** Where the word that the completions replace begins. */
  from: number
  completions: Completion[]
  /** Whether a key's name fits there too. */
  takesKey: boolean
}

const ofSource = z.object({ source: z.string() })
/** What stands before the caret. */
const typed = databaseRef.extend({ text: z.string() })

/** A window has one session for each source, which opens with its first command. */
export const consoleMethods = {
  /** Refuses the whole text if the quoting of one line is wrong. */
  'console.parse': takes(z.object({ text: z.string() })).returns<TypedCommand[]>(),
  /** Answers when the command has ended, however long it blocks. */
  'console.run': takes(
    databaseRef.extend({
      words: z.array(bytes).min(1),
      confirmed: z.boolean().default(false),
      /** The prompt showed a transaction. If that has been lost meanwhile, the command does not run. */
      isQueued: z.boolean().default(false),
      /** Characters beyond ASCII are shown, where redis-cli would escape their bytes. */
      keepsText: z.boolean().default(false),
    }),
  ).returns<ConsoleOutcome>(),
  /** Cancels the running command, or else stops listening. */
  'console.interrupt': takes(ofSource).returns<SessionState>(),
  'console.suggest': takes(typed).returns<Suggestions>(),
  /** Some of the names that start as the last word does, the shortest first. */
  'console.completeKey': takes(typed).returns<Completion[]>(),
}

export interface ConsoleEvents {
  /** The latest messages of a subscription or of MONITOR, after `skipped` that came too fast. */
  'console.messages': { source: string; skipped: number; messages: PrintedReply[] }
  /** The server has ended the session. The next command opens another. */
  'console.closed': { source: string }
}
