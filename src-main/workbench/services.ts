import type { Engine } from '../../engine'
import type { Methods } from '../api'
import type { Result } from '../api/method'
import { activityHandlers } from './activity'
import { compareHandlers } from './compare'
import type { ConnectionService } from './connections'
import { consoleHandlers } from './console'
import { csvHandlers } from './csv'
import { dispatch } from './dispatch'
import { editorHandlers } from './editors'
import type { FileTokens } from './file-tokens'
import type { Handlers } from './handlers'
import { historyHandlers } from './history'
import type { HistoryKeeper } from './history/keeper'
import { insideHandlers } from './inside'
import type { Jobs } from './jobs'
import { encodingHandlers } from './keys/encoding-handlers'
import { keyHandlers } from './keys/key-handlers'
import { treeHandlers } from './keys/tree/tree-handlers'
import { memoryHandlers } from './memory'
import { preferenceHandlers } from './preferences'
import { loadSampleData } from './samples/sample-data'
import { searchHandlers } from './search'
import type { SnapshotTabs } from './snapshot-tabs'
import type { Sources } from './sources'
import type { StoreService } from './store/store-service'
import type { Tabs } from './tabs'
import { checkpointHandlers } from './time/checkpoint-handlers'
import { clockHandlers } from './time/clock-handlers'
import { trafficHandlers } from './traffic'
import { transferHandlers } from './transfer'
import { Undo } from './undo'
import type { WindowSession } from './window-session'

export type Services = (name: string, input: unknown, window: WindowSession) => Promise<Result<unknown>>

interface Surroundings {
  engine: Engine
  store: StoreService
  sources: Sources
  tabs: Tabs
  snapshots: SnapshotTabs
  connections: ConnectionService
  files: FileTokens
  jobs: Jobs
  history: HistoryKeeper
  /** The data folder. */
  directory: string | undefined
}

/** Answers every call that a window can make. */
export function createServices(surroundings: Surroundings): Services {
  const { engine, store, sources, tabs, files, jobs, directory } = surroundings
  const tree = treeHandlers(sources, jobs)
  const undo = new Undo(engine, surroundings.history.history, jobs, { hasDisk: directory !== undefined })
  // One line for each domain of the API.
  const handlers: Handlers<Methods> = {
    ...store.handlers,
    ...undo.handlers,
    'store.loadSampleData': () => loadSampleData(sources.get('local'), engine.keyspace.clock.now()),
    ...transferHandlers(engine, sources, files, jobs),
    ...preferenceHandlers(directory, jobs),
    ...tabs.handlers,
    ...surroundings.snapshots.handlers,
    ...surroundings.connections.handlers,
    ...keyHandlers(sources),
    ...tree,
    ...searchHandlers(sources, jobs),
    ...editorHandlers(sources, jobs, files),
    ...encodingHandlers(sources),
    ...insideHandlers(sources),
    ...memoryHandlers(sources, jobs),
    ...compareHandlers(engine, sources, files, jobs),
    ...checkpointHandlers(engine, jobs),
    ...clockHandlers(engine, jobs),
    ...consoleHandlers(sources, tree['keys.find']),
    ...trafficHandlers(sources),
    ...historyHandlers(surroundings.history, sources),
    ...activityHandlers(sources),
    ...csvHandlers(sources, files, jobs),
  }
  return (name, input, window) => dispatch(handlers, name, input, window, undo.around.bind(undo))
}
