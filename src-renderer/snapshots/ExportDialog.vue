<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { t } from '../../language'
import type { ExportChoices, ExportSummary } from '../../src-main/api/snapshots'
import { call, host } from '../api/client'
import { useKeySelection } from '../keys/key-selection'
import KeyNames from '../keys/KeyNames.vue'
import { formatCountOf, formatSize, formatTime } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import { scopeChoices, type ScopeName } from './export-scopes'
import FactList from './FactList.vue'
import MisfitNotice from './MisfitNotice.vue'
import { usePreview } from './preview'

/** Asks what to export and for which server, names what would not suit that one, and writes the file. */
const props = defineProps<{ firstScope?: ScopeName; path?: Uint8Array }>()
const emit = defineEmits<{ close: [] }>()

const formats = [
  { value: 'rdb', label: 'RDB snapshot', extension: 'rdb' },
  { value: 'jsonl', label: 'JSON Lines', extension: 'jsonl' },
  { value: 'commands', label: 'Commands for redis-cli --pipe', extension: 'resp' },
] as const
const targets = [
  { value: undefined, label: 'The oldest that holds the data whole' },
  { value: 'redis-5', label: 'Redis 5 or 6' },
  { value: 'redis-7.0', label: 'Redis 7.0' },
  { value: 'redis-7.2', label: 'Redis 7.2, or Valkey 7.2 or 8' },
  { value: 'redis-7.4', label: 'Redis 7.4' },
  { value: 'redis-8.8', label: 'Redis 8.8' },
  { value: 'valkey-9', label: 'Valkey 9' },
] as const
const scopes = scopeChoices(props.firstScope, props.path)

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
const isChoosing = computed(() => fileName.value === undefined)
const preview = usePreview(
  () => (isChoosing.value ? choices.value : null),
  (job, choices) => call('export.preview', { job, ...choices }),
)
const misfits = computed(() => preview.outcome?.misfits ?? [])
const has = (kind: string): boolean => misfits.value.some((misfit) => misfit.kind === kind)
const canExport = computed(() => preview.isCurrent && !has('needs-target'))

const title = computed(() => {
  if (summary.value) return `Exported ${formatCountOf(summary.value.keys, 'key')}`
  return isChoosing.value ? 'Export' : `Exporting ${fileName.value}`
})

const action = computed(() => {
  if (!preview.outcome) return 'Export'
  const isLossy = misfits.value.length > 0 && !has('needs-target')
  return `Export ${formatCountOf(preview.outcome.keys, 'key')}${isLossy ? ' anyway' : ''}`
})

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
  if (!canExport.value || isSubmitting) return
  isSubmitting = true
  problem.value = undefined
  await write().catch((error: Error) => (problem.value = error.message))
  if (!summary.value) fileName.value = undefined
  isSubmitting = false
}

function dismiss(): void {
  if (job.progress) job.cancel()
  else emit('close')
}
</script>

<template>
  <ModalDialog :title="title" :width="540" @submit="submit" @close="dismiss">
    <template v-if="summary">
      <FactList
        label="The file"
        :facts="{ File: fileName!, Size: formatSize(summary.bytes), 'Loads in': summary.readableBy }"
      />
      <MisfitNotice v-for="misfit in summary.misfits" :key="misfit.kind" :misfit="misfit" />
    </template>
    <JobProgress v-else-if="job.progress" v-bind="job.progress" :label="title" />
    <template v-else-if="isChoosing">
      <div class="form-rows">
        <label><span>Keys</span><SelectInput v-model="scopeName" :choices="scopes" /></label>
        <label><span>Format</span><SelectInput v-model="format" :choices="formats" /></label>
        <label v-if="format !== 'jsonl'"
          ><span>For server</span><SelectInput v-model="target" :choices="targets"
        /></label>
      </div>
      <KeyNames v-if="preview.outcome?.sample?.count" :label="t('Names')" :sample="preview.outcome.sample" />
      <p v-if="preview.outcome?.expired" class="muted">
        Expired by now: {{ formatCountOf(preview.outcome.expired, 'key') }}. The file keeps such keys, and a
        server drops them when it loads it.
      </p>
      <MisfitNotice v-for="misfit in misfits" :key="misfit.kind" :misfit="misfit" />
      <NCheckbox v-if="has('modules') || choices.omitsModules" v-model:checked="omitsModules">
        Leave out the keys that need a module
      </NCheckbox>
      <NoticeBar v-if="problem ?? preview.failure">{{ problem ?? preview.failure?.message }}</NoticeBar>
    </template>
    <template #actions>
      <NButton :type="summary ? 'primary' : 'default'" @click="dismiss">{{
        summary ? 'Done' : 'Cancel'
      }}</NButton>
      <NButton v-if="isChoosing" attr-type="submit" type="primary" :disabled="!canExport">{{
        action
      }}</NButton>
    </template>
  </ModalDialog>
</template>
