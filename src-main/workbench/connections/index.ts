import type { connectionMethods, SavedConnections } from '../../api/connections'
import type { Endpoint } from '../../api/server-address'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import type { ServerMemento } from '../resumption'
import type { Tabs } from '../tabs'
import { answersPing } from './answers-ping'
import { attemptConnection } from './attempt'
import { Connections } from './connections'
import { readUrl } from './drafts'
import type { Keychain } from './keychain'
import { SavedConnectionStore } from './saved-connections'
import { namesOf } from './secrets'
import { readFigures } from './server-figures'

interface Surroundings {
  tabs: Tabs
  jobs: Jobs
  keychain: Keychain
  /** The data folder. */
  directory: string | undefined
  /** Where the store failed to listen, if it did. */
  wantedAddress: () => Endpoint | null
  onChange: (saved: SavedConnections) => void
}

export interface ConnectionService {
  handlers: Handlers<typeof connectionMethods>
  openUrl(url: string): void
  reopen(tab: ServerMemento): void
}

export function connectionService(surroundings: Surroundings): ConnectionService {
  const { tabs, jobs, keychain, directory, wantedAddress, onChange } = surroundings
  const saved = new SavedConnectionStore(directory, keychain, onChange)
  const connections = new Connections(tabs, saved)
  // What is saved runs as a job, so that quitting waits for it.
  const saving = 'connections'

  const handlers: ConnectionService['handlers'] = {
    'connections.list': () => saved.list(),
    'connections.hasKeychain': () => keychain.isAvailable(),
    'connections.readUrl'({ url }) {
      const { address, secrets } = readUrl(url)
      return { address, secrets: namesOf(secrets) }
    },
    'connections.test': ({ job, draft }, window) =>
      jobs.run(job, window, async ({ signal }) => {
        const { connection, secrets } = await connections.settle(draft)
        const outcome = await attemptConnection({ address: connection.address, secrets }, signal)
        if ('failure' in outcome) return outcome
        outcome.remote.close()
        return { server: outcome.remote.server }
      }),
    async 'connections.save'({ draft }, window) {
      const settled = await connections.settle(draft)
      await jobs.run(saving, window, () => connections.save(settled))
      return null
    },
    'connections.delete': ({ id }, window) =>
      jobs.run(saving, window, () => saved.delete(id).then(() => null)),
    async 'connections.open'({ draft, saves }, window) {
      const settled = await connections.settle(draft)
      if (saves) await jobs.run(saving, window, () => connections.save(settled))
      return connections.open(settled)
    },
    'connections.openSaved': ({ id }) => connections.openSaved(id),
    async 'connections.findOnPort'() {
      const endpoint = wantedAddress()
      return endpoint && (await answersPing(endpoint)) ? { ...endpoint, db: 0 } : null
    },
    'server.retry': (answer) => connections.retry(answer).then(() => null),
    'server.setReadOnly'({ source, isReadOnly }) {
      connections.entryOf(source).server.setReadOnly(isReadOnly)
      tabs.announce()
      return null
    },
    'server.figures': ({ source }) => readFigures(connections.entryOf(source).server),
  }
  return { handlers, openUrl: (url) => connections.openUrl(url), reopen: (tab) => connections.show(tab) }
}
