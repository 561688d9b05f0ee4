import { isDeepStrictEqual } from 'node:util'
import { contained, type Engine } from '../../../engine'
import type { PortState, SaveState, StoreStatus, storeMethods } from '../../api/store'
import type { Handlers } from '../handlers'
import type { WindowSession } from '../window-session'
import type { DataFolder } from './data-folder'
import { openPort } from './store-port'

const statusMilliseconds = 250
const rateMilliseconds = 1000

/** The embedded store's port and figures, as the status bar shows them. */
export class StoreService {
  private rate = { perSecond: 0, commands: 0, at: performance.now() }
  private recovering: Promise<null> | undefined

  constructor(
    private readonly engine: Engine,
    private readonly bind: string,
    public port: PortState,
    private readonly folder: DataFolder | undefined,
    private readonly onMove: () => void,
  ) {}

  readonly handlers: Omit<Handlers<typeof storeMethods>, 'store.loadSampleData'> = {
    'store.status': () => this.engine.keyspace.hold.whenFree(() => this.status()),
    'store.listen': ({ port }) => this.listen(port),
    'store.recover': () => (this.recovering ??= this.recover().finally(() => (this.recovering = undefined))),
  }

  status(): StoreStatus {
    const { clients, commandsProcessed, keyCounts, memoryBytes } = this.engine.status()
    const save: SaveState = this.folder?.state ?? { state: 'memory-only' }
    const commandsPerSecond = this.measureRate(commandsProcessed)
    return { port: this.port, save, clients, commandsPerSecond, keyCounts, memoryBytes }
  }

  /** Polls, so that apps' commands pay nothing for the status bar. */
  reportTo(window: WindowSession): void {
    let reported: StoreStatus | undefined
    const tick = contained(() => {
      if (this.engine.keyspace.hold.isHeld) return
      const status = this.status()
      if (!isDeepStrictEqual(status, reported)) window.emit('store.status', status)
      reported = status
    })
    const timer = setInterval(tick, statusMilliseconds)
    window.onClose(() => clearInterval(timer))
  }

  private async listen(port: number): Promise<PortState> {
    if (this.port.state === 'listening' && this.port.port === port) return this.port
    const outcome = await openPort(this.engine, this.bind, port)
    // After a failed move, the store still listens where it did.
    if (outcome.state === 'listening' || this.port.state === 'failed') this.port = outcome
    this.onMove()
    return outcome
  }

  private async recover(): Promise<null> {
    if (this.folder?.damage === undefined) return null
    await this.folder.recover()
    await this.folder.startLogging()
    await this.listen(this.port.port)
    return null
  }

  private measureRate(commands: number): number {
    const at = performance.now()
    const elapsed = at - this.rate.at
    if (elapsed >= rateMilliseconds) {
      // CONFIG RESETSTAT sets the count back.
      const counted = Math.max(0, commands - this.rate.commands)
      this.rate = { perSecond: Math.round((counted * 1000) / elapsed), commands, at }
    }
    return this.rate.perSecond
  }
}
