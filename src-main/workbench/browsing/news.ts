import type { Dispose } from '../../../engine'
import type { Source } from '../../sources/source'

/** A key has been written, or may have been. */
export interface KeyNews {
  /** Null if it could be any. */
  db: number | null
  key: Buffer
  /** As a notification names it. Null if all that is known is that something may have happened. */
  event: string | null
}

interface NewsListener {
  keyTouched(news: KeyNews): void
  /** Any key may have changed: by the user's own flush, or in a gap between notifications. */
  anyTouched(db: number | null, cause: 'own' | 'gap'): void
}

const bySource = new WeakMap<Source, ServerNews>()

/** Undefined for a source in this process, which has a change feed. */
export function newsOf(source: Source): ServerNews | undefined {
  if (source.server && !bySource.has(source)) bySource.set(source, new ServerNews(source))
  return bySource.get(source)
}

/**
 * What is heard of a server's keys: from the user's own writes, from notifications and from polling. Unlike a change
 * feed it comes late and may miss things, so it serves to refresh what is shown and never to judge an edit.
 */
export class ServerNews {
  private readonly listeners = new Set<NewsListener>()
  private watchers = 0
  private unsubscribe: Dispose | undefined
  private isRefused = false

  constructor(private readonly source: Source) {
    source.ownWrites?.subscribe(({ db, keys, replacesAll }) => {
      for (const key of keys) this.tell({ db, key, event: null })
      if (replacesAll) this.tellOfAny(db, 'own')
    })
  }

  /** Whether notifications tell of every write. */
  get isNotified(): boolean {
    return this.unsubscribe !== undefined && !this.isRefused
  }

  subscribe(listener: NewsListener): Dispose {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  /** Calls `touched` for one key. */
  subscribeToKey(db: number, key: Uint8Array, touched: (event: string | null) => void): Dispose {
    return this.subscribe({
      keyTouched: (news) => (news.db ?? db) === db && news.key.equals(key) && touched(news.event),
      anyTouched: (changed) => (changed ?? db) === db && touched(null),
    })
  }

  /** Notifications cost the server something, so they are received only while its keys are shown. */
  receiveNotifications(): Dispose {
    const { notifications } = this.source
    if (this.watchers++ === 0 && notifications?.coversAll) {
      this.isRefused = false
      this.unsubscribe = notifications.subscribe(
        (news) => news.event !== 'keymiss' && this.tell(news),
        () => this.tellOfAny(null, 'gap'),
      )
      notifications.whenLive?.().then(
        () => this.tellOfAny(null, 'gap'),
        () => (this.isRefused = true),
      )
    }
    return () => {
      if (--this.watchers > 0) return
      this.unsubscribe?.()
      this.unsubscribe = undefined
    }
  }

  tell(news: KeyNews): void {
    for (const listener of this.listeners) listener.keyTouched(news)
  }

  private tellOfAny(db: number | null, cause: 'own' | 'gap'): void {
    for (const listener of this.listeners) listener.anyTouched(db, cause)
  }
}
