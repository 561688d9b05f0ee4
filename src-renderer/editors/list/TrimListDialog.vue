<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../../language'
import type { ListTrim } from '../../../src-main/api/editors/collections'
import { call } from '../../api/client'
import { formatCount } from '../../ui/format'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import ChoiceField from '../../ui/ChoiceField.vue'
import { useEditor } from '../shared/editor'
import { usePlan } from '../shared/plan'
import PlanSummary from '../shared/PlanSummary.vue'
import { describeRest } from '../shared/row-actions'
import { useSubmission } from '../shared/submission'
import TextField from '../../ui/TextField.vue'
import { parseCount, parseWholeNumber } from '../shared/whole-number'
import UndoLine from '../../undo/UndoLine.vue'

const emit = defineEmits<{ close: [] }>()

const editor = useEditor()
const { saving, failure, submit } = useSubmission()
const ways = { first: t('The first'), last: t('The last'), range: t('A range') }
const way = ref<keyof typeof ways>('first')
const [count, from, to] = [ref(''), ref(''), ref('')]

function keptRange(): { start: number; stop: number } | null {
  if (way.value === 'range') {
    const [start, stop] = [parseWholeNumber(from.value || '0'), parseWholeNumber(to.value || '-1')]
    return start === null || stop === null ? null : { start, stop }
  }
  const kept = parseCount(count.value)
  if (kept === null) return null
  if (kept === 0) return { start: 1, stop: 0 }
  return way.value === 'first' ? { start: 0, stop: kept - 1 } : { start: -kept, stop: -1 }
}

const plan = usePlan(keptRange, (range) => call('list.planTrim', { ...editor.key, ...range }))
const going = computed(() => (plan.answer ? plan.answer.head + plan.answer.tail : 0))

function describeEnds({ head, tail, length }: ListTrim): string {
  if (going.value === 0) return t('The whole list is within what you keep.')
  if (going.value === length) return describeRest(length, length)
  const ends = { head: formatCount(head), tail: formatCount(tail) }
  return tn(
    length - going.value,
    '{head} from the head and {tail} from the tail. {count} stays.',
    '{head} from the head and {tail} from the tail. {count} stay.',
    ends,
  )
}

async function send(): Promise<void> {
  const trim = plan.answer
  if (trim && (await submit(() => call('list.trim', { ...editor.key, trim })))) emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Trim list')" @close="emit('close')">
    <ChoiceField v-model="way" :label="t('Keep')" :choices="ways" />
    <div v-if="way === 'range'" class="range">
      <TextField v-model="from" :label="t('From index')" placeholder="0" />
      <TextField v-model="to" :label="t('To index')" placeholder="-1" />
    </div>
    <TextField v-else v-model="count" :label="t('How many')" />
    <PlanSummary v-slot="{ answer }" :plan="plan" :prompt="t('Type whole numbers, to see what would go.')">
      <strong>{{ tn(going, '{count} element will be deleted', '{count} elements will be deleted') }}</strong>
      <span class="muted">{{ describeEnds(answer) }}</span>
    </PlanSummary>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <UndoLine />
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="error" :loading="saving" :disabled="going === 0" @click="send">{{ t('Trim') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.range {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
</style>
