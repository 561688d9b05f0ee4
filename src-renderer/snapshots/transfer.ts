import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { Input } from '../../src-main/api'
import type { Failure } from '../../src-main/api/method'
import type { ChosenFile, ExportSummary, ImportSummary } from '../../src-main/api/snapshots'
import { call, host } from '../api/client'
import { onEvent } from '../api/subscriptions'
import { useLocalStore } from '../shell/local-store'
import { formatTime } from '../ui/format'

export type ImportMode = Input<'snapshots.import'>['mode']
export type Direction = 'import' | 'export'

export type TransferStep =
  | { name: 'choosing-mode'; file: ChosenFile }
  | { name: 'running'; direction: Direction; file: ChosenFile; job: string; fraction: number; keys: number }
  | { name: 'imported'; file: ChosenFile; summary: ImportSummary }
  | { name: 'exported'; file: ChosenFile; summary: ExportSummary }
  | { name: 'failed'; direction: Direction; message: string }

/** The import or export of a snapshot that is under way, one at a time. */
export const useTransfer = defineStore('transfer', () => {
  const store = useLocalStore()
  const step = shallowRef<TransferStep | null>(null)

  onEvent('jobs.progress', (progress) => {
    if (step.value?.name === 'running' && step.value.job === progress.job) {
      step.value = { ...step.value, ...progress }
    }
  })

  async function startImport(): Promise<void> {
    if (step.value?.name === 'running') return
    const file = await askHost('import', () => host().chooseFileToOpen())
    if (!file) return
    await store.refresh()
    // Merging into an empty store keeps whatever an app writes in the meantime.
    if (store.totalKeys === 0) await runImport(file, 'merge')
    else step.value = { name: 'choosing-mode', file }
  }

  async function runImport(file: ChosenFile, mode: ImportMode): Promise<void> {
    const result = await call('snapshots.import', { job: beginJob('import', file), file: file.token, mode })
    if (result.ok) step.value = { name: 'imported', file, summary: result.value }
    else fail('import', result.error)
  }

  async function startExport(): Promise<void> {
    if (step.value?.name === 'running') return
    const today = formatTime(Date.now())!.slice(0, 10)
    const file = await askHost('export', () => host().chooseFileToSave(`keyglass-${today}.rdb`))
    if (!file) return
    const result = await call('snapshots.export', { job: beginJob('export', file), file: file.token })
    if (!result.ok) return fail('export', result.error)
    await askHost('export', async () => {
      await host().deliverSavedFile(file)
      step.value = { name: 'exported', file, summary: result.value }
    })
  }

  /** Cancels a running job, whose answer then ends the step: it may have finished first. */
  async function dismiss(): Promise<void> {
    if (step.value?.name === 'running') await call('jobs.cancel', { job: step.value.job })
    else step.value = null
  }

  function beginJob(direction: Direction, file: ChosenFile): string {
    const job = crypto.getRandomValues(new Uint32Array(2)).join('-')
    step.value = { name: 'running', direction, file, job, fraction: 0, keys: 0 }
    return job
  }

  function fail(direction: Direction, { code, message }: Failure): void {
    step.value = code === 'cancelled' ? null : { name: 'failed', direction, message }
  }

  async function askHost<Answer>(direction: Direction, ask: () => Promise<Answer>): Promise<Answer | null> {
    try {
      return await ask()
    } catch (error) {
      fail(direction, { code: 'file', message: error instanceof Error ? error.message : String(error) })
      return null
    }
  }

  return { step, startImport, runImport, startExport, dismiss }
})
