import { computed, reactive, shallowRef, toRefs, watch } from 'vue'
import { t } from '../../language'
import type { DatabaseRef } from '../../src-main/api/common'
import type { CsvColumns, CsvEffect, CsvImport, CsvLayout, CsvSample, CsvType } from '../../src-main/api/csv'
import type { ChosenFile } from '../../src-main/api/snapshots'
import { call } from '../api/client'
import { usePreview, type Preview } from '../snapshots/preview'
import { bytesToText, textToBytes } from '../ui/bytes'
import { useJob, type Job } from '../ui/job'

export interface ImportStart {
  file: ChosenFile
  firstSample: CsvSample
  database: DatabaseRef
  into?: { key: Uint8Array; type: CsvType }
}

interface ImportForm {
  name: string
  type: CsvType
  replace: boolean
  columns: CsvColumns
  readonly sample: CsvSample
  /** What importing would do. */
  readonly preview: Preview<CsvEffect>
  readonly problem: string | undefined
  readonly isReady: boolean
  /** Of the import itself. */
  readonly job: Job
  changeLayout: (change: Partial<CsvLayout>) => Promise<void>
  /** Null if nothing was imported. */
  submit: () => Promise<CsvEffect | null>
}

/** The choices of an import, and what they would come to. */
export function useImportForm({ file, firstSample, database, into }: ImportStart): ImportForm {
  const job = useJob()
  const sample = shallowRef(firstSample)
  const isSampling = shallowRef(false)
  const failure = shallowRef<string>()
  const type = into?.type ?? firstSample.likelyType
  const choices = reactive({
    name: into ? bytesToText(into.key) : file.name.replace(/\.[^.]*$/, ''),
    type,
    replace: false,
    columns: { ...firstSample.likelyColumns[type] },
  })
  let chosenLayout: Partial<CsvLayout> = {}

  const request = computed((): Omit<CsvImport, 'job' | 'replace'> | null => {
    const { name, type, columns } = choices
    if (name === '' && !into) return null
    const { layout } = sample.value
    return { ...database, key: textToBytes(name), file: file.token, type, layout, columns: { ...columns } }
  })
  const preview = usePreview(
    () => request.value,
    (name, asked) => call('csv.rehearse', { ...asked, job: name, replace: false }),
  )
  const problem = computed(() =>
    request.value ? (failure.value ?? preview.failure?.message) : t('Give the key a name.'),
  )
  const isReady = computed(() => preview.isCurrent && !isSampling.value && !job.progress)

  async function changeLayout(change: Partial<CsvLayout>): Promise<void> {
    const layout = (chosenLayout = { ...chosenLayout, ...change })
    isSampling.value = true
    const sampled = await call('csv.sample', { file: file.token, layout })
    if (layout !== chosenLayout) return
    isSampling.value = false
    if (sampled.ok) sample.value = sampled.value
    else failure.value = sampled.error.message
  }

  async function submit(): Promise<CsvEffect | null> {
    if (!isReady.value) return null
    // Only a choice that was on show counts.
    const replace = choices.replace && preview.outcome!.held > 0
    const result = await job.run((name) => call('csv.import', { ...request.value!, job: name, replace }))
    failure.value = result.ok || result.error.code === 'cancelled' ? undefined : result.error.message
    return result.ok ? result.value : null
  }

  watch([() => choices.type, () => sample.value.titles.join('\0')], () => {
    choices.columns = { ...sample.value.likelyColumns[choices.type] }
  })
  watch(request, () => (failure.value = undefined))
  return reactive({ ...toRefs(choices), sample, preview, problem, isReady, job, changeLayout, submit })
}
