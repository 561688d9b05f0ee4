import type { Engine } from '../../engine'
import type { ConnectFailure, Connection } from '../api/connections'
import type { ServerSecrets } from '../api/server-address'
import type { Tab } from '../api/tabs'
import type { StoreOptions } from './store/store-options'

export interface ServerMemento {
  kind: 'server'
  source: string
  connection: Connection
  secrets: ServerSecrets
  failure: ConnectFailure | undefined
}

/** What it takes to open a tab again, under the name that windows know it by. */
export type TabMemento = ServerMemento | { kind: 'snapshot'; source: string; path: string }

/**
 * What a workbench that has died hands on to the next, beside the data folder. A thread can die without a last
 * word, so its host is told of every change. It holds passwords, and never leaves the process.
 */
export interface Resumption {
  port: number
  settings: Engine['settings']['values']
  tabs: TabMemento[]
  /** How many tabs of each kind have had a name. */
  named: Record<Tab['kind'], number>
}

/** What the command line asked to be done once is not done again. */
export function resumedOptions(options: StoreOptions, { port }: Resumption): StoreOptions {
  return { ...options, port, load: null, recover: false, open: [] }
}
