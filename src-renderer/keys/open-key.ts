import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import type { KeyDescription } from '../../src-main/api/keys'
import type { Failure } from '../../src-main/api/method'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { sourceTime } from '../shell/source-clock'
import { useLiveRefresh, useWorkspace } from '../shell/workspace'
import { sameBytes } from '../ui/bytes'
import { coalesced } from '../ui/coalesced'

/** What is known of the open key, kept current for its header, its editor and the inspector. */
export const useOpenKey = defineStore('open-key', () => {
  const workspace = useWorkspace()
  /** Undefined until the first answer, and null while there is no such key. */
  const description = shallowRef<KeyDescription | null>()
  /** When the key expires, by `sourceTime`. */
  const deadline = ref<number | null>(null)
  /** The last thing that happened to the key, such as `expired`. */
  const lastEvent = ref<string | null>(null)
  const failure = shallowRef<Failure | null>(null)
  /** Goes up whenever what is shown of the key should be loaded again. */
  const revision = ref(0)

  async function refresh(): Promise<void> {
    const key = workspace.openKey
    if (!key) return
    const result = await call('key.describe', key)
    if (key !== workspace.openKey) return
    failure.value = result.ok ? null : result.error
    if (!result.ok) return
    description.value = result.value
    deadline.value = result.value?.expiry ? sourceTime() + result.value.expiry.remaining : null
    revision.value++
  }

  /** So that a window which is slower than the writes builds no queue. Each key has its own turns. */
  let refreshInTurn = coalesced(refresh)

  function follow(): void {
    refreshInTurn = coalesced(refresh)
    void call('key.watch', workspace.openKey)
    void refresh()
  }

  watch(
    () => workspace.openKey,
    () => {
      description.value = undefined
      deadline.value = lastEvent.value = failure.value = null
      follow()
    },
    { flush: 'sync' },
  )
  whenConnected(follow)

  const refreshLive = useLiveRefresh(() => refreshInTurn())
  onEvent('key.changed', ({ source, db, key, event }) => {
    const open = workspace.openKey
    if (open?.source !== source || open.db !== db || !sameBytes(open.key, key)) return
    lastEvent.value = event
    refreshLive()
  })

  return { description, deadline, lastEvent, failure, revision, refresh }
})
