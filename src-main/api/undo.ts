import { z } from 'zod'
import { takes } from './method'
import { job } from './snapshots'

/** One action of the user's. */
export interface UndoStep {
  id: number
  /** Such as "Delete 10,000 keys". */
  label: string
  /** The key or checkpoint that it was about, as the window shows bytes. */
  subject: string | null
  /** How far it advanced the clock, in milliseconds. */
  jump: number | null
}

export type UndoDirection = 'undo' | 'redo'

/** The next step each way. */
export type UndoStatus = Record<UndoDirection, UndoStep | null>

export interface ChangedKey {
  db: number
  name: string
  /** The latest change by someone else, if history knows it. */
  by: { client: string; command: string } | 'expired' | 'evicted' | null
}

/** What others have changed since the step, among what it touched. */
export interface UndoConflict {
  keys: number
  examples: ChangedKey[]
  libraries: boolean
  /** Not if their changes were to other elements of those keys. */
  overwrites: boolean
}

export type UndoOutcome =
  /** `passed` keys got back an expiry, of their own or of a field, whose time has come since. */
  | { state: 'done'; passed: number }
  /** Nothing was written. The window may ask, then call again with `accepted`. */
  | { state: 'asks'; conflict: UndoConflict }

export const undoMethods = {
  /** From then on the window hears `undo.changed`. */
  'undo.watch': takes(z.object({})).returns<UndoStatus>(),
  /** `step` must still be the next. `accepted` counts the changed keys, and 1 for libraries, that the user was told of. */
  'undo.run': takes(
    z.object({ job, direction: z.enum(['undo', 'redo']), step: z.int(), accepted: z.int().nonnegative() }),
  ).returns<UndoOutcome>(),
  /** After an `irreversible` answer: the window's next call of this method runs without a way back. */
  'undo.waive': takes(z.object({ method: z.string() })).returns<null>(),
}

export interface UndoEvents {
  'undo.changed': UndoStatus
  /** To the window that took the action. */
  'undo.recorded': UndoStep
}
