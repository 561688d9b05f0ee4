import type { Dispose } from '../../../engine'
import type { KeyRef } from '../../api/common'
import type { Source } from '../../sources/source'
import type { WindowSession } from '../window-session'
import { Batched } from './batched'
import { wrapBytes } from './wrap-bytes'

/** Tells the window of changes to one key, in batches. */
export function watchKey(source: Source, ref: KeyRef, window: WindowSession): Dispose {
  const watched = wrapBytes(ref.key)
  let event: string | null = null
  const report = new Batched(() => window.emit('key.changed', { ...ref, event }))
  const unsubscribe = source.changes?.subscribe({
    keyChanged(change) {
      if (change.db !== ref.db || !watched.equals(change.key)) return
      event = change.event
      report.request()
    },
    databaseChanged(db) {
      if (db !== ref.db) return
      event = null
      report.request()
    },
  })
  return () => {
    unsubscribe?.()
    report.cancel()
  }
}
