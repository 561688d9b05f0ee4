import { CommandError } from '../base/command-error'
import type { Dispose } from '../base/dispose'
import type { Random } from '../base/random'
import { commandTable } from '../commands'
import type { Server } from '../commands/services'
import type { Clock } from '../keyspace/clock'
import { KeyspaceCounters } from '../keyspace/database'
import { accessTrackedBy } from '../keyspace/eviction'
import { Keyspace } from '../keyspace/keyspace'
import { StoreClock } from '../keyspace/store-clock'
import { ValueSpace } from '../values/value-space'
import { BlockedClients } from './blocked-clients'
import { ClientMemory } from './client-memory'
import { ClientPause } from './client-pause'
import { Dispatcher } from './dispatcher'
import type { AppendLog } from './durability/append-log'
import { Saver } from './durability/saver'
import { MemoryLimit } from './memory-limit'
import { Notifications } from './notifications'
import { Channels } from './pub-sub'
import { infoSections } from './reporting/info'
import { Monitors } from './reporting/monitors'
import { SlowLog } from './reporting/slow-log'
import { Statistics } from './reporting/statistics'
import { ScriptRunner, type ScriptOptions } from './scripts/script-runner'
import { Session, type Transport } from './session'
import { Settings } from './settings'
import { snapshotReply } from './snapshot-sync'
import { Checkpoints } from './time/checkpoints'
import { ClockControl } from './time/clock-control'
import { KeyTracker } from './tracking'
import { createWatchedKeys, type WatchedKeys } from './transaction'

const UPKEEP_INTERVAL = 100

export interface StoreOptions extends ScriptOptions {
  /** Real time. */
  clock: Clock
  random: Random
  /** Another store's memory and encoding limits, for a store whose keys are to move there. */
  space?: ValueSpace
  /** Hears of a fault in the store itself. */
  reportBug: (error: unknown) => void
  /** The data folder, whose log `Engine.openLog` opens. */
  directory?: string
  /** Hears why the log cannot be written, and hears undefined once it can again. */
  onLogFailure?: (cause: string | undefined) => void
  /** Ends the program that holds the store, for SHUTDOWN. Without it, that command is refused. */
  shutDown?: (save: boolean) => void
  /** For a store that only holds a file. Unlike setting `maxmemory` to 0, this leaves the process's limit alone. */
  hasNoMaxmemory?: boolean
}

/** The parts of a running store, wired together. */
export class Store implements Server {
  readonly commands = commandTable
  readonly settings = new Settings(() => this.applySettings())
  /** Those on the port: the window's sessions are not among them. */
  readonly clients = new Map<number, Session>()
  readonly pubSub = new Channels()
  readonly monitors = new Monitors()
  readonly slowLog = new SlowLog(this.settings.values)
  readonly tracking = new KeyTracker(this)
  readonly clientMemory = new ClientMemory(this)
  readonly keyspace: Keyspace
  readonly memoryLimit: MemoryLimit
  readonly watchedKeys: WatchedKeys
  readonly blockedClients: BlockedClients
  readonly pause: ClientPause
  readonly dispatcher: Dispatcher
  readonly scripting: ScriptRunner
  readonly saving: Saver
  readonly checkpoints = new Checkpoints(this)
  readonly clock: ClockControl
  readonly info: Server['info']
  readonly reportBug: StoreOptions['reportBug']
  statistics = new Statistics()
  expiresActively = true
  log: AppendLog | undefined = undefined
  private readonly notifications: Notifications
  private lastClientId = 0
  private cancelUpkeep: Dispose

  constructor(readonly options: StoreOptions) {
    const { clock, random, reportBug } = options
    this.reportBug = reportBug
    this.keyspace = new Keyspace(
      options.space ?? new ValueSpace(this.settings.values, random),
      new StoreClock(clock),
    )
    this.keyspace.gate.reportBug = reportBug
    if (options.hasNoMaxmemory) this.settings.values.maxmemory = 0
    this.memoryLimit = new MemoryLimit(this)
    this.clock = new ClockControl(this)
    this.watchedKeys = createWatchedKeys(this.keyspace)
    this.blockedClients = new BlockedClients(this.keyspace)
    this.notifications = new Notifications(this.keyspace, this.pubSub)
    this.pause = new ClientPause(this.keyspace.clock)
    this.dispatcher = new Dispatcher(this)
    this.scripting = new ScriptRunner(this, options)
    this.saving = new Saver(this)
    if (options.directory !== undefined) {
      this.settings.values.dir = Buffer.from(options.directory).toString('latin1')
      this.settings.values.appendonly = 'yes'
    }
    this.info = infoSections(this)
    this.cancelUpkeep = clock.after(UPKEEP_INTERVAL, () => this.upkeep())
  }

  openSession(transport: Transport): Session {
    const session = new Session(this, ++this.lastClientId, transport)
    this.clients.set(session.id, session)
    return session
  }

  /** Does what had to wait for the end of a command. */
  settle(): void {
    if (this.keyspace.hold.isHeld) return
    // Serving is writing, which waits for the log to catch up.
    if (!this.log?.isBehind) this.blockedClients.serveChangedKeys()
    this.tracking.settle()
  }

  resetStatistics(): void {
    this.statistics = new Statistics()
    Object.assign(this.keyspace.counters, new KeyspaceCounters())
  }

  sendSnapshot(session: Session): void {
    session.transport?.finishWith(snapshotReply(this.keyspace))
  }

  shutDown(save: boolean): void {
    if (!this.options.shutDown)
      throw new CommandError('ERR This store is stopped by the program that holds it')
    for (const session of this.clients.values()) {
      session.closeAfterReply()
      session.wake()
    }
    this.options.shutDown(save)
  }

  stop(): void {
    if (this.scripting.running) this.log?.seal()
    this.scripting.stop()
    this.cancelUpkeep()
  }

  private applySettings(): void {
    const { values } = this.settings
    const { access } = this.keyspace
    access.tracks = accessTrackedBy(values['maxmemory-policy'])
    access.logFactor = values['lfu-log-factor']
    access.decayMinutes = values['lfu-decay-time']
    this.notifications.configure(values['notify-keyspace-events'])
    this.memoryLimit.review()
  }

  private upkeep(): void {
    const { keyspace } = this
    if (keyspace.hold.isHeld) return keyspace.hold.after(() => this.upkeep())
    let moreIsDue = false
    try {
      moreIsDue = this.doChores()
    } catch (error) {
      this.reportBug(error)
    }
    this.cancelUpkeep = keyspace.clock.real.after(moreIsDue ? 0 : UPKEEP_INTERVAL, () => this.upkeep())
  }

  /** Returns whether more is due at once. */
  private doChores(): boolean {
    const { keyspace } = this
    keyspace.readClock()
    if (!this.memoryLimit.isExhausted) this.memoryLimit.review()
    // A pause promises that the data stands still, and a log that is being read needs every key that it had.
    const moreIsDue =
      !this.pause.mode &&
      !keyspace.keepsExpired &&
      ((this.expiresActively && keyspace.expireDue()) || this.memoryLimit.evictExcess())
    keyspace.continueResizes()
    this.closeIdleClients()
    this.settle()
    this.statistics.sample(keyspace.operation.realNow, keyspace.space.heap.allocatedBytes)
    return moreIsDue
  }

  private closeIdleClients(): void {
    const { timeout } = this.settings.values
    if (timeout === 0) return
    for (const session of this.clients.values()) {
      const isWaiting = session.isBlocked || session.isSubscribed || this.monitors.has(session)
      if (!isWaiting && session.realNow - session.lastActive > timeout * 1000) session.kill()
    }
  }
}
