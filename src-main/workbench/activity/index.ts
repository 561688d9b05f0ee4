import type { activityMethods } from '../../api/activity'
import { rowsIn } from '../editors/items'
import type { Handlers } from '../handlers'
import { changeSetting } from '../keys/encoding-handlers'
import { PerSource } from '../per-source'
import type { Sources } from '../sources'
import { clientRows, filterClients, killClient, listClients, unblockClient, type ClientList } from './clients'
import { HotKeyCount } from './hot-keys'
import { nodesOf, offers } from './nodes'
import { Rested } from './rested'
import { Sampler } from './sampler'
import { readSlowLog, thresholdSetting, type SlowLog } from './slow-log'

/** In milliseconds. A server counts each INFO among its commands, so it is asked less often. */
const sampleEvery = { local: 1000, server: 2000 }

export function activityHandlers(sources: Sources): Handlers<typeof activityMethods> {
  const samplers = new PerSource(
    (_, source) =>
      new Sampler(() => sources.find(source), sampleEvery[source === 'local' ? source : 'server']),
  )
  const clientLists = new PerSource(() => new Rested<ClientList>())
  const slowLogs = new PerSource(() => new Rested<SlowLog>())
  const hotKeys = new PerSource(() => new HotKeyCount())

  return {
    'activity.watch': ({ source }, window) => {
      samplers.get(window, source)
      return null
    },
    'activity.readings': ({ source, node }, window) => samplers.get(window, source).read(node),

    'clients.rows': async ({ source: name, node, range, filter, onlyBlocked }, window) => {
      const [source, list] = [sources.get(name), clientLists.get(window, name)]
      const { lines, skipped } = await list.get(node, () => listClients(source, node))
      const shown = filterClients(lines, filter, onlyBlocked)
      return {
        total: shown.length,
        start: range.start,
        rows: clientRows(source, rowsIn(shown, range)),
        skipped,
        restMilliseconds: list.rest,
        canKill: offers(source, 'CLIENT KILL'),
        canUnblock: offers(source, 'CLIENT UNBLOCK'),
      }
    },
    'clients.kill': async ({ source, address, ...client }, window) => {
      const list = clientLists.get(window, source)
      await killClient(sources.get(source), client, address).finally(() => list.dispose())
      return null
    },
    'clients.unblock': async ({ source, ...client }, window) => {
      const list = clientLists.get(window, source)
      await unblockClient(sources.get(source), client).finally(() => list.dispose())
      return null
    },

    'slowLog.rows': async ({ source: name, node, range, slowestFirst }, window) => {
      const [source, log] = [sources.get(name), slowLogs.get(window, name)]
      const { rows, ...facts } = await log.get(node, () => readSlowLog(source, node))
      const ordered = slowestFirst ? rows.toSorted((a, b) => b.microseconds - a.microseconds) : rows
      return {
        ...facts,
        total: rows.length,
        start: range.start,
        rows: rowsIn(ordered, range),
        restMilliseconds: log.rest,
        canReset: offers(source, 'SLOWLOG RESET'),
      }
    },
    'slowLog.reset': async ({ source, node }, window) => {
      const resets = nodesOf(sources.get(source), node).map((each) => each.run(0, ['SLOWLOG', 'RESET']))
      await Promise.all(resets).finally(() => slowLogs.get(window, source).dispose())
      return null
    },
    'slowLog.setThreshold': ({ seen, microseconds }, window) =>
      changeSetting(
        sources.get('local'),
        { name: thresholdSetting, value: String(microseconds) },
        seen,
      ).finally(() => slowLogs.get(window, 'local').dispose()),

    'hotKeys.listen': async ({ source, listens }, window) => {
      if (listens) await hotKeys.get(window, source).start(sources.get(source))
      else hotKeys.get(window, source).stop()
      return null
    },
    'hotKeys.read': ({ source }, window) => hotKeys.get(window, source).read(),
  }
}
