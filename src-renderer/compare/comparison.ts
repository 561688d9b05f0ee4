import { computed, onScopeDispose, reactive, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { ComparisonOutcome } from '../../src-main/api/compare'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import { whenConnected } from '../api/subscriptions'
import { useCheckpoints } from '../checkpoints/checkpoints'
import { useMoving } from '../moving/moving'
import { useTabs } from '../shell/tabs'
import { textToBytes } from '../ui/bytes'
import { useJob, type Job } from '../ui/job'

/** Older ones are compared from their page. */
const mostCheckpointsOffered = 10

/** A source or a checkpoint that can be compared. */
export interface Side {
  value: string
  label: string
  /** Only part of its file could be read. */
  isPartial: boolean
}

interface Comparison {
  before: string
  after: string
  /** A glob that names must match, or nothing. */
  pattern: string
  readonly sides: Side[]
  /** A server is read only when the user says so. */
  readonly readsServer: boolean
  /** Null until it has run, and while both sides are the same source. */
  readonly outcome: Result<ComparisonOutcome> | null
  readonly job: Job
  run(): Promise<void>
}

/** Compares whichever two sides are chosen, for as long as its component lives. It starts on `checkpoint`, if given. */
export function useComparison(checkpoint?: string): Comparison {
  const tabs = useTabs()
  const moving = useMoving()
  const job = useJob()
  const outcome = shallowRef<Comparison['outcome']>(null)
  const sources = computed((): Side[] => [
    { value: 'local', label: t('Local store'), isPartial: false },
    ...tabs.snapshots.flatMap((tab) =>
      tab.state === 'open'
        ? { value: tab.source, label: tab.name, isPartial: tab.contents.failure !== null }
        : [],
    ),
    ...moving.servers.map(({ source, name }) => ({ value: source, label: name, isPartial: false })),
  ])
  const newest = useCheckpoints()
    .list.slice(0, mostCheckpointsOffered)
    .map(({ name }) => name)
  const checkpoints = [...new Set(checkpoint === undefined ? newest : [checkpoint, ...newest])].map(
    (name): Side => ({
      value: `checkpoint:${name}`,
      label: t('Checkpoint “{name}”', { name }),
      isPartial: false,
    }),
  )
  const sides = computed(() => [...sources.value, ...checkpoints])
  const shownSource = (tabs.contents ?? tabs.server) ? tabs.selected : sources.value.at(-1)!.value
  const before = checkpoint === undefined ? shownSource : checkpoints[0]!.value
  const readsServer = computed((): boolean =>
    moving.servers.some(({ source }) => source === comparison.before || source === comparison.after),
  )
  const comparison: Comparison = reactive({
    before,
    after: 'local',
    pattern: '',
    sides,
    readsServer,
    outcome,
    job,
    run,
  })
  let runs = 0

  async function run(): Promise<void> {
    const { before, after } = comparison
    const pattern = comparison.pattern === '' ? undefined : textToBytes(comparison.pattern)
    const thisRun = ++runs
    outcome.value = null
    if (before === after) return job.cancel()
    const result = await job.run((name) => call('compare.run', { job: name, before, after, pattern }))
    if (thisRun === runs) outcome.value = result
  }

  function follow(): void {
    if (!readsServer.value) return void run()
    runs++
    outcome.value = null
    job.cancel()
    void call('compare.close', {})
  }

  // A file that is opened from here is opened in order to be compared.
  watch(sides, (now, earlier) => {
    const added = now.find(({ value }) => !earlier.some((side) => side.value === value))
    if (added) comparison[comparison.before === 'local' ? 'before' : 'after'] = added.value
  })
  watch(() => `${comparison.before} ${comparison.after} ${comparison.pattern}`, follow)
  whenConnected(follow)
  onScopeDispose(() => void call('compare.close', {}))
  return comparison
}
