import { Engine, isLoopback, type EngineOptions } from '../../engine'
import { t } from '../../language'
import type { EventName, Events, WindowCalls } from '../api'
import type { Result } from '../api/method'
import type { PortState } from '../api/store'
import { EmbeddedSource } from '../sources/embedded-source'
import type { ConnectionService } from './connections'
import { noKeychain, type Keychain } from './connections/keychain'
import { FileTokens } from './file-tokens'
import { HistoryKeeper } from './history/keeper'
import { Jobs } from './jobs'
import type { Resumption } from './resumption'
import type { Services } from './services'
import { SnapshotTabs } from './snapshot-tabs'
import { Sources } from './sources'
import { DataFolder, describeLogFailure } from './store/data-folder'
import { isUrl, type StoreOptions } from './store/store-options'
import { hostForClients, openPort } from './store/store-port'
import { StoreService } from './store/store-service'
import { Tabs } from './tabs'
import { loadAtStart } from './transfer/import-handlers'
import { WindowSession } from './window-session'

interface Surroundings extends EngineOptions {
  keychain?: Keychain
  resumption?: Resumption
}

/** The embedded store and the services that windows call. */
export class Workbench {
  readonly files = new FileTokens()
  private readonly tabs: Tabs
  private readonly snapshots: SnapshotTabs
  private readonly windows = new Set<WindowSession>()
  private readonly jobs = new Jobs()
  private readonly store: StoreService
  private readonly sources: Sources
  private readonly history: HistoryKeeper
  private connections: Promise<ConnectionService> | undefined
  private services: Promise<Services> | undefined
  private remember: ((resumption: Resumption) => void) | undefined

  /** Rejects with a message for the user, leaving nothing open. */
  static async start(options: StoreOptions, surroundings: Surroundings = {}): Promise<Workbench> {
    const workbench = await Workbench.openStore(options, surroundings)
    if (surroundings.resumption) await workbench.reopenTabs(surroundings.resumption)
    return workbench
  }

  private static async openStore(
    options: StoreOptions,
    { keychain = noKeychain, resumption, ...host }: Surroundings,
  ): Promise<Workbench> {
    const { bind, settings, directory } = options
    if (!isLoopback(bind) && !settings.requirepass) {
      throw new Error(
        `Other machines could reach the store on ${bind}. Give it a password with --requirepass.`,
      )
    }
    const engine = new Engine({ ...host, ...(directory !== null && keptIn(directory)) })
    let folder: DataFolder | undefined
    try {
      for (const [name, value] of Object.entries(settings)) engine.settings.set(name, value)
      if (resumption) engine.settings.adopt(resumption.settings)
      if (directory !== null) folder = await DataFolder.open(directory, engine, options.recover ?? false)
      if (folder?.damage !== undefined) {
        if (options.portRequired || options.load !== null) throw new Error(refusalToStart(folder))
        const closed = { port: options.port, message: folder.damage, freePort: null }
        return new Workbench(engine, folder, keychain, bind, { state: 'failed', ...closed })
      }
      if (options.load !== null) await loadAtStart(engine, options.load)
      const port = await openPort(engine, bind, options.port)
      if (port.state === 'failed' && options.portRequired) {
        throw new Error(port.freePort ? `${port.message} Try --port ${port.freePort}.` : port.message)
      }
      // Only now, so that a start that fails saves nothing and can be tried again as it was.
      await folder?.startLogging()
      return new Workbench(engine, folder, keychain, bind, port)
    } catch (error) {
      await engine.close()
      await folder?.close().catch(() => undefined)
      throw error
    }
  }

  /** Around an engine that has started. */
  constructor(
    private readonly engine: Engine,
    private readonly folder: DataFolder | undefined,
    private readonly keychain: Keychain,
    private readonly bind: string,
    port: PortState,
  ) {
    this.store = new StoreService(engine, bind, port, folder, () => this.tellHost())
    this.sources = new Sources(new EmbeddedSource(engine))
    this.history = new HistoryKeeper(engine)
    this.tabs = new Tabs(this.sources, (tabs) => {
      this.tellHost()
      this.tellAll('tabs.changed', tabs)
    })
    this.snapshots = new SnapshotTabs(this.tabs, this.files)
    engine.settings.listen(() => this.tellHost())
  }

  get port(): PortState {
    return this.store.port
  }

  /** Tells at once, and at each change. */
  onResumption(remember: (resumption: Resumption) => void): void {
    this.remember = remember
    this.tellHost()
  }

  /** Opens a snapshot's path or a server's URL in a tab, which tells of a failure. */
  async open(target: string): Promise<void> {
    if (isUrl(target)) (await (this.connections ??= this.loadConnections())).openUrl(target)
    else await this.snapshots.open(target)
  }

  /** The window stays attached until its session is closed. */
  attach(deliver: WindowCalls['emit']): WindowSession {
    const window = new WindowSession(deliver)
    this.windows.add(window)
    window.onClose(() => this.windows.delete(window))
    this.store.reportTo(window)
    this.history.attach(window)
    return window
  }

  async call(name: string, input: unknown, window: WindowSession): Promise<Result<unknown>> {
    const { engine, folder } = this
    if (folder?.damage !== undefined && needsLocalStore(name, input))
      return { ok: false, error: { code: 'unavailable', message: folder.damage } }
    const answer = await (this.services ??= this.loadServices())
    const setbacks = engine.log?.setbacks ?? 0
    const result = await answer(name, input, window)
    // A command is in the log once it returns. An import takes a rewrite, and is not done before that is.
    if (!result.ok || (engine.log?.setbacks ?? 0) === setbacks) return result
    try {
      await folder?.sync()
      return result
    } catch (error) {
      const message = t('The change is in the store, but not yet on the disk. {cause}', {
        cause: (error as Error).message,
      })
      return { ok: false, error: { code: 'file', message } }
    }
  }

  /** With `saves`, it writes dump.rdb too. Rejects if a change could not be saved. */
  async stop(saves = false): Promise<void> {
    for (const window of this.windows) window.close()
    this.tabs.closeAll()
    await this.engine.close()
    await this.jobs.settled()
    await this.folder?.close(saves)
  }

  private tellHost(): void {
    const { all, named } = this.tabs
    const tabs = all.flatMap(({ memento }) => memento ?? [])
    this.remember?.({ port: this.port.port, settings: this.engine.settings.values, tabs, named })
  }

  private async reopenTabs({ tabs, named }: Resumption): Promise<void> {
    this.tabs.named = named
    for (const tab of tabs) {
      if (tab.kind === 'server') (await (this.connections ??= this.loadConnections())).reopen(tab)
      else void this.snapshots.open(tab.path, tab.source)
    }
  }

  private tellAll<Name extends EventName>(name: Name, payload: Events[Name]): void {
    for (const window of this.windows) window.emit(name, payload)
  }

  private async loadConnections(): Promise<ConnectionService> {
    const { tabs, jobs, keychain } = this
    const { connectionService } = await import('./connections')
    return connectionService({
      tabs,
      jobs,
      keychain,
      directory: this.folder?.directory,
      wantedAddress: () => {
        const { state, port } = this.port
        return state === 'failed' && this.folder?.damage === undefined
          ? { host: hostForClients(this.bind), port }
          : null
      },
      onChange: (saved) => this.tellAll('connections.changed', saved),
    })
  }

  /** At a window's first call. With their schemas they take some 15 MB, which a store without a window is spared. */
  private async loadServices(): Promise<Services> {
    const { engine, store, sources, tabs, snapshots, files, jobs, history } = this
    const { createServices } = await import('./services')
    return createServices({
      engine,
      store,
      sources,
      tabs,
      snapshots,
      connections: await (this.connections ??= this.loadConnections()),
      files,
      jobs,
      history,
      directory: this.folder?.directory,
    })
  }
}

/** Snapshots can be looked at without it. */
function needsLocalStore(method: string, input: unknown): boolean {
  if (method === 'store.status' || method === 'store.recover') return false
  return (
    /^(store\.|import\.|(checkpoints|clock)\.(?!watch)|history\.restore|compare\.(planCopy|copy))/.test(
      method,
    ) || Object.values(input ?? {}).includes('local')
  )
}

function keptIn(directory: string): EngineOptions {
  const onLogFailure = (cause: string | undefined): void => {
    if (cause === undefined) console.error('The log can be written again, and writes go on.')
    else console.error(`${describeLogFailure(directory, cause)} Writes are refused until that is mended.`)
  }
  return { directory, onLogFailure }
}

function refusalToStart({ directory, damage = '' }: DataFolder): string {
  return (
    `${damage}\nNothing was changed in ${directory}. Put a backup in its place, or start with --recover: ` +
    'that goes on with what comes before the damage, and keeps a copy of the files.'
  )
}
