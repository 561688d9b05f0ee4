<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { PushReport } from '../../src-main/api/moving'
import { call } from '../api/client'
import { colours } from '../connections/colours'
import { unlock } from '../connections/lock'
import { useTabs } from '../shell/tabs'
import { useWorkspace } from '../shell/workspace'
import type { ScopeName } from '../snapshots/export-scopes'
import { usePreview } from '../snapshots/preview'
import { provideDialogContext } from '../ui/dialog-context'
import { formatCount } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import { useMoveScope } from './move-scope'
import { LOCAL_DATABASES, useMoving } from './moving'
import PlaceField from './PlaceField.vue'
import PushOutcome from './PushOutcome.vue'
import PushPreview from './PushPreview.vue'
import ScopeFields from './ScopeFields.vue'

/** Counts what pushing keys to a server would do as the user chooses them, and then does that. */
const props = defineProps<{ firstScope?: ScopeName; path?: Uint8Array }>()
const emit = defineEmits<{ close: [] }>()

const moving = useMoving()
const tabs = useTabs()
const job = useJob()
const origins = [
  { value: 'local', label: t('Local store') },
  ...tabs.snapshots.flatMap(({ state, source, name }) =>
    state === 'open' ? { value: source, label: name } : [],
  ),
].map((origin) => ({ ...origin, databases: LOCAL_DATABASES }))
const sources = origins.map(({ value }) => value)
const scope = useMoveScope(sources, { source: 'local', db: 0 }, props.firstScope, props.path)
const first = tabs.server ?? moving.servers.at(-1)!
const server = ref(first.source)
const db = ref(tabs.server ? useWorkspace().database.db : first.connection.address.db)
const tab = computed(() => moving.servers.find(({ source }) => source === server.value))
provideDialogContext(
  computed(() =>
    tab.value ? { name: tab.value.name, colour: colours[tab.value.connection.colour].css } : null,
  ),
)

const rules = [
  { value: 'skip', label: t('Keep the server’s') },
  { value: 'replace', label: t('Replace it') },
] as const
const existing = ref<'skip' | 'replace'>('skip')
const report = shallowRef<PushReport>()
const problem = ref<string>()
const choices = computed(() => ({ scope: scope.chosen, server: server.value, db: db.value }))
const preview = usePreview(
  () => (job.progress || report.value ? null : choices.value),
  (job, choices) => call('push.plan', { job, ...choices }),
)
watch(choices, () => (problem.value = undefined))

const replaced = computed(() => (existing.value === 'replace' ? (preview.outcome?.existing.count ?? 0) : 0))
const sent = computed(() => {
  const { outcome } = preview
  return outcome ? outcome.sample.count - outcome.existing.count + replaced.value : 0
})
const canPush = computed(() => preview.isCurrent && sent.value > 0 && tab.value?.isReadOnly === false)

const title = computed(() =>
  report.value
    ? tn(report.value.written, 'Pushed {count} key', 'Pushed {count} keys')
    : t('Push to a server'),
)
const action = computed(() => {
  if (!preview.outcome) return t('Push')
  if (replaced.value > 0) {
    const values = { replaced: formatCount(replaced.value) }
    return tn(
      sent.value,
      'Push {count} key, replacing {replaced}',
      'Push {count} keys, replacing {replaced}',
      values,
    )
  }
  return preview.outcome.misfits.length > 0
    ? tn(sent.value, 'Push {count} key anyway', 'Push {count} keys anyway')
    : tn(sent.value, 'Push {count} key', 'Push {count} keys')
})

async function submit(): Promise<void> {
  if (!canPush.value) return
  // The report is set before the job ends, or another plan would be asked for in between.
  await job.run(async (job) => {
    const result = await call('push.run', { job, existing: existing.value })
    if (result.ok) report.value = result.value
    else problem.value = result.error.message
  })
}

const dismiss = job.cancellingFirst(() => emit('close'))

onScopeDispose(() => void call('push.drop', null))
</script>

<template>
  <ModalDialog :title="title" :width="560" @submit="submit" @close="dismiss">
    <PushOutcome v-if="report" :report="report" />
    <JobProgress v-else-if="job.progress" v-bind="job.progress" :label="t('Pushing')" />
    <template v-else>
      <div class="form-rows">
        <ScopeFields :model-value="scope" :places="origins" />
        <PlaceField
          v-model:source="server"
          v-model:db="db"
          :label="t('To')"
          :database-label="t('To database')"
          :places="moving.serverPlaces"
        />
        <label>
          <span>{{ t('If a key exists') }}</span>
          <SelectInput v-model="existing" :choices="rules" />
        </label>
      </div>
      <NoticeBar v-if="problem ?? preview.failure">{{ problem ?? preview.failure?.message }}</NoticeBar>
      <PushPreview
        v-if="!preview.failure"
        :plan="preview.outcome"
        :sent="sent"
        :replaces="existing === 'replace'"
        :is-current="preview.isCurrent"
      />
      <p class="muted">
        {{
          tab?.isReadOnly
            ? t('{name} is read-only, so unlock it first. A push cannot be undone.', { name: tab.name })
            : t('A push cannot be undone.')
        }}
      </p>
    </template>
    <template #actions>
      <NButton v-if="tab?.isReadOnly && !report && !job.progress" @click="unlock(tab)">{{
        t('Unlock…')
      }}</NButton>
      <span class="spacer" />
      <NButton :type="report ? 'primary' : 'default'" @click="dismiss">{{
        report ? t('Done') : t('Cancel')
      }}</NButton>
      <NButton
        v-if="!report && !job.progress"
        attr-type="submit"
        :type="replaced > 0 ? 'error' : 'primary'"
        :disabled="!canPush"
        >{{ action }}</NButton
      >
    </template>
  </ModalDialog>
</template>
