import { contained, visitKeyUses, type Bytes, type Dispose, type KeyUse } from '../../../engine'
import { t } from '../../../language'
import type { HotKey, HotKeys, HotList } from '../../api/activity'
import type { Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { FrequentKeys } from './frequent-keys'
import { demand } from './nodes'

const counters = 1024
const mostListed = 50
const periodMilliseconds = 1000
const periodsKept = 10
/** Counting one costs about a third of a cheap command, so a flood is counted only in part. */
const mostCommandsInPeriod = 50_000

type Period = Record<KeyUse, HotList> & { milliseconds: number; skipped: number; hasGap: boolean }

/** Counts the keys that commands use, a second at a time, and adds up the last few. */
export class HotKeyCount {
  private periods: Period[] = []
  private stopCounting: Dispose | undefined
  private isDisposed = false

  /** Resolves once commands are heard. */
  async start(source: Source): Promise<void> {
    this.stop()
    if (this.isDisposed) return
    const stopCounting = (this.stopCounting = this.count(source))
    await source.commands?.whenLive?.().catch((error: unknown) => {
      if (this.stopCounting === stopCounting) this.stop()
      throw error
    })
  }

  stop(): void {
    this.stopCounting?.()
    this.stopCounting = undefined
    this.periods = []
  }

  read(): HotKeys {
    const { periods } = this
    return {
      milliseconds: periods.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
      skipped: periods.reduce((sum, { skipped }) => sum + skipped, 0),
      hasGap: periods.some(({ hasGap }) => hasGap),
      read: hottest(periods.map(({ read }) => read)),
      write: hottest(periods.map(({ write }) => write)),
    }
  }

  dispose(): void {
    this.isDisposed = true
    this.stop()
  }

  private count(source: Source): Dispose {
    demand(source, 'MONITOR')
    if (!source.commands) throw new Refusal('invalid', t('This source has no commands to watch.'))
    const [reads, writes] = [new FrequentKeys(counters), new FrequentKeys(counters)]
    let db = 0
    let heard = 0
    let hasGap = false
    const countKey = (key: Bytes, use: KeyUse): void => (use === 'read' ? reads : writes).add(db, key)
    const unsubscribe = source.commands.subscribe(
      (command) => {
        if (++heard > mostCommandsInPeriod) return
        db = command.db
        visitKeyUses(command.words, countKey)
      },
      () => (hasGap = true),
    )
    let startedAt = performance.now()
    const tick = contained(() => {
      const milliseconds = performance.now() - startedAt
      startedAt += milliseconds
      const skipped = Math.max(0, heard - mostCommandsInPeriod)
      const period = { milliseconds, skipped, hasGap, read: reads.take(), write: writes.take() }
      heard = 0
      hasGap = false
      this.periods = [...this.periods, period].slice(-periodsKept)
    })
    const timer = setInterval(tick, periodMilliseconds)
    return () => {
      unsubscribe()
      clearInterval(timer)
    }
  }
}

function hottest(tallies: HotList[]): HotList {
  const merged = new Map<string, HotKey>()
  const list: HotList = { keys: [], total: 0, mostMissed: 0 }
  for (const { keys, total, mostMissed } of tallies) {
    list.total += total
    list.mostMissed += mostMissed
    for (const key of keys)
      merged.set(key.id, { ...key, count: key.count + (merged.get(key.id)?.count ?? 0) })
  }
  // A key that was counted no more often than any key may have been missed is there by chance.
  list.keys = [...merged.values()]
    .filter(({ count }) => count > list.mostMissed)
    .sort((a, b) => b.count - a.count || Buffer.compare(a.name.head, b.name.head))
    .slice(0, mostListed)
    .map((key) => ({ ...key, name: { ...key.name, head: new Uint8Array(key.name.head) } }))
  return list
}
