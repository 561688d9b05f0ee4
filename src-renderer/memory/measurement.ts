import { onActivated, onDeactivated, onScopeDispose, ref, shallowReactive, watch, type Ref } from 'vue'
import type { MemoryReport } from '../../src-main/api/memory'
import type { Failure } from '../../src-main/api/method'
import { call, link } from '../api/client'
import { onEvent } from '../api/subscriptions'
import { useKeyLayout } from '../keys/key-layout'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import { useJob, type Job } from '../ui/job'

interface Measurement {
  readonly job: Job
  /** `name` is what the workbench keeps the rest of it under. */
  readonly report: (MemoryReport & { name: string }) | null
  /** Of the last run, which may have been cancelled. */
  readonly failure: Failure | null
  run: () => Promise<void>
}

/** Measures when the page is shown with something new to measure, and otherwise only when asked to. */
export function useMeasurement(coversAll: Ref<boolean>): Measurement {
  const workspace = useWorkspace()
  const keyLayout = useKeyLayout()
  const { source } = workspace.database
  const job = useJob()
  const state = shallowReactive({
    job,
    report: null as Measurement['report'],
    failure: null as Failure | null,
    run,
  })
  const db = (): number | null => (coversAll.value ? null : workspace.database.db)
  const isShown = ref(true)
  let isDue = true
  let latest: string | undefined

  async function run(): Promise<void> {
    isDue = false
    state.failure = null
    await job.run(async (name) => {
      latest = name
      const result = await call('memory.analyze', {
        job: name,
        source,
        db: db(),
        separator: textToBytes(keyLayout.separator),
      })
      if (name !== latest) return
      if (result.ok) state.report = { ...result.value, name }
      else state.failure = result.error
    })
  }

  function forget(): void {
    if (state.report) void call('memory.drop', { report: state.report.name })
    state.report = null
  }

  function runIfDue(): void {
    if (isDue && isShown.value && link.value.state === 'open') void run()
  }

  // The workbench forgets a window whose link dropped, and its report too.
  watch([db, () => keyLayout.separator, () => link.value.state], () => {
    job.cancel()
    forget()
    ;[isDue, latest] = [true, undefined]
    runIfDue()
  })
  watch(isShown, runIfDue, { immediate: true })
  onActivated(() => (isShown.value = true))
  onDeactivated(() => (isShown.value = false))
  onEvent('memory.outdated', ({ report }) => {
    if (state.report?.name === report) state.report = { ...state.report, isOutdated: true }
  })
  onScopeDispose(forget)
  return state
}
