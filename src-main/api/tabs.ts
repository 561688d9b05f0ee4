import { z } from 'zod'
import type { ServerTab } from './connections'
import { takes } from './method'

export interface SnapshotContents {
  /** By database number. */
  keyCounts: number[]
  memoryBytes: number
  /** Such as "RDB 12". */
  format: string
  /** Such as "Redis 7.4.1". */
  savedBy: string | null
  /** What times to live count from, in Unix milliseconds: the time of saving, if the file states one. */
  asOf: number
  statesItsTime: boolean
  notices: string[]
  /** Where and why reading went wrong, in a damaged or newer file. The keys are those before that place. */
  failure: string | null
}

export type TabState =
  /** `fraction` runs from 0 to 1. */
  | { state: 'reading'; fraction: number; keys: number }
  | { state: 'failed'; message: string }
  | { state: 'open'; contents: SnapshotContents }

/** A file that is open, or on its way. Once it is open, `source` names it in other calls. */
export type SnapshotTab = { kind: 'snapshot'; source: string; name: string } & TabState

export type Tab = SnapshotTab | ServerTab
export type SourceKind = 'local' | 'snapshot' | 'server'

/** Tabs belong to the workbench: every window has the same ones, also after a reload. */
export const tabMethods = {
  'tabs.list': takes(z.object({})).returns<Tab[]>(),
  /** Adds a tab at once, and answers when its reading has ended in any way. */
  'tabs.open': takes(z.object({ file: z.string() })).returns<null>(),
  /** Also cancels its reading or connecting. */
  'tabs.close': takes(z.object({ source: z.string() })).returns<null>(),
}

export interface TabEvents {
  'tabs.changed': Tab[]
}
