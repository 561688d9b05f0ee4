import type { Dispose } from '../base/dispose'
import type { Random } from '../base/random'
import { commandTable } from '../commands'
import type { Server } from '../commands/context'
import type { Clock } from '../keyspace/clock'
import { KeyspaceCounters } from '../keyspace/database'
import { Keyspace } from '../keyspace/keyspace'
import { ValueSpace } from '../values/value-space'
import { BlockedClients } from './blocked-clients'
import { Dispatcher } from './dispatcher'
import { infoSections } from './info'
import { Session, type Transport } from './session'
import { Settings } from './settings'
import { Statistics } from './statistics'
import { createWatchedKeys, type WatchedKeys } from './transaction'

const UPKEEP_INTERVAL = 100

export interface StoreOptions {
  clock: Clock
  random: Random
  /** Hears of a fault in the store itself. */
  reportBug: (error: unknown) => void
}

/** The parts of a running store, wired together. */
export class Store implements Server {
  readonly commands = commandTable
  readonly settings = new Settings()
  /** Those on the port: the window's sessions are not among them. */
  readonly clients = new Set<Session>()
  readonly keyspace: Keyspace
  readonly watchedKeys: WatchedKeys
  readonly blockedClients: BlockedClients
  readonly dispatcher: Dispatcher
  readonly info: Server['info']
  readonly reportBug: StoreOptions['reportBug']
  statistics = new Statistics()
  private lastClientId = 0
  private cancelUpkeep: Dispose

  constructor({ clock, random, reportBug }: StoreOptions) {
    this.reportBug = reportBug
    this.keyspace = new Keyspace(new ValueSpace(this.settings.values, random), clock)
    this.watchedKeys = createWatchedKeys(this.keyspace)
    this.blockedClients = new BlockedClients(this.keyspace)
    this.dispatcher = new Dispatcher(this)
    this.info = infoSections(this)
    this.cancelUpkeep = clock.after(UPKEEP_INTERVAL, () => this.upkeep())
  }

  openSession(transport: Transport): Session {
    const session = new Session(this, ++this.lastClientId, transport)
    this.clients.add(session)
    return session
  }

  resetStatistics(): void {
    this.statistics = new Statistics()
    Object.assign(this.keyspace.counters, new KeyspaceCounters())
  }

  stop(): void {
    this.cancelUpkeep()
  }

  private upkeep(): void {
    const { keyspace } = this
    const moreIsDue = keyspace.expireDue()
    keyspace.continueResizes()
    this.blockedClients.serveChangedKeys()
    this.statistics.sampleRate(keyspace.operation.now)
    this.cancelUpkeep = keyspace.clock.after(moreIsDue ? 0 : UPKEEP_INTERVAL, () => this.upkeep())
  }
}
