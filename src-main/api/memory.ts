import { z } from 'zod'
import { bytes, rowRange, type Excerpt, type Page, type ShownType } from './common'
import type { EncodingGauge } from './encoding'
import { takes } from './method'
import { job } from './snapshots'

export interface Tally {
  keys: number
  memoryBytes: number
}

/** How soon keys expire: each span starts where the one before it ends. */
export type ExpirySpan = 'passed' | 'minute' | 'hour' | 'day' | 'week' | 'month' | 'later' | 'never'

/** Each list is in order of memory, the spans in order of time, and each adds up to the whole. */
export interface MemoryReport extends Tally {
  takenAt: number
  /** The store changed while it was being read. */
  isOutdated: boolean
  types: (Tally & { type: ShownType; encodings: (Tally & { encoding: string })[] })[]
  databases: (Tally & { db: number })[]
  expiries: (Tally & { span: ExpirySpan })[]
  /** How many keys are just past a compact encoding's limit. */
  overruns: number
}

export interface SizedKey {
  db: number
  name: Excerpt
  type: ShownType
  encoding: string
  memoryBytes: number
}

export interface OverrunKey extends SizedKey {
  overrun: EncodingGauge
}

/** What a folder holds. `rest` stands for all that is too small to be listed. */
export type FolderEntry = Tally &
  (
    | {
        kind: 'folder'
        /** With its separator. */
        path: Uint8Array
        /** Null if its keys differ. */
        type: ShownType | null
        /** Its own entries, where it is large enough for them to show. */
        entries?: FolderEntry[]
      }
    | ({ kind: 'key' } & SizedKey)
    | { kind: 'rest' }
  )

/** A report goes by the name of the job that made it. A window has one at a time. */
const report = z.object({ report: job })

export const memoryMethods = {
  /** Of one database, or with null of all. An empty separator makes no folders. */
  'memory.analyze': takes(
    z.object({ job, source: z.string(), db: z.int().nonnegative().nullable(), separator: bytes }),
  ).returns<MemoryReport>(),
  /** Largest first. The entries add up to the folder, and the root's path is empty. */
  'memory.folder': takes(report.extend({ path: bytes })).returns<FolderEntry[]>(),
  'memory.largestKeys': takes(report.extend({ range: rowRange })).returns<Page<SizedKey>>(),
  /** Largest first. */
  'memory.overruns': takes(report.extend({ range: rowRange })).returns<Page<OverrunKey>>(),
  'memory.drop': takes(report).returns<null>(),
}

export interface MemoryEvents {
  /** Sent once, at the first change to what the report covers. */
  'memory.outdated': { report: string }
}
