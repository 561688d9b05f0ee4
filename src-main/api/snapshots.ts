import { z } from 'zod'
import type { ShownType } from './common'
import { keyFilter, selectionMarks, type KeySample } from './keys'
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

const db = z.int().min(0).max(15)

/** A file that has been read, and waits to be imported. */
export interface StagedFile {
  /** Such as "RDB 12" or "JSON Lines". */
  format: string
  savedBy?: string
  savedAt?: number
  /** By database number, expired keys included. */
  keyCounts: number[]
  notices: string[]
}

const importChoices = z.object({
  /** `replace` first empties every database or, if one is chosen, the one that its keys go into. */
  mode: z.enum(['merge', 'replace']),
  collisions: z.enum(['overwrite', 'keep']),
  pattern: keyFilter.shape.text.nullable(),
  database: z.object({ from: db, into: db }).nullable(),
  /** Keys and hash fields whose time has passed come in without an expiry. */
  revive: z.boolean(),
})
export type ImportChoices = z.infer<typeof importChoices>

/** What an import will do, or did, among the keys that the pattern and the database let through. */
export interface ImportTally {
  keys: number
  byType: Partial<Record<ShownType, number>>
  collisions: number
  /** The first few, quoted. */
  collisionNames: string[]
  expired: number
  expiredFields: number
  /** Keys of the store that a replace removes. */
  dropped: number
  libraries: number
  overLimit: { neededBytes: number; maxmemory: number } | null
}

export interface ImportSummary extends ImportTally {
  notices: string[]
}

/** Each part narrows it. With none, it is all databases and the function libraries. */
export const exportScope = z.object({
  source: z.string(),
  db: db.optional(),
  filter: keyFilter.optional(),
  selection: selectionMarks.optional(),
})
export type ExportScope = z.infer<typeof exportScope>

const exportChoices = z.object({
  scope: exportScope,
  format: z.enum(['rdb', 'jsonl', 'commands']),
  target: z.enum(['redis-5', 'redis-7.0', 'redis-7.2', 'redis-7.4', 'redis-8.8', 'valkey-9']).optional(),
  omitsModules: z.boolean().optional(),
})
export type ExportChoices = z.infer<typeof exportChoices>

/** One way in which keys do not suit the server that they are exported for. */
export interface Misfit {
  /** Any can be accepted but `needs-target`. */
  kind: string
  /** A sentence without its full stop. */
  problem: string
  count: number
  /** The first of those keys, quoted. */
  names: string[]
}

interface ExportPreview {
  keys: number
  /** Of the keys, those whose time has passed, which only an opened snapshot has. */
  expired: number
  misfits: Misfit[]
  /** Of a filter or a selection. An export of the same scope then holds no key but those counted here. */
  sample?: KeySample
}

export interface ExportSummary extends Omit<ExportPreview, 'expired' | 'sample'> {
  bytes: number
  /** Which servers load the file, such as "Redis 7.0 and later". */
  readableBy: string
}

export const snapshotMethods = {
  /** The window holds one file at a time, until it commits or drops it. */
  'import.read': takes(z.object({ job, file: z.string() })).returns<StagedFile>(),
  'import.preview': takes(z.object({ job, choices: importChoices })).returns<ImportTally>(),
  /** All or nothing. With `isPull`, the keys are those of `pull.read`. */
  'import.commit': takes(
    z.object({ job, choices: importChoices, isPull: z.boolean().optional() }),
  ).returns<ImportSummary>(),
  'import.drop': takes(z.null()).returns<null>(),
  'export.preview': takes(exportChoices.extend({ job })).returns<ExportPreview>(),
  /** Refused if there is a misfit of a kind that is not `accepted`. */
  'export.write': takes(
    exportChoices.extend({ job, file: z.string(), accepted: z.array(z.string()) }),
  ).returns<ExportSummary>(),
  'jobs.cancel': takes(z.object({ job })).returns<null>(),
}

export interface SnapshotEvents {
  /** `fraction` runs from 0 to 1. */
  'jobs.progress': { job: string; fraction: number; keys: number }
}
