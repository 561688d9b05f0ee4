import { z } from 'zod'
import { takes } from './method'

/**
 * A file that the user picked through the host. The window never names a path: only the host can
 * make a token stand for one.
 */
export interface ChosenFile {
  token: string
  name: string
}

/** The window names each job, so that it can follow and cancel it before the call returns. */
export const job = z.string().max(64)

export interface ImportSummary {
  keys: number
  /** Keys that took the place of one with the same name. */
  overwritten: number
  /** Keys left out because their time had passed. */
  expired: number
  notices: string[]
}

export interface ExportSummary {
  keys: number
  bytes: number
  /** Which servers load the file, such as "Redis 7.0 and later". */
  readableBy: string
}

export const snapshotMethods = {
  'snapshots.import': takes(
    z.object({ job, file: z.string(), mode: z.enum(['merge', 'replace']) }),
  ).returns<ImportSummary>(),
  'snapshots.export': takes(z.object({ job, file: z.string() })).returns<ExportSummary>(),
  'jobs.cancel': takes(z.object({ job })).returns<null>(),
}

export interface SnapshotEvents {
  /** `fraction` runs from 0 to 1. */
  'jobs.progress': { job: string; fraction: number; keys: number }
}
