import { Worker } from 'node:worker_threads'
import { createBirpc, type BirpcReturn } from 'birpc'
import type { LinkState, StuckScript } from '../api/host'
import type { PortState } from '../api/store'
import { noKeychain } from '../workbench/connections/keychain'
import type { StoreOptions } from '../workbench/store-options'
import type { HostCalls, WorkerCalls } from '../worker/control'

/** A command's garbage dies at once, so a small nursery is as fast as V8's usual one, and 20 MB lighter. */
const maxYoungGenerationSizeMb = 12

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
  detach(): void
}

/** The host's handle of the worker thread that holds the store and the workbench. */
export class StoreThread {
  /** Resolves when the thread has ended: with the cause, unless it was asked to. */
  readonly ended: Promise<Error | null>
  private readonly worker: BirpcReturn<WorkerCalls, HostCalls>
  private readonly windows = new Map<number, WindowEnd>()
  private readonly stopSignal = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  private stuckScript: StuckScript | null = null
  private lastWindow = 0
  private link: LinkState = { state: 'connecting' }
  private starting?: Promise<unknown>
  private stopping?: Promise<void>

  /** `shutDown` ends the host, when a client sends SHUTDOWN. */
  constructor(workerFile: string, shutDown: () => void, keychain = noKeychain) {
    const thread = new Worker(workerFile, { resourceLimits: { maxYoungGenerationSizeMb } })
    this.worker = createBirpc<WorkerCalls, HostCalls>(
      {
        toWindow: (window, message) => this.windows.get(window)?.send(message),
        shutDown,
        scriptStuck: (script) => this.setStuckScript(script),
        hasKeychain: () => keychain.isAvailable(),
        encrypt: (text) => keychain.encrypt(text),
        decrypt: (sealed) => keychain.decrypt(sealed),
      },
      {
        post: (message) => thread.postMessage(message),
        on: (listener) => void thread.on('message', listener),
        eventNames: ['attach', 'fromWindow', 'detach', 'exit'],
        // Loading and saving take as long as they take; the thread's end fails what is pending.
        timeout: -1,
      },
    )
    let cause: Error | undefined
    thread.on('error', (error) => {
      console.error(error)
      cause = error
    })
    this.ended = new Promise((resolve) => {
      thread.once('exit', (code) => {
        const error = new Error(`The store stopped unexpectedly: ${cause?.message ?? `exit code ${code}`}`)
        const askedTo = this.stopping !== undefined && code === 0
        this.worker.$close(error)
        const advice = 'Start Keyglass again to go on from what was last saved.'
        if (!askedTo) this.setLink({ state: 'stopped', message: `${error.message}\n${advice}` })
        resolve(askedTo ? null : error)
      })
    })
  }

  /** Windows may attach before this: they wait, and hear the outcome. */
  start(options: StoreOptions): Promise<PortState> {
    if (this.link.state === 'stopped') return Promise.reject(new Error(this.link.message))
    const started = this.worker.start(options, this.stopSignal)
    this.starting = started.then(
      () => this.setLink({ state: 'open' }),
      (error: unknown) => this.setLink({ state: 'stopped', message: (error as Error).message }),
    )
    return started
  }

  attach(end: WindowEnd): Attachment {
    const window = ++this.lastWindow
    this.windows.set(window, end)
    this.announce(window, end)
    if (this.stuckScript) end.setStuckScript(this.stuckScript)
    return {
      receive: (message) => {
        // A view would take its whole backing store across with it.
        if (this.running) void this.worker.fromWindow(window, new Uint8Array(message))
      },
      stopScript: (ticket) => {
        if (typeof ticket === 'number' && ticket === this.stuckScript?.ticket) this.stopStuckScript()
      },
      detach: () => {
        if (this.windows.delete(window) && this.running) void this.worker.detach(window)
      },
    }
  }

  /** Lets windows name this path, by the token that is returned. */
  async grantFile(path: string): Promise<string> {
    if (!this.running) throw new Error('The store is not running.')
    return this.worker.grantFile(path)
  }

  /** Opens a snapshot's path or a server's URL in a tab, once the store has started. */
  async open(target: string): Promise<void> {
    await this.starting
    if (this.running) await this.worker.open(target)
  }

  /** Closes the store and ends the thread. Rejects if the data could not be saved. */
  stop(): Promise<void> {
    return (this.stopping ??= this.closeAndExit())
  }

  private get running(): boolean {
    return this.link.state === 'open' && !this.worker.$closed
  }

  private async closeAndExit(): Promise<void> {
    await this.starting
    this.stopStuckScript()
    try {
      if (this.running) await this.worker.stop()
    } finally {
      if (!this.worker.$closed) void this.worker.exit()
      await this.ended
    }
  }

  private setStuckScript(script: StuckScript | null): void {
    this.stuckScript = script
    for (const end of this.windows.values()) end.setStuckScript(script)
    if (this.stopping) this.stopStuckScript()
  }

  private stopStuckScript(): void {
    if (this.stuckScript) Atomics.store(this.stopSignal, 0, this.stuckScript.ticket)
  }

  private setLink(link: LinkState): void {
    this.link = link
    for (const [window, end] of this.windows) this.announce(window, end)
  }

  private announce(window: number, end: WindowEnd): void {
    if (this.running) void this.worker.attach(window)
    end.setLink(this.link)
  }
}
