import { z } from 'zod'
import { bytes, databaseRef } from './common'
import { expiry, keyQuery, selectionMarks, type KeySample } from './keys'
import { takes } from './method'
import { job } from './snapshots'

/** Another database, or names that start with `to` in place of `from`. */
const destination = z.union([databaseRef.pick({ db: true }), z.object({ from: bytes, to: bytes })])
export type Destination = z.infer<typeof destination>

const bulkAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('delete') }),
  /** Null removes the expiry. */
  z.object({ kind: z.literal('expire'), expiry: expiry.nullable() }),
  /** The destination must be the one last previewed. Only keys that the preview counted are overwritten. */
  z.object({ kind: z.literal('move'), destination, overwrite: z.boolean() }),
])
export type BulkAction = z.infer<typeof bulkAction>

export interface BulkPlan extends KeySample {
  plan: string
  /** What all the names start with. */
  prefix: Uint8Array
}

export interface MovePreview {
  /** By their new names. */
  moved: KeySample
  /** The keys that have one of those names already. */
  collisions: KeySample
}

export interface BulkReport {
  done: number
  /** Had gone, or had no expiry to remove, or found their new name taken. */
  skipped: number
  /** Never reached, since the job was cancelled or else met `refusal`. */
  left: number
  refusal: string | null
}

const plan = z.string()

export const bulkMethods = {
  /**
   * Notes the keys that are selected now. Only those are acted on, whatever apps write afterwards.
   * A window has one plan at a time, until it runs or drops it.
   */
  'bulk.plan': takes(keyQuery.extend({ job, selection: selectionMarks })).returns<BulkPlan>(),
  'bulk.previewMove': takes(z.object({ job, plan, destination })).returns<MovePreview>(),
  /** What was done before a cancel stays done, so that is part of the report and no failure. */
  'bulk.run': takes(z.object({ job, plan, action: bulkAction })).returns<BulkReport>(),
  'bulk.drop': takes(z.object({ plan })).returns<null>(),
}
