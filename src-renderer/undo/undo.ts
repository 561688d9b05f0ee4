import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { tn } from '../../language'
import type { UndoConflict, UndoDirection, UndoStatus, UndoStep } from '../../src-main/api/undo'
import { call, link } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useKeyTree } from '../keys/key-tree'
import { useOpenKey } from '../keys/open-key'
import { useTabs } from '../shell/tabs'
import { useJob } from '../ui/job'

export interface UndoQuestion {
  direction: UndoDirection
  step: UndoStep
  conflict: UndoConflict
}

const nothing: UndoStatus = { undo: null, redo: null }

/** The steps that can be undone and redone in the local store. */
export const useUndo = defineStore('undo', () => {
  const tabs = useTabs()
  const status = shallowRef(nothing)
  /** Ctrl+Z over a server's keys must not reach a store that is out of sight. */
  const next = computed(() => (tabs.isOnServer || link.value.state !== 'open' ? nothing : status.value))
  /** What this window did last. */
  const latest = shallowRef<{ kind: 'action' | UndoDirection; step: UndoStep } | null>(null)
  const question = shallowRef<UndoQuestion | null>(null)
  const warning = shallowRef<{ text: string } | null>(null)
  const job = useJob()

  async function run(direction: UndoDirection, step = next.value[direction], accepted = 0): Promise<void> {
    if (!step || job.progress) return
    question.value = null
    const result = await job.run((job) => call('undo.run', { job, direction, step: step.id, accepted }))
    if (!result.ok) {
      if (result.error.code !== 'cancelled') warning.value = { text: result.error.message }
    } else if (result.value.state === 'asks') {
      question.value = { direction, step, conflict: result.value.conflict }
    } else {
      latest.value = { kind: direction, step }
      if (result.value.passed > 0) warning.value = { text: describePassed(result.value.passed) }
      // Also while live updates are paused.
      void useKeyTree().rows.reloadQuietly()
      void useOpenKey().refresh()
    }
  }

  onEvent('undo.changed', (changed) => (status.value = changed))
  onEvent('undo.recorded', (step) => (latest.value = { kind: 'action', step }))
  whenConnected(async () => {
    const result = await call('undo.watch', {})
    if (result.ok) status.value = result.value
  })

  return { next, latest, question, warning, job, run }
})

function describePassed(keys: number): string {
  return tn(
    keys,
    '{count} key got back an expiry that has passed since, so it or a field of it has expired.',
    '{count} keys got back expiries that have passed since, so they or fields of theirs have expired.',
  )
}
