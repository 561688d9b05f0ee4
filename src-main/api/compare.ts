import { z } from 'zod'
import { rowRange, type ElementPart, type Excerpt, type Page } from './common'
import type { CsvExport } from './csv'
import { keyFilter } from './keys'
import { takes } from './method'
import type { ServerReading } from './moving'
import { job } from './snapshots'

/** From the first source to the second. */
const change = z.enum(['changed', 'added', 'removed'])
export type Change = z.infer<typeof change>

export interface ComparisonSummary {
  counts: Record<Change | 'same', number>
  librariesDiffer: boolean
}

export interface ComparisonOutcome extends ComparisonSummary {
  /** Of the sides that are servers. A key that could not be read is not compared. */
  readings: (ServerReading & { side: string })[]
}

export interface DifferingKeyRow {
  /** Its place among all the keys that differ, by which the window names it. */
  index: number
  db: number
  name: Excerpt
  change: Change
  aspects: ('type' | 'contents' | 'expiry')[]
}

/** An excerpt that starts at `offset`, a little ahead of where two values part. */
export interface Stretch extends Excerpt {
  offset: number
}

export interface DetailRow {
  index: number
  change: Change
  /** What kind of thing differs. */
  part: ElementPart | 'type' | 'expiry'
  name: Excerpt
  before: Stretch | null
  after: Stretch | null
}

export interface CopyPlan {
  keys: number
  /** How many of them take the place of a key in the local store, and the first few. */
  overwritten: number
  examples: { db: number; name: Excerpt }[]
  /** Chosen keys that the snapshot lacks. They stay as they are. */
  absent: number
  /** Chosen keys whose time has passed. They are among `keys` only if they are to be revived. */
  expired: number
}

export interface CopyReport {
  copied: number
  /** Keys that have expired since the plan, or that an app has made. */
  skipped: number
  /** Why not all were gone through. */
  stopped: string | null
}

const index = z.int().nonnegative()
/** Null stands for every key that differs. */
const shown = change.nullable()

/** A window has one comparison at a time. A side is a source, or `checkpoint:` and a checkpoint's name. */
export const compareMethods = {
  'compare.run': takes(
    z.object({ job, before: z.string(), after: z.string(), pattern: keyFilter.shape.text.optional() }),
  ).returns<ComparisonOutcome>(),
  'compare.close': takes(z.object({})).returns<null>(),
  'compare.keys': takes(z.object({ shown, range: rowRange })).returns<Page<DifferingKeyRow>>(),
  'compare.details': takes(z.object({ job, index, range: rowRange })).returns<Page<DetailRow>>(),
  'compare.exportKeys': takes(z.object({ job, file: z.string(), shown })).returns<CsvExport>(),
  'compare.exportDetails': takes(z.object({ job, file: z.string(), index })).returns<CsvExport>(),
  /** Works out what copying from the side `from` into the local store would do. */
  'compare.planCopy': takes(
    z.object({
      job,
      from: z.string(),
      chosen: z.union([z.array(index), z.object({ shown })]),
      revive: z.boolean(),
    }),
  ).returns<CopyPlan>(),
  /** Carries out the last plan. It overwrites no key that the plan did not count. */
  'compare.copy': takes(z.object({ job })).returns<CopyReport>(),
}
