import type { Dispose } from './base/dispose'
import { ChangeCapture } from './history/capture'
import { systemClock } from './keyspace/clock'
import type { Keyspace } from './keyspace/keyspace'
import type { WriteListener } from './keyspace/write-gate'
import type { LogReadOptions, LogReport } from './persistence/append-log/read'
import type { AppendLog } from './server/durability/append-log'
import { openLog, type OpenedLog, type OpenLogOptions } from './server/durability/open-log'
import { replayLog } from './server/durability/replay'
import { InnerClient, type InnerClientOptions } from './server/inner-client'
import { LocalClient } from './server/local-client'
import { Listener } from './server/network/listener'
import type { MessageListener } from './server/pub-sub'
import type { CommandListener } from './server/reporting/monitors'
import type { Settings } from './server/settings'
import { Store, type StoreOptions } from './server/store'
import type { Checkpoints } from './server/time/checkpoints'
import type { ClockControl } from './server/time/clock-control'
import { Waiters } from './server/waiters'
import { ActionRecorder } from './undo/action-recorder'

export type EngineOptions = Partial<StoreOptions>

type LogState = Readonly<Pick<AppendLog, 'failure' | 'isBehind' | 'setbacks' | 'sync'>>

interface EngineStatus {
  clients: number
  commandsProcessed: number
  /** By database number. */
  keyCounts: number[]
  memoryBytes: number
  /** Writes since the start. */
  changes: number
}

/** A Redis-compatible store. It runs from the moment it is made, with a port or without. */
export class Engine {
  readonly settings: Settings
  readonly keyspace: Keyspace
  readonly changes: ChangeCapture
  readonly checkpoints: Omit<Checkpoints, 'keepIn' | 'close'>
  readonly clock: Omit<ClockControl, 'shifted' | 'returnTo'>
  readonly waiters: Waiters
  private readonly store: Store
  private readonly listener: Listener

  constructor(options: EngineOptions = {}) {
    this.store = new Store({ clock: systemClock, random: Math.random, reportBug: console.error, ...options })
    this.settings = this.store.settings
    this.keyspace = this.store.keyspace
    this.waiters = new Waiters(this.store.blockedClients, this.keyspace.clock.real)
    this.checkpoints = this.store.checkpoints
    this.clock = this.store.clock
    this.changes = new ChangeCapture(this.store)
    this.listener = new Listener(this.store)
  }

  /** Resolves to the port, which is a free one if 0 is asked for. A second call moves to another port. */
  listen(host: string, port: number): Promise<number> {
    return this.listener.listen(host, port)
  }

  connect(): LocalClient {
    return new LocalClient(this.store)
  }

  openClient(options: InnerClientOptions): InnerClient {
    return new InnerClient(this.store, options)
  }

  /** For undo. A store has one at most. */
  recordActions(): ActionRecorder {
    return new ActionRecorder(this.store, this.changes)
  }

  onCommand(listener: CommandListener): Dispose {
    return this.store.monitors.listen(listener)
  }

  onMessage(listener: MessageListener): Dispose {
    return this.store.pubSub.listen(listener)
  }

  /** Fills this store, which is empty and has no clients yet, from an append-only file, manifest or folder. */
  replay(path: string, options: LogReadOptions = {}): Promise<LogReport> {
    return replayLog(this.store, this.keyspace, path, options)
  }

  onWrite(listener: WriteListener): Dispose {
    return this.keyspace.gate.subscribe(listener)
  }

  /** Fills this store, which is empty, from the log in its `directory`. Rejects with a `DamagedLogError`. */
  openLog(options: OpenLogOptions = {}): Promise<OpenedLog> {
    return openLog(this.store, options)
  }

  /** Undefined until a log has been started. */
  get log(): LogState | undefined {
    return this.store.log
  }

  /** After `close`. With `saves`, it writes dump.rdb too. Rejects with the cause if a change is not on the disk. */
  async closeLog(saves = false): Promise<void> {
    const { log, saving } = this.store
    if (!log) return
    const isWhole = !log.isSealed
    await saving.cancel()
    await log.close()
    if (saves && isWhole) await saving.save()
  }

  status(): EngineStatus {
    return {
      clients: this.store.clients.size,
      commandsProcessed: this.store.statistics.commandsProcessed,
      keyCounts: this.keyspace.databases.map((db) => db.size),
      memoryBytes: this.keyspace.space.heap.allocatedBytes,
      changes: this.keyspace.gate.changeCount,
    }
  }

  /** Closes the port and its connections. The data can still be read, and saved. */
  async close(): Promise<void> {
    this.store.stop()
    await Promise.all([this.listener.close(), this.store.checkpoints.close()])
  }
}
