import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Input } from '../../src-main/api'
import type { Failure, Result } from '../../src-main/api/method'
import type { ClockStatus } from '../../src-main/api/time'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useKeyTree } from '../keys/key-tree'
import { useOpenKey } from '../keys/open-key'
import { followStoreClock } from '../shell/source-clock'
import { useLiveRefresh } from '../shell/workspace'

/** The local store's clock, kept current, and what the user can do with it. */
export const useClock = defineStore('clock', () => {
  const status = shallowRef<ClockStatus>({ mode: 'real', now: 0, lead: 0 })
  const isDialogOpen = ref(false)
  /** Of the last thing that was asked for. */
  const failure = shallowRef<Failure | null>(null)

  /** A countdown that was fetched while the clock changed may count from the wrong moment. */
  function refreshCountdowns(): void {
    void useKeyTree().rows.reloadQuietly()
    void useOpenKey().refresh()
  }
  const refreshLive = useLiveRefresh(refreshCountdowns)

  function follow(next: ClockStatus): void {
    status.value = next
    followStoreClock(next)
  }

  /** Takes the answer to one of the window's own calls. */
  function adopt(result: Result<ClockStatus>): void {
    if (result.ok) {
      follow(result.value)
      refreshCountdowns()
    } else if (result.error.code !== 'cancelled') failure.value = result.error
  }

  async function set(to: Input<'clock.set'>['to']): Promise<void> {
    adopt(await call('clock.set', { to }))
  }

  onEvent('clock.changed', (next) => {
    follow(next)
    refreshLive()
  })
  whenConnected(async () => {
    const result = await call('clock.watch', {})
    if (result.ok && (result.value.mode !== 'real' || status.value.mode !== 'real')) adopt(result)
  })

  return { status, failure, isDialogOpen, adopt, set }
})
