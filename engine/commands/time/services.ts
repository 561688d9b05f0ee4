import type { Cause } from '../../keyspace/keyspace'

/** The app that asks, if it is one. */
export type Asker = Pick<Cause, 'client'>

export interface CheckpointInfo {
  name: string
  /** Real time, in Unix milliseconds. */
  savedAt: number
  keys: number
  bytes: number
}

export interface CheckpointService {
  list(): CheckpointInfo[]
  save(name: string): Promise<CheckpointInfo>
  restore(name: string, asker?: Asker): Promise<void>
  delete(name: string): Promise<boolean>
}

export interface ClockState {
  /** A `shifted` clock runs, but ahead of real time or behind it. */
  mode: 'real' | 'shifted' | 'frozen'
  /** In Unix milliseconds. */
  now: number
  /** How many milliseconds it is ahead of real time. Negative if it is behind. */
  lead: number
}

export interface ClockService {
  readonly state: ClockState
  freeze(asker?: Asker): Promise<void>
  resume(asker?: Asker): Promise<void>
  advance(ms: number, asker?: Asker): Promise<void>
  reset(asker?: Asker): Promise<void>
}
