import { z } from 'zod'
import { rowRange, type Excerpt, type Page } from './common'
import { takes } from './method'

/** All but the time are null where the source did not answer. */
export interface Reading {
  /** In Unix milliseconds, wherever the store's clock stands. */
  time: number
  commandsPerSecond: number | null
  /** From 0 to 1. Also null when no key was looked up. */
  hitRate: number | null
  memoryBytes: number | null
  clients: number | null
}

export interface Readings {
  /** Oldest first. */
  readings: Reading[]
  /** The addresses of a cluster's primaries. Any other source has one node. */
  nodes: string[]
  /** Why the latest reading failed. */
  problem: string | null
}

export interface ClientRow {
  node: string
  id: string
  name: string
  address: string
  library: string
  db: number
  ageSeconds: number
  idleSeconds: number
  lastCommand: string
  /** The letters of CLIENT LIST. */
  flags: string
  channels: number
  patterns: number
  /** Only where the source can tell. `keys` are the first of `keyCount`; both times are milliseconds. */
  wait: { keys: Excerpt[]; keyCount: number; waited: number; left: number | null } | null
}

/** A list that is read whole, and so less often the longer that takes. */
interface Listing {
  /** Rows beyond the most that are kept. */
  skipped: number
  restMilliseconds: number
}

export type ClientPage = Page<ClientRow> & Listing & { canKill: boolean; canUnblock: boolean }

export interface SlowRow {
  node: string
  id: number
  /** By the source's clock, in Unix milliseconds. */
  time: number
  microseconds: number
  /** In redis-cli's quoting, without passwords. */
  command: string
  clientName: string
  address: string
}

export interface SlowPage extends Page<SlowRow>, Listing {
  /** Each different `slowlog-log-slower-than` of the nodes, in microseconds. None if they do not tell. */
  thresholds: string[]
  canReset: boolean
}

export interface HotKey {
  /** Tells apart even long names that start alike. */
  id: string
  db: number
  name: Excerpt
  count: number
}

export interface HotList {
  keys: HotKey[]
  /** Of all keys, listed or not. */
  total: number
  /** No count is too high, and none is lower than the truth by more than this, skipped commands aside. */
  mostMissed: number
}

export interface HotKeys {
  /** How far back the counts go. */
  milliseconds: number
  /** Commands of a flood, which are in none of the counts. */
  skipped: number
  /** The feed broke off in that time. */
  hasGap: boolean
  read: HotList
  write: HotList
}

const ofSource = z.object({ source: z.string() })
/** Null stands for all nodes. */
const ofNodes = ofSource.extend({ node: z.string().nullable() })
const ofClient = ofSource.extend({ node: z.string(), id: z.string().regex(/^\d{1,20}$/) })

export const activityMethods = {
  /** Starts taking readings, until the window or the source is closed. */
  'activity.watch': takes(ofSource).returns<null>(),
  'activity.readings': takes(ofNodes).returns<Readings>(),
  'clients.rows': takes(
    ofNodes.extend({ range: rowRange, filter: z.string().max(200), onlyBlocked: z.boolean() }),
  ).returns<ClientPage>(),
  /** `address` guards against a restarted server, which gives out the same IDs again. */
  'clients.kill': takes(ofClient.extend({ address: z.string() })).returns<null>(),
  /** Ends its wait as if the time had run out. */
  'clients.unblock': takes(ofClient).returns<null>(),
  'slowLog.rows': takes(ofNodes.extend({ range: rowRange, slowestFirst: z.boolean() })).returns<SlowPage>(),
  'slowLog.reset': takes(ofNodes).returns<null>(),
  /** Of the local store. A conflict if the threshold is no longer what was `seen`. */
  'slowLog.setThreshold': takes(
    z.object({ seen: z.string(), microseconds: z.int().min(-1) }),
  ).returns<null>(),
  /** Counting starts afresh each time. */
  'hotKeys.listen': takes(ofSource.extend({ listens: z.boolean() })).returns<null>(),
  'hotKeys.read': takes(ofSource).returns<HotKeys>(),
}
