import type { LinkState, StoreDeath, StuckScript } from '../api/host'
import type { PortState } from '../api/store'
import { noKeychain } from '../workbench/connections/keychain'
import type { Resumption } from '../workbench/resumption'
import type { StoreOptions } from '../workbench/store/store-options'
import { StoreWorker, WorkerDeath } from './store-worker'

/** After so many in a row, only the user starts the store again. */
const mostRestarts = 3
/** A store that has served for this long starts the count afresh. */
const steadyMilliseconds = 5 * 60_000

const restartedFromLog = 'The store has been restarted from its log.'
const restartedEmpty = 'The store has been restarted empty: its data was kept in memory only, and is gone.'

/** A window, as a host reaches it. */
export interface WindowEnd {
  send(message: Uint8Array): void
  setLink(link: LinkState): void
  setStuckScript(script: StuckScript | null): void
}

export interface Attachment {
  receive(message: Uint8Array): void
  /** Takes what the window sent, unchecked. */
  stopScript(ticket: unknown): void
  /** Does nothing unless the store has stopped. */
  restart(): void
  detach(): void
}

/** The host's handle of the worker thread that holds the store and the workbench. It replaces one that dies. */
export class StoreThread {
  /** Resolves with null after `stop`, or with the cause once the store is not restarted any more. */
  readonly ended: Promise<Error | null>
  private end!: (cause: Error | null) => void
  private worker: StoreWorker | undefined
  private readonly windows = new Map<number, WindowEnd>()
  private options!: StoreOptions
  private resumption: Resumption | undefined
  private death: StoreDeath | undefined
  private restarts = 0
  private stuckScript: StuckScript | null = null
  private lastWindow = 0
  private link: LinkState = { state: 'connecting' }
  private starting?: Promise<unknown>
  private stopping?: Promise<void>

  /** `shutDown` ends the host, when a client sends SHUTDOWN. */
  constructor(
    private readonly workerFile: string,
    private readonly shutDown: () => void,
    private readonly keychain = noKeychain,
  ) {
    this.ended = new Promise((resolve) => (this.end = resolve))
  }

  /** Windows may attach before this: they wait, and hear the outcome. */
  start(options: StoreOptions): Promise<PortState> {
    this.options = options
    const started = this.launch()
    this.starting = started.catch((error: unknown) => this.giveUp(error as Error))
    return started
  }

  attach(end: WindowEnd): Attachment {
    const window = ++this.lastWindow
    this.windows.set(window, end)
    this.announce(window, end)
    if (this.stuckScript) end.setStuckScript(this.stuckScript)
    return {
      // A view would take its whole backing store across with it.
      receive: (message) => void this.running?.fromWindow(window, new Uint8Array(message)),
      stopScript: (ticket) => {
        if (typeof ticket === 'number' && ticket === this.stuckScript?.ticket) this.stopStuckScript()
      },
      restart: () => {
        if (this.link.state !== 'stopped' || this.stopping) return
        this.restarts = 0
        this.starting = this.restart()
      },
      detach: () => {
        if (this.windows.delete(window)) void this.running?.detach(window)
      },
    }
  }

  /** Lets windows name this path, by the token that is returned. */
  async grantFile(path: string): Promise<string> {
    if (!this.running) throw new Error('The store is not running.')
    return this.running.grantFile(path)
  }

  /** Opens a snapshot's path or a server's URL in a tab, once the store has started. */
  async open(target: string): Promise<void> {
    await this.starting
    await this.running?.open(target)
  }

  /** Closes the store and ends the thread. Rejects if the data could not be saved. */
  stop(): Promise<void> {
    return (this.stopping ??= this.closeAndExit())
  }

  private get running(): StoreWorker['calls'] | undefined {
    const calls = this.worker?.calls
    return this.link.state === 'open' && !calls?.$closed ? calls : undefined
  }

  private async launch(): Promise<PortState> {
    const { keychain, options, resumption } = this
    const worker = (this.worker = new StoreWorker(this.workerFile, {
      toWindow: (window, message) => this.windows.get(window)?.send(message),
      shutDown: this.shutDown,
      scriptStuck: (script) => this.setStuckScript(script),
      remember: (latest) => void (this.resumption = latest),
      hasKeychain: () => keychain.isAvailable(),
      encrypt: (text) => keychain.encrypt(text),
      decrypt: (sealed) => keychain.decrypt(sealed),
    }))
    const port = await worker.calls
      .start(options, worker.stopSignal, resumption)
      .catch(async (error: unknown) => {
        await worker.exit()
        throw error
      })
    const startedAt = performance.now()
    void worker.ended.then((death) => {
      if (performance.now() - startedAt > steadyMilliseconds) this.restarts = 0
      if (death) this.starting = this.outlive(death)
    })
    this.setLink({ state: 'open', death: this.death })
    return port
  }

  private async outlive(error: WorkerDeath): Promise<void> {
    this.setStuckScript(null)
    this.death = { reason: error.reason, at: Date.now(), losesData: this.options.directory === null }
    if (this.stopping || ++this.restarts > mostRestarts) return this.giveUp(error)
    console.error(`${error.message}\nIt is being started again.`)
    await this.restart()
  }

  private async restart(): Promise<void> {
    const { death } = this
    this.setLink(death ? { state: 'restarting', death } : { state: 'connecting' })
    try {
      await this.launch()
      if (death) console.error(death.losesData ? restartedEmpty : restartedFromLog)
    } catch (error) {
      if (error instanceof WorkerDeath) await this.outlive(error)
      else this.giveUp(error as Error)
    }
  }

  private giveUp(cause: Error): void {
    const death = cause instanceof WorkerDeath ? this.death : undefined
    this.setLink({ state: 'stopped', message: cause.message, canRestart: true, death })
    this.end(cause)
  }

  private async closeAndExit(): Promise<void> {
    await this.starting
    this.stopStuckScript()
    try {
      await this.running?.stop()
    } finally {
      this.end((await this.worker?.exit()) ?? null)
    }
  }

  private setStuckScript(script: StuckScript | null): void {
    this.stuckScript = script
    for (const end of this.windows.values()) end.setStuckScript(script)
    if (this.stopping) this.stopStuckScript()
  }

  private stopStuckScript(): void {
    if (this.stuckScript) Atomics.store(this.worker!.stopSignal, 0, this.stuckScript.ticket)
  }

  private setLink(link: LinkState): void {
    this.link = link
    for (const [window, end] of this.windows) this.announce(window, end)
  }

  private announce(window: number, end: WindowEnd): void {
    void this.running?.attach(window)
    end.setLink(this.link)
  }
}
