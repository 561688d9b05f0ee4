<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onScopeDispose, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { Failure } from '../../src-main/api/method'
import type { ChosenFile, ImportChoices, ImportSummary, StagedFile } from '../../src-main/api/snapshots'
import { call } from '../api/client'
import { useLocalStore } from '../shell/local-store'
import { formatTime } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'
import ImportFailure from './ImportFailure.vue'
import ImportOptions from './ImportOptions.vue'
import ImportTally from './ImportTally.vue'
import OverLimitNotice from './OverLimitNotice.vue'
import { usePreview } from './preview'

/** Reads a file, shows what importing it would do as the user chooses how, and then does that. */
const { file } = defineProps<{ file: ChosenFile }>()
const emit = defineEmits<{ close: [] }>()

const store = useLocalStore()
const job = useJob()
const staged = shallowRef<StagedFile>()
const summary = shallowRef<ImportSummary>()
const problem = shallowRef<string>()
const choices = shallowRef<ImportChoices>({
  mode: 'merge',
  collisions: 'overwrite',
  pattern: null,
  database: null,
  revive: false,
})

const isChoosing = computed(() => staged.value && !job.progress && !summary.value && !problem.value)
const preview = usePreview(
  () => (isChoosing.value ? choices.value : null),
  (job, choices) => call('import.preview', { job, choices }),
)
watch(() => store.totalKeys, preview.refresh)

const title = computed(() => {
  if (summary.value) return tn(summary.value.keys, 'Imported {count} key', 'Imported {count} keys')
  const { name } = file
  if (!job.progress) return t('Import {name}', { name })
  return staged.value ? t('Importing {name}', { name }) : t('Reading {name}', { name })
})

const origin = computed(() => {
  const { format, savedBy, savedAt, keyCounts = [] } = staged.value ?? {}
  const keys = keyCounts.reduce((sum, count) => sum + count, 0)
  const saved = savedAt !== undefined && t('saved {time}', { time: formatTime(savedAt)?.slice(0, 16) ?? '' })
  return [tn(keys, '{count} key', '{count} keys'), format, savedBy, saved].filter(Boolean).join(' · ')
})

const canImport = computed(() => {
  const { outcome, isCurrent } = preview
  return isCurrent && outcome !== null && outcome.keys + outcome.libraries > 0 && !outcome.overLimit
})

const action = computed(() => {
  if (!preview.outcome) return t('Import')
  const { keys, dropped } = preview.outcome
  if (dropped === 0) return tn(keys, 'Import {count} key', 'Import {count} keys')
  return tn(dropped, 'Delete {count} key and import', 'Delete {count} keys and import')
})

async function read(): Promise<void> {
  const result = await job.run((job) => call('import.read', { job, file: file.token }))
  if (result.ok) staged.value = result.value
  else fail(result.error)
}

async function commit(): Promise<void> {
  if (!canImport.value) return
  const result = await job.run((job) => call('import.commit', { job, choices: choices.value }))
  if (result.ok) summary.value = result.value
  else fail(result.error)
}

function fail({ code, message }: Failure): void {
  if (code === 'cancelled') emit('close')
  else problem.value = message
}

/** An import that is cancelled may have finished first, so its answer decides what shows next. */
function dismiss(): void {
  if (staged.value && job.progress) job.cancel()
  else emit('close')
}

onScopeDispose(() => void call('import.drop', null))
void read()
</script>

<template>
  <ImportFailure v-if="problem" :message="problem" @close="emit('close')" />
  <ModalDialog v-else :title="title" :width="660" @submit="commit" @close="dismiss">
    <template v-if="summary">
      <ImportTally :tally="summary" :choices="choices" done />
      <NoticeBar v-for="notice in summary.notices" :key="notice">{{ notice }}</NoticeBar>
    </template>
    <JobProgress v-else-if="job.progress" v-bind="job.progress" :label="title" />
    <template v-else-if="staged">
      <p class="muted">{{ origin }}</p>
      <NoticeBar v-for="notice in staged.notices" :key="notice">{{ notice }}</NoticeBar>
      <ImportOptions v-model="choices" :key-counts="staged.keyCounts" />
      <ImportTally :tally="preview.outcome" :choices="choices" :aria-busy="!preview.isCurrent" />
      <OverLimitNotice v-if="preview.outcome?.overLimit" v-bind="preview.outcome.overLimit" />
      <NoticeBar v-if="preview.failure">{{ preview.failure.message }}</NoticeBar>
    </template>
    <UndoLine v-if="isChoosing && !preview.outcome?.overLimit" effect="local" />
    <template #actions>
      <NButton :type="summary ? 'primary' : 'default'" @click="dismiss">{{
        summary ? t('Done') : t('Cancel')
      }}</NButton>
      <NButton
        v-if="isChoosing"
        attr-type="submit"
        :type="preview.outcome?.dropped ? 'error' : 'primary'"
        :disabled="!canImport"
      >
        {{ action }}
      </NButton>
    </template>
  </ModalDialog>
</template>
