<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { t, tn } from '../../../language'
import type { Cut } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import ChoiceField from '../../ui/ChoiceField.vue'
import { useEditor } from '../shared/editor'
import { usePlan } from '../shared/plan'
import PlanSummary from '../shared/PlanSummary.vue'
import { useSubmission } from '../shared/submission'
import TextField from '../../ui/TextField.vue'
import { parseCount } from '../shared/whole-number'
import UndoLine from '../../undo/UndoLine.vue'
import { momentExamples, momentHelp, parseMoment } from './moment'

const emit = defineEmits<{ close: [] }>()

const editor = useEditor()
const { saving, failure, submit } = useSubmission()
const ways = { newest: t('The newest'), since: t('From a time or ID') }
const way = ref<keyof typeof ways>('newest')
const [count, since] = [ref(''), ref('')]

function cutOf(): Cut | null {
  if (way.value === 'since') return parseMoment(since.value)
  const keep = parseCount(count.value)
  return keep === null ? null : { keep }
}

const plan = usePlan(cutOf, (cut, job) => call('stream.split', { ...editor.key, cut, job }))

async function send(): Promise<void> {
  const split = plan.answer
  if (split && (await submit(() => call('stream.trim', { ...editor.key, ...split })))) emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Trim stream')" @close="emit('close')">
    <ChoiceField v-model="way" :label="t('Keep')" :choices="ways" />
    <TextField v-if="way === 'newest'" v-model="count" :label="t('How many')" />
    <TextField v-else v-model="since" :label="t('Time or ID')" :placeholder="momentExamples" />
    <PlanSummary
      v-slot="{ answer }"
      :plan="plan"
      :prompt="way === 'since' ? momentHelp : t('Type a whole number, to see what would go.')"
    >
      <strong>{{
        tn(answer.before, '{count} entry will be deleted', '{count} entries will be deleted')
      }}</strong>
      <span class="muted">
        {{ tn(answer.after, '{count} newer entry stays.', '{count} newer entries stay.') }}
        {{ t('Groups keep their pending IDs.') }}
      </span>
    </PlanSummary>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <UndoLine />
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="error" :loading="saving" :disabled="!plan.answer?.before" @click="send">{{
        t('Trim')
      }}</NButton>
    </template>
  </ModalDialog>
</template>
