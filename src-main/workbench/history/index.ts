import { contained, visitElements } from '../../../engine'
import type { ElementRow, historyMethods, HistoryStatus } from '../../api/history'
import type { Handlers } from '../handlers'
import { PerWindow } from '../per-window'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { fateOf, Feed } from './feed'
import type { HistoryKeeper } from './keeper'
import { changeAt, restore } from './restore'
import { toElementRow } from './rows'

/** Asking costs the apps' write path nothing, and a flood makes no more events than a trickle. */
const pollMilliseconds = 250

export function historyHandlers(keeper: HistoryKeeper, sources: Sources): Handlers<typeof historyMethods> {
  const { history } = keeper
  const keyspace = sources.keyspaceOf('local')
  const watches = new PerWindow()
  const feeds = new WeakMap<WindowSession, Feed>()

  function status(): HistoryStatus {
    const { ring, missed, limit, since } = history
    const { bytes, dropped, nextId } = ring
    return {
      isPaused: keeper.isPaused,
      missed,
      usedBytes: bytes,
      limitBytes: limit,
      dropped,
      since,
      shifted: keyspace.clock.shifted,
      end: nextId,
    }
  }

  function statusAfter(change: () => void): Promise<HistoryStatus> {
    return keyspace.hold.whenFree(change).then(status)
  }

  return {
    'history.watch'(_, window) {
      let told = JSON.stringify(status())
      const tick = contained(() => {
        const now = status()
        if (told !== (told = JSON.stringify(now))) window.emit('history.changed', now)
      })
      const timer = setInterval(tick, pollMilliseconds)
      watches.set(window, { dispose: () => clearInterval(timer) })
      return status()
    },
    'history.pause': ({ paused }) => statusAfter(() => keeper.pause(paused)),
    'history.clear': () => statusAfter(() => history.clear()),
    'history.setBudget': ({ megabytes }) => statusAfter(() => history.setBudget(megabytes * 2 ** 20)),

    'history.rows'(input, window) {
      const feed = feeds.get(window) ?? new Feed(history)
      feeds.set(window, feed)
      return feed.rows(input)
    },

    'history.elements'({ id, range: { start, count }, longest }) {
      const change = changeAt(history, id)
      const rows: ElementRow[] = []
      let total = 0
      if (change.scope === 'key')
        visitElements(change, keyspace.space, (element) => {
          if (total >= start && rows.length < count) rows.push(toElementRow(element, total, longest))
          total++
        })
      return { total, start, rows }
    },

    'history.fate': ({ db, key }) => fateOf(history, db, key),
    'history.restore': (request) => restore(history, keyspace, sources.get('local'), request),
  }
}
