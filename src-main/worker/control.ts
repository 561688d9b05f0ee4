import type { StuckScript } from '../api/host'
import type { PortState } from '../api/store'
import type { Keychain } from '../workbench/connections/keychain'
import type { Resumption } from '../workbench/resumption'
import type { StoreOptions } from '../workbench/store/store-options'

/** The store's thread, as its host calls it. Windows go by numbers that the host gives them. */
export interface WorkerCalls {
  /** The host stops a stuck script by storing its ticket in `stopSignal`, which is on shared memory. */
  start(options: StoreOptions, stopSignal: Int32Array, resumption?: Resumption): Promise<PortState>
  attach(window: number): void
  fromWindow(window: number, message: Uint8Array): void
  detach(window: number): void
  grantFile(path: string): string
  /** Opens a snapshot's path or a server's URL in a tab. */
  open(target: string): void
  stop(): Promise<void>
  exit(): void
}

/** The host, as the store's thread calls it. */
export interface HostCalls {
  toWindow(window: number, message: Uint8Array): void
  /** A client has sent SHUTDOWN. */
  shutDown(): void
  scriptStuck(script: StuckScript | null): void
  /** For the next `start`, should this thread die. */
  remember(resumption: Resumption): void
  hasKeychain: Keychain['isAvailable']
  encrypt: Keychain['encrypt']
  decrypt: Keychain['decrypt']
}
