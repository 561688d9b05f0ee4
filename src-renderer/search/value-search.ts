import { reactive, ref, shallowRef, watch, type Ref } from 'vue'
import type { ShownType } from '../../src-main/api/common'
import type { Failure } from '../../src-main/api/method'
import type { SearchMatch, SearchQuery, SearchTally } from '../../src-main/api/search'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import { useJob, type Job } from '../ui/job'
import { usePagedRows, type PagedRows } from '../ui/list/paged-rows'

export interface SearchForm {
  text: string
  matchCase: boolean
  pattern: string
  type: ShownType | null
  databases: 'current' | 'all'
}

type SearchState = 'idle' | 'running' | 'complete' | 'full' | 'cancelled' | 'failed'

interface ValueSearch {
  form: SearchForm
  state: Ref<SearchState>
  failure: Ref<Failure | undefined>
  tally: Ref<SearchTally | undefined>
  rows: PagedRows<SearchMatch>
  job: Job
  start: () => Promise<void>
}

/** A search inside values, and its results as they come in. */
export function useValueSearch(): ValueSearch {
  const workspace = useWorkspace()
  const job = useJob()
  const form = reactive<SearchForm>({
    text: '',
    matchCase: false,
    pattern: '',
    type: null,
    databases: 'current',
  })
  const state = ref<SearchState>('idle')
  const failure = shallowRef<Failure>()
  const tally = shallowRef<SearchTally>()
  let latest: SearchQuery | undefined

  const rows = usePagedRows<SearchMatch>({
    async fetch(range) {
      const asked = latest
      const result = await call('search.matches', { range })
      if (result.ok && asked === latest) tally.value = result.value.tally
      return result
    },
    idOf: ({ serial }) => String(serial),
  })

  async function start(): Promise<void> {
    if (form.text === '') return
    const { source, db } = workspace.database
    const query = (latest = {
      source,
      db: form.databases === 'all' ? null : db,
      text: textToBytes(form.text),
      matchCase: form.matchCase,
      filter: { text: textToBytes(form.pattern), glob: true, type: form.type },
    })
    state.value = 'running'
    tally.value = undefined
    const running = job.run((job) => call('search.run', { job, ...query }))
    void rows.reset()
    const result = await running
    await rows.reloadQuietly()
    if (query !== latest) return
    failure.value = result.ok ? undefined : result.error
    state.value = result.ok ? result.value : result.error.code === 'cancelled' ? 'cancelled' : 'failed'
  }

  watch(
    () => job.progress,
    (progress) => progress && rows.reloadQuietly(),
  )
  watch(
    [() => form.matchCase, () => form.type, () => form.databases],
    () => state.value !== 'idle' && start(),
  )

  return { form, state, failure, tally, rows, job, start }
}
