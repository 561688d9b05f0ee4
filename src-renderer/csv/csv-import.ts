import { computed, onScopeDispose, reactive, shallowRef, watch } from 'vue'
import type { DatabaseRef } from '../../src-main/api/common'
import type { CsvColumns, CsvEffect, CsvImport, CsvLayout, CsvSample, CsvType } from '../../src-main/api/csv'
import type { ChosenFile } from '../../src-main/api/snapshots'
import { call } from '../api/client'
import { bytesToText, textToBytes } from '../ui/bytes'
import { useJob, type Job } from '../ui/job'

export interface ImportStart {
  file: ChosenFile
  firstSample: CsvSample
  database: DatabaseRef
  into?: { key: Uint8Array; type: CsvType }
}

export interface ImportForm {
  name: string
  type: CsvType
  replace: boolean
  columns: CsvColumns
  readonly sample: CsvSample
  /** What importing would do. Null while that is being worked out, or there is a problem. */
  readonly effect: CsvEffect | null
  readonly problem: string | null
  readonly job: Job
  readonly importing: boolean
  changeLayout(change: Partial<CsvLayout>): Promise<void>
  /** Null if nothing was imported. */
  submit(): Promise<CsvEffect | null>
}

/** Each rehearsal reads the whole file, so it waits for a pause in the changes. */
const changePause = 150

/** The choices of an import, and what they would come to. */
export function useImportForm({ file, firstSample, database, into }: ImportStart): ImportForm {
  const job = useJob()
  const sample = shallowRef(firstSample)
  const type = into?.type ?? firstSample.likelyType
  const form = reactive({
    name: into ? bytesToText(into.key) : file.name.replace(/\.[^.]*$/, ''),
    type,
    replace: false,
    columns: { ...firstSample.likelyColumns[type] },
    sample,
    effect: null as CsvEffect | null,
    problem: null as string | null,
    job,
    importing: false,
    changeLayout,
    submit,
  })
  let chosenLayout: Partial<CsvLayout> = {}
  let timer: ReturnType<typeof setTimeout> | undefined

  const request = computed((): Omit<CsvImport, 'job' | 'replace'> => {
    const { name, type, columns } = form
    const { layout } = sample.value
    return { ...database, key: textToBytes(name), file: file.token, type, layout, columns: { ...columns } }
  })

  async function changeLayout(change: Partial<CsvLayout>): Promise<void> {
    const layout = (chosenLayout = { ...chosenLayout, ...change })
    form.effect = null
    const sampled = await call('csv.sample', { file: file.token, layout })
    if (layout !== chosenLayout) return
    if (sampled.ok) sample.value = sampled.value
    else form.problem = sampled.error.message
  }

  async function rehearse(): Promise<void> {
    const asked = request.value
    const result = await job.run((job) => call('csv.rehearse', { ...asked, job, replace: false }))
    if (asked !== request.value) return
    if (result.ok) form.effect = result.value
    else form.problem = result.error.message
  }

  async function submit(): Promise<CsvEffect | null> {
    if (!form.effect || form.importing) return null
    // Only a choice that was on show counts.
    const replace = form.replace && form.effect.held > 0
    form.importing = true
    const result = await job.run((job) => call('csv.import', { ...request.value, job, replace }))
    form.importing = false
    form.problem = result.ok || result.error.code === 'cancelled' ? null : result.error.message
    return result.ok ? result.value : null
  }

  watch([() => form.type, () => sample.value.titles.join('\0')], () => {
    form.columns = { ...sample.value.likelyColumns[form.type] }
  })
  watch(
    request,
    () => {
      clearTimeout(timer)
      form.effect = null
      form.problem = form.name === '' && !into ? 'Give the key a name.' : null
      if (!form.problem) timer = setTimeout(rehearse, changePause)
    },
    { immediate: true },
  )
  onScopeDispose(() => clearTimeout(timer))
  return form
}
