import { z } from 'zod'
import { takes } from './method'

export type PortState =
  | { state: 'listening'; host: string; port: number; url: string }
  /** `freePort` was free a moment ago, for the window to offer. */
  | { state: 'failed'; port: number; message: string; freePort: number | null }

export type SaveState =
  | { state: 'memory-only' }
  /** `saving` is after an import or a large restore, while writes wait. `notices` tell what the start had to mend. */
  | { state: 'saved' | 'saving'; directory: string; notices: string[] }
  /** Writes are refused. */
  | { state: 'failed'; directory: string; notices: string[]; message: string }
  /** The log could not be read. The port is closed, and the local store is out of reach until `store.recover`. */
  | { state: 'damaged'; directory: string; message: string }

export interface StoreStatus {
  port: PortState
  save: SaveState
  clients: number
  commandsPerSecond: number
  /** By database number. */
  keyCounts: number[]
  memoryBytes: number
}

export type SampleUse =
  | 'lock'
  | 'counter'
  | 'cart'
  | 'queue'
  | 'lottery'
  | 'leaderboard'
  | 'delayQueue'
  | 'signIns'
  | 'visitors'
  | 'shops'
  | 'orders'
  | 'playerStats'
  | 'settings'
  | 'cache'
  | 'records'
  | 'audiences'

/** The sample keys of each use. */
export type SampleNames = Record<SampleUse, string[]>

export const storeMethods = {
  'store.status': takes(z.object({})).returns<StoreStatus>(),
  'store.listen': takes(z.object({ port: z.int().min(1).max(65535) })).returns<PortState>(),
  /** Goes on from what can be read of a damaged log, keeps a copy of it, and opens the port. */
  'store.recover': takes(z.object({})).returns<null>(),
  /** Refused unless database 0 is empty. */
  'store.loadSampleData': takes(z.object({})).returns<{ keys: number; names: SampleNames }>(),
}

export interface StoreEvents {
  /** Sent when the status has changed, a few times a second at most. */
  'store.status': StoreStatus
}
