import { Engine, isLoopback, type EngineOptions } from '../../engine'
import type { Methods, WindowCalls } from '../api'
import type { Result } from '../api/method'
import type { PortState } from '../api/store'
import { EmbeddedSource } from '../sources/embedded-source'
import { Autosave } from './autosave'
import { csvHandlers } from './csv'
import { DataFolder } from './data-folder'
import { dispatch } from './dispatch'
import { editorHandlers } from './editors'
import { FileTokens } from './file-tokens'
import type { Handlers } from './handlers'
import { Jobs } from './jobs'
import { keyHandlers } from './keys/key-handlers'
import { treeHandlers } from './keys/tree-handlers'
import { loadSampleData } from './sample-data'
import { loadAtStart, snapshotHandlers } from './snapshot-handlers'
import { SnapshotTabs } from './snapshot-tabs'
import { Sources } from './sources'
import type { StoreOptions } from './store-options'
import { openPort } from './store-port'
import { StoreService } from './store-service'
import { WindowSession } from './window-session'

/** The embedded store and the services that windows call. */
export class Workbench {
  readonly files = new FileTokens()
  readonly tabs: SnapshotTabs
  private readonly windows = new Set<WindowSession>()
  private readonly jobs = new Jobs()
  private readonly store: StoreService
  private readonly handlers: Partial<Handlers<Methods>>

  /** Rejects with a message for the user, leaving nothing open. */
  static async start(options: StoreOptions, host: EngineOptions = {}): Promise<Workbench> {
    const { bind, settings } = options
    if (!isLoopback(bind) && !settings.requirepass) {
      throw new Error(
        `Other machines could reach the store on ${bind}. Give it a password with --requirepass.`,
      )
    }
    const engine = new Engine(host)
    let folder: DataFolder | undefined
    try {
      for (const [name, value] of Object.entries(settings)) engine.settings.set(name, value)
      if (options.directory !== null) folder = await DataFolder.open(options.directory, engine)
      const autosave = folder && new Autosave(engine, folder)
      if (options.load !== null) await loadAtStart(engine, options.load)
      const port = await openPort(engine, bind, options.port)
      if (port.state === 'failed' && options.portRequired) {
        throw new Error(port.freePort ? `${port.message} Try --port ${port.freePort}.` : port.message)
      }
      // Only now, so that a start that fails saves nothing and can be tried again as it was.
      autosave?.start()
      return new Workbench(engine, folder, autosave, bind, port)
    } catch (error) {
      await engine.close()
      await folder?.close()
      throw error
    }
  }

  private constructor(
    private readonly engine: Engine,
    private readonly folder: DataFolder | undefined,
    private readonly autosave: Autosave | undefined,
    bind: string,
    port: PortState,
  ) {
    this.store = new StoreService(engine, bind, port, () => autosave?.state ?? { state: 'memory-only' })
    const local = new EmbeddedSource(engine)
    const sources = new Sources(local)
    this.tabs = new SnapshotTabs(sources, this.files, (tabs) => {
      for (const window of this.windows) window.emit('tabs.changed', tabs)
    })
    // One line for each domain of the API.
    this.handlers = {
      ...this.store.handlers,
      'store.loadSampleData': () => loadSampleData(local, Date.now()),
      ...snapshotHandlers(engine, this.files, this.jobs),
      ...this.tabs.handlers,
      ...keyHandlers(sources),
      ...treeHandlers(sources),
      ...editorHandlers(sources),
      ...csvHandlers(sources, this.files, this.jobs),
    }
  }

  get port(): PortState {
    return this.store.status().port
  }

  /** The window stays attached until its session is closed. */
  attach(deliver: WindowCalls['emit']): WindowSession {
    const window = new WindowSession(deliver)
    this.windows.add(window)
    window.onClose(() => this.windows.delete(window))
    this.store.reportTo(window)
    return window
  }

  call(name: string, input: unknown, window: WindowSession): Promise<Result<unknown>> {
    return dispatch(this.handlers, name, input, window)
  }

  /** Rejects if the store could not be saved. */
  async stop(save = true): Promise<void> {
    for (const window of this.windows) window.close()
    this.tabs.closeAll()
    await this.engine.close()
    await this.jobs.settled()
    try {
      await this.autosave?.stop(save)
    } finally {
      await this.folder?.close()
    }
  }
}
