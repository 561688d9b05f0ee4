<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../../language'
import type { Cut, GroupRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText, textToBytes } from '../../ui/bytes'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import ChoiceField from '../../ui/ChoiceField.vue'
import { useEditor } from '../shared/editor'
import { usePlan } from '../shared/plan'
import PlanSummary from '../shared/PlanSummary.vue'
import { useSubmission } from '../shared/submission'
import TextField from '../../ui/TextField.vue'
import { momentExamples, momentHelp, parseMoment } from './moment'

/** Moves `group`, which is kept current, or else adds one. */
const props = defineProps<{ group?: GroupRow }>()
const emit = defineEmits<{ close: [] }>()

const editor = useEditor()
const { saving, failure, submit } = useSubmission()
const starts = { end: t('New entries only'), start: t('All entries'), moment: t('From a time or ID') }
const start = ref<keyof typeof starts>('end')
const [name, moment] = [ref(''), ref('')]

function cutOf(): Cut | null {
  if (start.value === 'moment') return parseMoment(moment.value)
  return start.value === 'end' ? { keep: 0 } : { id: '0-0' }
}

function idAfter(id: string): string {
  const [ms, sequence] = id.split('-').map(BigInt) as [bigint, bigint]
  return sequence < 2n ** 64n - 1n ? `${ms}-${sequence + 1n}` : `${ms + 1n}-0`
}

const plan = usePlan(cutOf, (cut, job) => call('stream.split', { ...editor.key, cut, job }))
// Redis does not know a group's lag before version 7, or after some deletions. It is then counted.
const unread = usePlan(
  () => (props.group && props.group.lag === null ? idAfter(props.group.lastDeliveredId) : null),
  (id, job) => call('stream.split', { ...editor.key, cut: { id }, job }),
)
const isReady = computed(() => plan.answer !== null && (props.group !== undefined || name.value !== ''))

function describeMove(after: number): string {
  if (!props.group) return t('Entries that are added later follow.')
  const change = after - Number(props.group.lag ?? unread.answer?.after ?? NaN)
  if (change < 0)
    return tn(-change, '{count} unread entry will be skipped.', '{count} unread entries will be skipped.')
  if (change > 0)
    return tn(change, 'The group goes back by {count} entry.', 'The group goes back by {count} entries.')
  return t('Pending entries stay pending.')
}

async function send(): Promise<void> {
  if (!isReady.value) return
  const { group } = props
  const from = start.value === 'moment' ? plan.answer! : start.value
  const saved = await submit(() =>
    group
      ? call('stream.moveGroup', { ...editor.key, group: group.name, seen: group.lastDeliveredId, from })
      : call('stream.addGroup', { ...editor.key, group: textToBytes(name.value), from }),
  )
  if (saved) emit('close')
}
</script>

<template>
  <ModalDialog
    :title="group ? t('Move group {name}', { name: bytesToText(group.name) }) : t('Add group')"
    :width="460"
    @submit="send"
    @close="emit('close')"
  >
    <p v-if="group" class="muted">
      {{ t('Its last delivered entry is {id}.', { id: group.lastDeliveredId }) }}
    </p>
    <TextField v-else v-model="name" :label="t('Name')" />
    <ChoiceField v-model="start" :label="t('Deliver')" :choices="starts" />
    <TextField
      v-if="start === 'moment'"
      v-model="moment"
      :label="t('Time or ID')"
      :placeholder="momentExamples"
    />
    <PlanSummary v-slot="{ answer }" :plan="plan" :prompt="momentHelp">
      <strong>
        {{
          tn(answer.after, '{count} entry will be waiting for it', '{count} entries will be waiting for it')
        }}
      </strong>
      <span class="muted">{{ describeMove(answer.after) }}</span>
    </PlanSummary>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving" :disabled="!isReady">
        {{ group ? t('Move') : t('Add') }}
      </NButton>
    </template>
  </ModalDialog>
</template>
