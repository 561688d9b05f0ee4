import { activityMethods } from './activity'
import { bulkMethods } from './bulk'
import { compareMethods } from './compare'
import { connectionMethods, type ConnectionEvents } from './connections'
import { consoleMethods, type ConsoleEvents } from './console'
import { csvMethods } from './csv'
import { editorMethods } from './editors'
import { encodingMethods } from './encoding'
import { insideMethods } from './inside'
import { historyMethods, type HistoryEvents } from './history'
import { keyMethods, treeMethods, type KeyEvents } from './keys'
import { memoryMethods, type MemoryEvents } from './memory'
import type { InputOf, OutputOf, Result } from './method'
import { movingMethods } from './moving'
import { preferenceMethods } from './preferences'
import { searchMethods } from './search'
import { snapshotMethods, type SnapshotEvents } from './snapshots'
import { storeMethods, type StoreEvents } from './store'
import { tabMethods, type TabEvents } from './tabs'
import { timeMethods, type TimeEvents } from './time'
import { trafficMethods, type TrafficEvents } from './traffic'
import { undoMethods, type UndoEvents } from './undo'

export const methods = {
  ...storeMethods,
  ...preferenceMethods,
  ...snapshotMethods,
  ...movingMethods,
  ...tabMethods,
  ...connectionMethods,
  ...keyMethods,
  ...treeMethods,
  ...bulkMethods,
  ...searchMethods,
  ...editorMethods,
  ...csvMethods,
  ...historyMethods,
  ...compareMethods,
  ...timeMethods,
  ...encodingMethods,
  ...insideMethods,
  ...memoryMethods,
  ...consoleMethods,
  ...trafficMethods,
  ...activityMethods,
  ...undoMethods,
}

export type Methods = typeof methods
export type MethodName = keyof Methods
export type Input<Name extends MethodName> = InputOf<Methods[Name]>
export type Output<Name extends MethodName> = OutputOf<Methods[Name]>

export type Events = StoreEvents &
  MemoryEvents &
  HistoryEvents &
  SnapshotEvents &
  TabEvents &
  ConnectionEvents &
  TimeEvents &
  UndoEvents &
  KeyEvents &
  ConsoleEvents &
  TrafficEvents
export type EventName = keyof Events

/** The workbench, as the window calls it. */
export interface WorkbenchCalls {
  call<Name extends MethodName>(name: Name, input: Input<Name>): Promise<Result<Output<Name>>>
}

/** The window, as the workbench calls it. */
export interface WindowCalls {
  emit<Name extends EventName>(name: Name, payload: Events[Name]): void
}
