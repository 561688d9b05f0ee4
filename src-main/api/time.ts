import { z } from 'zod'
import type { ComparisonSummary } from './compare'
import { takes } from './method'
import { job } from './snapshots'

export interface CheckpointRow {
  name: string
  /** Real time, in Unix milliseconds. */
  savedAt: number
  keys: number
  bytes: number
}

export interface ClockStatus {
  /** A `shifted` clock runs, but ahead of real time or behind it. */
  mode: 'real' | 'shifted' | 'frozen'
  /** In Unix milliseconds. */
  now: number
  /** How many milliseconds it is ahead of real time. Negative if it is behind. */
  lead: number
}

/** What a jump will expire. `fields` are those of hashes that stay. */
export interface JumpPreview {
  keys: number
  fields: number
}

const name = z.string()
const ms = z.int().positive()
const nothing = z.object({})

export const timeMethods = {
  /** The newest first. From then on the window hears `checkpoints.changed`. */
  'checkpoints.watch': takes(nothing).returns<CheckpointRow[]>(),
  /** Answers `exists` for a name that is taken, unless told to overwrite. */
  'checkpoints.save': takes(z.object({ job, name, overwrite: z.boolean() })).returns<CheckpointRow>(),
  /** From the checkpoint to the store as it is. */
  'checkpoints.preview': takes(z.object({ job, name })).returns<ComparisonSummary>(),
  'checkpoints.restore': takes(z.object({ job, name })).returns<null>(),
  'checkpoints.delete': takes(z.object({ name })).returns<null>(),

  /** From then on the window hears `clock.changed`. */
  'clock.watch': takes(nothing).returns<ClockStatus>(),
  'clock.set': takes(z.object({ to: z.enum(['freeze', 'resume', 'reset']) })).returns<ClockStatus>(),
  'clock.preview': takes(z.object({ job, ms })).returns<JumpPreview>(),
  /** The job is the checkpoint that undo takes first. */
  'clock.advance': takes(z.object({ job, ms })).returns<ClockStatus>(),
}

export interface TimeEvents {
  'checkpoints.changed': CheckpointRow[]
  'clock.changed': ClockStatus
}
