<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { ServerReading } from '../../src-main/api/moving'
import type { ExportChoices, ExportSummary } from '../../src-main/api/snapshots'
import { call, host } from '../api/client'
import { useKeySelection } from '../keys/key-selection'
import KeyNames from '../keys/KeyNames.vue'
import MoveProblems from '../moving/MoveProblems.vue'
import { useMoving } from '../moving/moving'
import { describeReading, readingExplained } from '../moving/reading'
import { useWorkspace } from '../shell/workspace'
import { formatSize, formatTime } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import { scopeChoices, type ScopeChoice, type ScopeName } from './export-scopes'
import FactList from './FactList.vue'
import MisfitNotice from './MisfitNotice.vue'
import { usePreview } from './preview'

/** Asks what to export and for which server, names what would not suit that one, and writes the file. */
const props = defineProps<{ firstScope?: ScopeName; path?: Uint8Array }>()
const emit = defineEmits<{ close: [] }>()

const formats = [
  { value: 'rdb', label: t('RDB snapshot'), extension: 'rdb' },
  { value: 'jsonl', label: 'JSON Lines', extension: 'jsonl' },
  { value: 'commands', label: t('Commands for redis-cli --pipe'), extension: 'resp' },
] as const
const targets = [
  { value: undefined, label: t('The oldest that holds the data whole') },
  { value: 'redis-5', label: t('Redis 5 or 6') },
  { value: 'redis-7.0', label: 'Redis 7.0' },
  { value: 'redis-7.2', label: t('Redis 7.2, or Valkey 7.2 or 8') },
  { value: 'redis-7.4', label: 'Redis 7.4' },
  { value: 'redis-8.8', label: 'Redis 8.8' },
  { value: 'valkey-9', label: 'Valkey 9' },
] as const
const moving = useMoving()
const scopes = [
  ...scopeChoices(props.firstScope, props.path),
  ...moving.servers
    .filter(({ source }) => source !== useWorkspace().database.source)
    .map(({ source, name }): ScopeChoice => ({
      value: `server:${source}`,
      label: t('Everything on {name}', { name }),
      scope: { source },
    })),
]

const scopeName = ref<ScopeName>(props.firstScope ?? (useKeySelection().count ? 'selection' : 'everything'))
const format = ref<ExportChoices['format']>('rdb')
const target = ref<ExportChoices['target']>()
const omitsModules = ref(false)
const choices = computed<ExportChoices>(() => ({
  scope: scopes.find(({ value }) => value === scopeName.value)!.scope,
  format: format.value,
  ...(format.value !== 'jsonl' && { target: target.value, omitsModules: omitsModules.value }),
}))

const job = useJob()
const fileName = ref<string>()
const summary = shallowRef<ExportSummary>()
const problem = ref<string>()
const isChoosing = computed(() => fileName.value === undefined && !job.progress)
/** Empty unless the keys are a server's, which are read only when the user says so. */
const serverName = computed(() => moving.nameOf(choices.value.scope.source))
const reading = shallowRef<ServerReading>()
const isUnread = computed(() => serverName.value !== '' && !reading.value)
const preview = usePreview(
  () => (isChoosing.value && !isUnread.value ? choices.value : null),
  (job, choices) => call('export.preview', { job, ...choices }),
)
const outcome = computed(() => (isUnread.value ? null : preview.outcome))
const misfits = computed(() => outcome.value?.misfits ?? [])
const has = (kind: string): boolean => misfits.value.some((misfit) => misfit.kind === kind)
const canExport = computed(() => preview.isCurrent && !has('needs-target'))

const title = computed(() => {
  if (summary.value) return tn(summary.value.keys, 'Exported {count} key', 'Exported {count} keys')
  if (fileName.value !== undefined) return t('Exporting {name}', { name: fileName.value })
  return job.progress ? t('Reading {name}', { name: serverName.value }) : t('Export')
})

const action = computed(() => {
  if (!outcome.value) return isUnread.value ? t('Read the keys') : t('Export')
  const isLossy = (misfits.value.length > 0 && !has('needs-target')) || reading.value?.failures.count
  return isLossy
    ? tn(outcome.value.keys, 'Export {count} key anyway', 'Export {count} keys anyway')
    : tn(outcome.value.keys, 'Export {count} key', 'Export {count} keys')
})

function dropReading(): void {
  if (reading.value) void call('export.drop', null)
  reading.value = undefined
}
watch(scopeName, dropReading, { flush: 'sync' })
onScopeDispose(dropReading)

async function read(): Promise<void> {
  const result = await job.run((job) => call('export.read', { job, scope: choices.value.scope }))
  if (result.ok) reading.value = result.value
  else if (result.error.code !== 'cancelled') problem.value = result.error.message
}

async function write(): Promise<void> {
  const request = { ...choices.value, accepted: misfits.value.map(({ kind }) => kind) }
  const { extension } = formats.find(({ value }) => value === format.value)!
  const file = await host().chooseFileToSave(`keyglass-${formatTime(Date.now())!.slice(0, 10)}.${extension}`)
  if (!file) return
  fileName.value = file.name
  const result = await job.run((job) => call('export.write', { job, file: file.token, ...request }))
  if (result.ok) {
    await host().deliverSavedFile(file)
    summary.value = result.value
  } else if (result.error.code !== 'cancelled') problem.value = result.error.message
}

let isSubmitting = false

async function submit(): Promise<void> {
  if (!(canExport.value || isUnread.value) || isSubmitting) return
  isSubmitting = true
  problem.value = undefined
  await (isUnread.value ? read() : write()).catch((error: Error) => (problem.value = error.message))
  if (!summary.value) fileName.value = undefined
  isSubmitting = false
}

const dismiss = job.cancellingFirst(() => emit('close'))
</script>

<template>
  <ModalDialog :title="title" :width="540" @submit="submit" @close="dismiss">
    <template v-if="summary">
      <FactList
        :label="t('The file')"
        :facts="{
          [t('File')]: fileName!,
          [t('Size')]: formatSize(summary.bytes),
          [t('Loads in')]: summary.readableBy,
        }"
      />
      <MisfitNotice v-for="misfit in summary.misfits" :key="misfit.kind" :misfit="misfit" />
      <MoveProblems v-if="reading" :outcome="reading" :unread-on="serverName" />
    </template>
    <JobProgress v-else-if="job.progress" v-bind="job.progress" :label="title" />
    <template v-else-if="isChoosing">
      <div class="form-rows">
        <label
          ><span>{{ t('Keys') }}</span
          ><SelectInput v-model="scopeName" :choices="scopes"
        /></label>
        <label
          ><span>{{ t('Format') }}</span
          ><SelectInput v-model="format" :choices="formats"
        /></label>
        <label v-if="format !== 'jsonl'"
          ><span>{{ t('For server') }}</span
          ><SelectInput v-model="target" :choices="targets"
        /></label>
      </div>
      <p v-if="serverName" class="muted">
        {{ reading ? describeReading(reading, serverName) : readingExplained }}
      </p>
      <MoveProblems v-if="reading" :outcome="reading" :unread-on="serverName" />
      <KeyNames v-if="outcome?.sample?.count" :label="t('Names')" :sample="outcome.sample" />
      <p v-if="outcome?.expired" class="muted">
        {{
          tn(
            outcome.expired,
            'Expired by now: {count} key. The file keeps such keys, and a server drops them when it loads it.',
            'Expired by now: {count} keys. The file keeps such keys, and a server drops them when it loads it.',
          )
        }}
      </p>
      <MisfitNotice v-for="misfit in misfits" :key="misfit.kind" :misfit="misfit" />
      <NCheckbox v-if="has('modules') || choices.omitsModules" v-model:checked="omitsModules">
        {{ t('Leave out the keys that need a module') }}
      </NCheckbox>
      <NoticeBar v-if="problem ?? preview.failure">{{ problem ?? preview.failure?.message }}</NoticeBar>
    </template>
    <template #actions>
      <NButton :type="summary ? 'primary' : 'default'" @click="dismiss">{{
        summary ? t('Done') : t('Cancel')
      }}</NButton>
      <NButton v-if="isChoosing" attr-type="submit" type="primary" :disabled="!canExport && !isUnread">{{
        action
      }}</NButton>
    </template>
  </ModalDialog>
</template>
