<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { Result } from '../../src-main/api/method'
import type { ServerReading } from '../../src-main/api/moving'
import type { ImportChoices, ImportSummary } from '../../src-main/api/snapshots'
import { call } from '../api/client'
import { useLocalStore } from '../shell/local-store'
import { useTabs } from '../shell/tabs'
import { useWorkspace } from '../shell/workspace'
import type { ScopeName } from '../snapshots/export-scopes'
import ImportTally from '../snapshots/ImportTally.vue'
import OverLimitNotice from '../snapshots/OverLimitNotice.vue'
import { usePreview } from '../snapshots/preview'
import { formatCount } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import { useMoveScope } from './move-scope'
import MoveProblems from './MoveProblems.vue'
import { LOCAL_DATABASES, useMoving } from './moving'
import PlaceField from './PlaceField.vue'
import { describeReading, readingExplained } from './reading'
import ScopeFields from './ScopeFields.vue'

/** Reads keys from a server, shows what taking them into the local store would do, and then does that. */
const props = defineProps<{ firstScope?: ScopeName; path?: Uint8Array }>()
const emit = defineEmits<{ close: [] }>()

const moving = useMoving()
const store = useLocalStore()
const job = useJob()
const { source, connection } = moving.servers.at(-1)!
const sources = moving.serverPlaces.map(({ value }) => value)
const scope = useMoveScope(sources, { source, db: connection.address.db }, props.firstScope, props.path)
const name = computed(() => moving.nameOf(scope.source))
const localStore = [{ value: 'local', label: t('Local store'), databases: LOCAL_DATABASES }]
const collisionRules = [
  { value: 'overwrite', label: t('Overwrite it with the server’s') },
  { value: 'keep', label: t('Keep the store’s') },
] as const

const into = ref(0)
const collisions = ref<ImportChoices['collisions']>('overwrite')
const choices = computed<ImportChoices>(() => ({
  mode: 'merge',
  collisions: collisions.value,
  pattern: null,
  database: { from: 0, into: into.value },
  revive: false,
}))
const reading = shallowRef<ServerReading>()
const summary = shallowRef<ImportSummary>()
const problem = ref<string>()
const preview = usePreview(
  () => (reading.value && !job.progress && !summary.value ? choices.value : null),
  (job, choices) => call('import.preview', { job, choices }),
)
watch(() => store.totalKeys, preview.refresh)
const canPull = computed(
  () => preview.isCurrent && Boolean(preview.outcome?.keys) && !preview.outcome?.overLimit,
)

const title = computed(() => {
  if (summary.value) return tn(summary.value.keys, 'Pulled {count} key', 'Pulled {count} keys')
  return job.progress && !reading.value
    ? t('Reading {name}', { name: name.value })
    : t('Pull to the local store')
})

const overwritten = computed(() =>
  reading.value && collisions.value === 'overwrite' ? (preview.outcome?.collisions ?? 0) : 0,
)
const action = computed(() => {
  if (!reading.value) return t('Read the keys')
  const { keys } = preview.outcome ?? reading.value
  if (overwritten.value === 0) return tn(keys, 'Pull {count} key', 'Pull {count} keys')
  const values = { overwritten: formatCount(overwritten.value) }
  return tn(
    keys,
    'Pull {count} key, overwriting {overwritten}',
    'Pull {count} keys, overwriting {overwritten}',
    values,
  )
})

async function attempt<Value>(start: (job: string) => Promise<Result<Value>>): Promise<Value | undefined> {
  problem.value = undefined
  const result = await job.run(start)
  if (result.ok) return result.value
  if (result.error.code !== 'cancelled')
    problem.value = t('Nothing was pulled. {cause}', { cause: result.error.message })
  return undefined
}

async function submit(): Promise<void> {
  if (job.progress || summary.value) return
  if (!reading.value) {
    into.value = scope.db < LOCAL_DATABASES ? scope.db : 0
    reading.value = await attempt((job) => call('pull.read', { job, scope: scope.chosen }))
  } else if (canPull.value) {
    summary.value = await attempt((job) =>
      call('import.commit', { job, choices: choices.value, isPull: true }),
    )
    if (!summary.value) reading.value = undefined
  }
}

function goBack(): void {
  reading.value = undefined
  void call('import.drop', null)
}

function showPulled(): void {
  useTabs().selected = 'local'
  useWorkspace().selectDatabase(into.value)
  emit('close')
}

const dismiss = job.cancellingFirst(() => emit('close'))

onScopeDispose(() => void call('import.drop', null))
</script>

<template>
  <ModalDialog :title="title" :width="560" @submit="submit" @close="dismiss">
    <JobProgress v-if="job.progress" v-bind="job.progress" :label="title" />
    <template v-else-if="!reading">
      <div class="form-rows"><ScopeFields :model-value="scope" :places="moving.serverPlaces" /></div>
      <p class="muted">{{ readingExplained }}</p>
      <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    </template>
    <template v-else>
      <template v-if="!summary">
        <p class="muted">{{ describeReading(reading, name) }}</p>
        <div class="form-rows">
          <PlaceField
            v-model:db="into"
            source="local"
            :label="t('Into')"
            :database-label="t('Into database')"
            :places="localStore"
          />
          <label>
            <span>{{ t('If a key exists') }}</span>
            <SelectInput v-model="collisions" :choices="collisionRules" />
          </label>
        </div>
      </template>
      <ImportTally
        :tally="summary ?? preview.outcome"
        :choices="choices"
        :done="Boolean(summary)"
        :aria-busy="!summary && !preview.isCurrent"
      />
      <MoveProblems :outcome="reading" :unread-on="name" />
      <OverLimitNotice v-if="preview.outcome?.overLimit" v-bind="preview.outcome.overLimit" />
      <NoticeBar v-if="preview.failure">{{ preview.failure.message }}</NoticeBar>
    </template>
    <template #actions>
      <template v-if="summary">
        <NButton @click="showPulled">{{ t('Show the local store') }}</NButton>
        <NButton type="primary" @click="dismiss">{{ t('Done') }}</NButton>
      </template>
      <template v-else>
        <NButton v-if="reading && !job.progress" @click="goBack">{{ t('Back') }}</NButton>
        <span class="spacer" />
        <NButton @click="dismiss">{{ t('Cancel') }}</NButton>
        <NButton
          v-if="!job.progress"
          attr-type="submit"
          :type="overwritten > 0 ? 'error' : 'primary'"
          :disabled="reading && !canPull"
          >{{ action }}</NButton
        >
      </template>
    </template>
  </ModalDialog>
</template>
