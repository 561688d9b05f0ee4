import { z } from 'zod'
import type { Excerpt } from './common'
import type { KeySample } from './keys'
import { takes } from './method'
import { exportScope, job, type Misfit } from './snapshots'

/** The keys that could not be moved: how many, and the first of them. */
export interface KeyFailures {
  count: number
  keys: { db: number; name: Excerpt; cause: string }[]
}

/** What came of reading a server's keys into memory. */
export interface ServerReading {
  keys: number
  memoryBytes: number
  failures: KeyFailures
  notices: string[]
}

export interface PushPlan {
  /** The keys that can be sent, with those that the server has too. */
  sample: KeySample
  existing: KeySample
  /** Left out, since their time has passed. */
  expired: number
  misfits: Misfit[]
  notices: string[]
}

export interface PushReport {
  written: number
  /** The server has a key of that name, which was left as it is. */
  skipped: number
  /** Deleted or expired since they were counted. */
  gone: number
  failures: KeyFailures
  /** Why not all were gone through, and how many were left. */
  stopped: { cause: string; left: number } | null
  notices: string[]
}

const oneDatabase = exportScope.required({ db: true })

export const movingMethods = {
  /** The keys then wait as db0 of a file would, for `import.preview`, `import.commit` or `import.drop`. */
  'pull.read': takes(z.object({ job, scope: oneDatabase })).returns<ServerReading>(),
  /** Only reads. A window has one plan at a time. */
  'push.plan': takes(
    z.object({ job, scope: oneDatabase, server: z.string(), db: z.int().nonnegative() }),
  ).returns<PushPlan>(),
  /** Carries out the last plan, once. It replaces no key that the plan did not count. */
  'push.run': takes(z.object({ job, existing: z.enum(['skip', 'replace']) })).returns<PushReport>(),
  'push.drop': takes(z.null()).returns<null>(),
  /** A server's keys are read first. `export.preview` and `export.write` of the same scope then go by that copy. */
  'export.read': takes(z.object({ job, scope: exportScope })).returns<ServerReading>(),
  'export.drop': takes(z.null()).returns<null>(),
}
