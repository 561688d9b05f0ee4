import { z } from 'zod'
import { bytes, rowRange, type ElementPart, type Excerpt, type KeyType, type Page } from './common'
import { takes } from './method'

// History is the local store's. A change has an ID, which counts up. Times are by the store's clock.

export interface HistoryStatus {
  isPaused: boolean
  /** Changes since it was paused. */
  missed: number
  usedBytes: number
  /** The most that is kept of one change to one key. */
  limitBytes: number
  /** How many older changes have made room. */
  dropped: number
  /** From when on it knows the changes. */
  since: number
  /** By how much resets of the clock have moved all expiries so far. */
  shifted: number
  /** The next change's ID. */
  end: number
}

const historyFilter = z.object({
  key: z.object({ db: z.int().nonnegative(), name: bytes }).nullable(),
  /** Anywhere in a key's name, or as a glob if it has `*`, `?` or `[`. */
  pattern: bytes,
  origin: z.enum(['app', 'window', 'store']).nullable(),
  client: z.string().max(256),
  command: z.string().max(256),
})
export type HistoryFilter = z.infer<typeof historyFilter>

/** The store's own changes are expiries and evictions. */
export interface Origin {
  kind: 'app' | 'window' | 'store'
  name: string
  address: string
  script?: { command: string; name: string }
}

export interface ElementRow {
  index: number
  /** An `element` is named by its index, and `bytes` by their offset. A `field expiry` is `never` or an ISO time. */
  part: ElementPart | 'bytes'
  name: Excerpt
  before: Excerpt | null
  after: Excerpt | null
  restoresAlone: boolean
}

interface RowBase {
  id: number
  time: number
  /** The status's `shifted` at that time. */
  shifted: number
  origin: Origin
  /** In lower case, as in `xgroup|create`. Also `expired` and `evicted`, or empty where there was no command. */
  command: string
  db: number
}

export interface KeySide {
  type: KeyType | 'module'
  expiry: number | null
  /** Where the value came or went whole: its elements, or a string's bytes. */
  length: number | null
}

export interface KeyRow extends RowBase {
  scope: 'key'
  key: Excerpt
  /** Null where there is no such key. */
  before: KeySide | null
  after: KeySide | null
  /** Where a rename or a move took the value from. */
  from: { db: number; key: Excerpt } | null
  /** The first of the elements that it changed one by one, and about how many they are. */
  first: ElementRow | null
  count: number
  /** Not if what was there before was too large to keep. */
  isRestorable: boolean
  /** Something of it, before or after, was too large to keep. */
  isCut: boolean
}

export interface DatabaseRow extends RowBase {
  scope: 'database'
  kind: 'flush' | 'swap' | 'import' | 'replace' | 'shift'
  keys: number
  otherDb: number | null
  checkpoint: string
  isRestorable: boolean
}

/** History was paused, or no window was open, from `since` until `time`. */
interface GapRow extends RowBase {
  scope: 'gap'
  since: number
  missed: number
}

export type HistoryRow = KeyRow | DatabaseRow | GapRow

const id = z.int().nonnegative()

export const historyMethods = {
  /** From then on, the window gets `history.changed`. */
  'history.watch': takes(z.object({})).returns<HistoryStatus>(),
  'history.pause': takes(z.object({ paused: z.boolean() })).returns<HistoryStatus>(),
  'history.clear': takes(z.object({})).returns<HistoryStatus>(),
  'history.setBudget': takes(z.object({ megabytes: z.int().min(1).max(1024) })).returns<HistoryStatus>(),

  /** Newest first, and below the ID `end` if there is one. The page moves as far as the `anchor` has. */
  'history.rows': takes(
    z.object({
      filter: historyFilter,
      range: rowRange,
      end: id.nullable(),
      anchor: z.object({ id, index: id }).nullable(),
    }),
  ).returns<Page<HistoryRow>>(),

  /** What a change did within its key, with up to `longest` bytes of each value. */
  'history.elements': takes(z.object({ id, range: rowRange, longest: z.int().min(1).max(65_536) })).returns<
    Page<ElementRow>
  >(),

  /** The change that took away a key which is gone, if it is known. */
  'history.fate': takes(z.object({ db: id, key: bytes })).returns<KeyRow | DatabaseRow | null>(),

  /**
   * Takes back the change, or one of its elements by index, or brings the whole `key` back to just before it.
   * Without `overwrite`, it is a `conflict` if that would undo something later. An expiry that has passed is dropped.
   */
  'history.restore': takes(
    z.object({ id, what: z.union([z.enum(['change', 'key']), id]), overwrite: z.boolean() }),
  ).returns<null>(),
}

export interface HistoryEvents {
  'history.changed': HistoryStatus
}
