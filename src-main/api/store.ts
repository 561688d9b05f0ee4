import { z } from 'zod'
import { takes } from './method'

export type PortState =
  | { state: 'listening'; host: string; port: number; url: string }
  /** `freePort` was free a moment ago, for the window to offer. */
  | { state: 'failed'; port: number; message: string; freePort: number | null }

export type SaveState =
  | { state: 'memory-only' }
  | { state: 'saved' | 'unsaved' | 'saving'; directory: string }
  | { state: 'failed'; directory: string; message: string }

export interface StoreStatus {
  port: PortState
  save: SaveState
  clients: number
  commandsPerSecond: number
  /** By database number. */
  keyCounts: number[]
  memoryBytes: number
}

export const storeMethods = {
  'store.status': takes(z.object({})).returns<StoreStatus>(),
  'store.listen': takes(z.object({ port: z.int().min(1).max(65535) })).returns<PortState>(),
  /** Refused unless database 0 is empty. */
  'store.loadSampleData': takes(z.object({})).returns<{ keys: number }>(),
}

export interface StoreEvents {
  /** Sent when the status has changed, a few times a second at most. */
  'store.status': StoreStatus
}
