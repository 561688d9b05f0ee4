import type { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { TypeName } from '../values/cell'

/** Who made a change, as they were called then. The store's own are expiries and evictions. */
export interface Origin {
  kind: 'app' | 'window' | 'store'
  name: string
  address: string
  /** The command that ran a script, such as `evalsha`, and the script's SHA-1 or the function's name. */
  script?: { command: string; name: string }
}

/** Bytes as they were captured: all of them, or the first few if that would have passed the limit. */
export interface Kept {
  head: Bytes
  length: number
}

export function isWhole({ head, length }: Kept): boolean {
  return head.length === length
}

/** As far as can be told from what was kept. */
export function matches({ head, length }: Kept, name: Bytes): boolean {
  return length === name.length && head.occursAt(name.buffer, name.start)
}

export interface KeyState {
  type: TypeName
  expiry: Int64 | undefined
}

/** The first are the values' own, by number: see `Part`. */
export const STEP_KINDS = [
  ...(['field', 'member', 'score', 'head', 'tail', 'item', 'range'] as const),
  ...(['entry', 'counters', 'group', 'consumer', 'pending'] as const),
  /** The whole value: a string's bytes, or what DUMP gives. Its lengths are `was` and `is`. */
  'whole',
  /** The value came from the key `name` of database `at`. */
  'moved',
] as const
type StepKind = (typeof STEP_KINDS)[number]

/** One element's change. A number that is missing is NaN. */
export interface Step {
  kind: StepKind
  name: Kept | undefined
  before: Kept | undefined
  after: Kept | undefined
  was: number
  is: number
  at: number
}

/** 1 if the step adds an element, and -1 if it removes one. */
export function growthOf({ kind, before, after, was, is }: Step): number {
  if (kind === 'score') return Number(Number.isNaN(was)) - Number(Number.isNaN(is))
  return Number(after !== undefined) - Number(before !== undefined)
}

interface Circumstances {
  /** By the store's clock. */
  time: number
  /** `StoreClock.shifted` then. */
  shifted: number
  origin: Origin
  /** A command's name, or `expired` or `evicted`. Empty outside any command. Arguments are never captured. */
  command: string
  db: number
}

/** What one command did to one key. A rename is one change, to its new name. */
export interface KeyEdit extends Circumstances {
  scope: 'key'
  /** It is one of the keys of the `DatabaseEdit` that follows. */
  isPart: boolean
  key: Kept
  /** Undefined where there is no such key. */
  before: KeyState | undefined
  after: KeyState | undefined
  /** None, if only the expiry changed. */
  steps: Step[]
  /** How many more steps were past the limit. */
  omitted: number
  /** How many more were kept, but not asked for. */
  unread: number
}

/** `replace` is a return to a checkpoint. `shift` moves every expiry, as the clock returns to real time. */
export const DATABASE_EDITS = ['flush', 'swap', 'import', 'replace', 'shift'] as const

interface DatabaseEdit extends Circumstances {
  scope: 'database'
  kind: (typeof DATABASE_EDITS)[number]
  /** How many were removed or imported. */
  keys: number
  /** Each of those keys has a change of its own, just before this one. */
  isItemized: boolean
  /** Of a swap. */
  otherDb: number
  /** Empty for one that has no name. */
  checkpoint: string
}

/** A time during which nothing was captured. It ended at `time`. */
interface Gap extends Circumstances {
  scope: 'gap'
  since: number
  missed: number
}

export type Change = KeyEdit | DatabaseEdit | Gap

/** Whether enough was kept to take the change back. */
export function isReversible(change: Change): boolean {
  if (change.scope === 'gap') return change.missed === 0
  if (change.scope === 'database') return change.isItemized || change.kind === 'swap'
  const isKept = ({ kind, name, before }: Step): boolean =>
    (!name || isWhole(name)) && (before ? isWhole(before) : kind !== 'whole' || !change.before)
  return change.omitted + change.unread === 0 && isWhole(change.key) && change.steps.every(isKept)
}
