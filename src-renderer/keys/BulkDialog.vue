<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, onScopeDispose, ref } from 'vue'
import { t, tn } from '../../language'
import type { BulkAction, BulkPlan, BulkReport } from '../../src-main/api/bulk'
import { call } from '../api/client'
import { bytesToText } from '../ui/bytes'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'
import type { KeySet } from './key-dialogs'
import { useKeyTree } from './key-tree'
import KeyNames from './KeyNames.vue'
import { useOpenKey } from './open-key'
import { typeLabel } from './type-options'

/** Counts some keys, shows them, and then does one thing to exactly those. */
const props = defineProps<{
  keys: KeySet
  question: (count: number) => string
  outcome: (report: BulkReport) => string
  verb: string
  /** Null while the choices are incomplete. */
  action: BulkAction | null
  danger?: boolean
}>()
const plan = defineModel<BulkPlan>('plan')
const emit = defineEmits<{ done: []; close: [] }>()
defineSlots<{ default(): unknown }>()

const message = useMessage()
const tree = useKeyTree()
const open = useOpenKey()
const job = useJob()
const stage = ref<'asking' | 'running' | 'ended'>('asking')
const problem = ref<string>()
/** Of a job that did not reach every key. */
const stopped = ref<string>()

const title = computed(() => {
  if (stopped.value) return t('Stopped before the end')
  if (plan.value) return props.question(plan.value.count)
  return problem.value ? t('Nothing was changed') : t('Counting keys…')
})

const narrowing = computed(() => {
  const { text, glob, type } = props.keys.query.filter
  const values = { text: bytesToText(text) }
  const byName = glob
    ? t('Only keys whose names match “{text}” are included.', values)
    : t('Only keys whose names contain “{text}” are included.', values)
  const byType = type && t('Only keys of this type are included: {type}.', { type: typeLabel(type) })
  return [text.length > 0 && byName, byType].filter(Boolean).join(' ')
})

async function count(): Promise<void> {
  const { query, selection } = props.keys
  const result = await job.run((job) => call('bulk.plan', { job, ...query, selection }))
  if (result.ok) plan.value = result.value
  else problem.value = result.error.message
}

async function run(): Promise<void> {
  const { action } = props
  if (!plan.value?.count || !action || stage.value !== 'asking') return
  const planned = { plan: plan.value.plan, action }
  stage.value = 'running'
  problem.value = undefined
  const result = await job.run((job) => call('bulk.run', { job, ...planned }))
  stage.value = result.ok ? 'ended' : 'asking'
  if (!result.ok) return void (problem.value = result.error.message)
  void tree.rows.reloadQuietly()
  void open.refresh()
  const { left, refusal } = result.value
  if (left > 0) {
    const rest = tn(left, '{count} key was not reached.', '{count} keys were not reached.')
    stopped.value = `${props.outcome(result.value)} ${rest}`
    problem.value = refusal ?? undefined
    return
  }
  message.success(props.outcome(result.value))
  emit('done')
  emit('close')
}

function dismiss(): void {
  if (stage.value === 'running') job.cancel()
  else emit('close')
}

onScopeDispose(() => plan.value && void call('bulk.drop', { plan: plan.value.plan }))
void count()
</script>

<template>
  <!-- Enter in a field never sets off what destroys keys. -->
  <ModalDialog :title="title" :width="480" @submit="danger || run()" @close="dismiss">
    <p v-if="stopped">{{ stopped }}</p>
    <template v-else>
      <KeyNames v-if="plan?.count" :label="t('Keys')" :sample="plan" />
      <JobProgress v-if="job.progress" v-bind="job.progress" :label="title" />
      <p v-if="narrowing" class="muted">{{ narrowing }}</p>
      <slot v-if="stage === 'asking' && (plan || !problem)" />
    </template>
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <UndoLine v-if="stage === 'asking' && plan?.count" />
    <template #actions>
      <NButton @click="dismiss">{{
        { asking: t('Cancel'), running: t('Stop'), ended: t('Close') }[stage]
      }}</NButton>
      <NButton
        v-if="stage === 'asking'"
        :type="danger ? 'error' : 'primary'"
        :attr-type="danger ? 'button' : 'submit'"
        :disabled="!plan?.count || !action"
        @click.prevent="run"
      >
        {{ verb }}
      </NButton>
    </template>
  </ModalDialog>
</template>
