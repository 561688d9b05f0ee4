<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../../language'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import SelectInput from '../../ui/SelectInput.vue'
import { useSubmission } from '../shared/submission'
import type { FieldCell, FieldWrites } from './field-writes'
import { formatType } from './layout'

const props = defineProps<{ cells: FieldCell[]; writes: FieldWrites }>()
const emit = defineEmits<{ close: [] }>()

const choices = props.cells.map(({ name, type }, nth) => ({
  value: nth,
  label: `${name}:${formatType(type)}`,
}))
const chosen = ref(0)
const amount = ref('')
const { saving, failure, submit } = useSubmission()

async function send(): Promise<void> {
  if (await submit(() => props.writes.increment(props.cells[chosen.value]!, amount.value || '1')))
    emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Increment a field')" @submit="send" @close="emit('close')">
    <div class="form-rows">
      <div>
        <span aria-hidden="true">{{ t('Field') }}</span>
        <SelectInput v-if="cells.length > 1" v-model="chosen" :choices="choices" :aria-label="t('Field')" />
        <span v-else class="data">{{ choices[0]?.label }}</span>
      </div>
      <div>
        <span aria-hidden="true">{{ t('Amount') }}</span>
        <NInput
          v-model:value="amount"
          :placeholder="t('1, or a negative number to subtract')"
          :input-props="{ 'aria-label': t('Amount'), spellcheck: false }"
        />
      </div>
    </div>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving">{{ t('Increment') }}</NButton>
    </template>
  </ModalDialog>
</template>
