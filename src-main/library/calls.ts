import type { Checkpoints, Clock, Server } from '.'

/** Options that have been checked, with their defaults. */
export interface ServerPlan {
  port: number
  host: string
  settings: [name: string, value: string][]
  /** An absolute path. */
  snapshot: string | undefined
  ui: boolean
}

export type Started = Pick<Server, 'url' | 'host' | 'port' | 'uiUrl' | 'loaded'>

/** One server, as the test's thread calls it. */
export interface ServerCalls extends Clock, Checkpoints {
  /** A stuck script ends once its ticket is stored in `stopSignal`, which is on shared memory. */
  start(plan: ServerPlan, stopSignal: Int32Array): Promise<Started>
  close(): Promise<void>
}

/** The test's thread, as a server calls it. */
export interface OwnerCalls {
  scriptStuck(ticket: number): void
}
