import type { Dispose } from '../../../engine'
import type { KeyRef } from '../../api/common'
import type { Source } from '../../sources/source'
import { KeyPoll } from '../browsing/key-poll'
import { newsOf } from '../browsing/news'
import { Paced } from '../pacing/paced'
import type { WindowSession } from '../window-session'
import { wrapBytes } from '../wrap-bytes'

export interface KeyWatch {
  /** Does nothing where the source has a change feed. */
  poll(): Promise<void> | undefined
  dispose: Dispose
}

/** Tells the window of changes to one key, in batches. */
export function watchKey(source: Source, ref: KeyRef, window: WindowSession): KeyWatch {
  let event: string | null = null
  const report = new Paced(() => window.emit('key.changed', { ...ref, event }))
  const unsubscribe = source.changes?.subscribe({
    onlyKey: wrapBytes(ref.key),
    keyChanged(change) {
      if (change.db !== ref.db) return
      event = change.event
      report.request()
    },
    databaseChanged(db) {
      if (db !== ref.db) return
      event = null
      report.request()
    },
  })
  const news = newsOf(source)
  const stopListening = news?.subscribeToKey(ref.db, ref.key, (heard) => {
    event = heard ?? event
    report.request()
  })
  const polling = news && new KeyPoll(source, ref, news, () => report.request())
  return {
    poll: () => polling?.poll(),
    dispose() {
      unsubscribe?.()
      stopListening?.()
      report.cancel()
    },
  }
}
