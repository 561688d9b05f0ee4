<script setup lang="ts">
import { NButton, NInput, NRadioButton, NRadioGroup } from 'naive-ui'
import { reactive } from 'vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import type { Form } from './editor'
import { useSubmission } from './submission'

const props = defineProps<Form>()
const emit = defineEmits<{ close: [] }>()

const texts = reactive(props.fields.map(({ initial, options }) => initial ?? options?.[0] ?? ''))
const submission = useSubmission()
const { saving, failure } = submission

async function send(): Promise<void> {
  if (await submission.submit(() => props.submit(...texts))) emit('close')
}

/** As in a cell: Enter saves, Shift+Enter starts a line. */
function onEnter(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return
  event.preventDefault()
  void send()
}
</script>

<template>
  <ModalDialog :title="title" @submit="send" @close="emit('close')">
    <p v-if="subject !== undefined" class="data truncate muted">{{ subject }}</p>
    <div v-for="(field, nth) in fields" :key="field.label" class="field">
      <span class="muted" aria-hidden="true">{{ field.label }}</span>
      <NRadioGroup
        v-if="field.options"
        v-model:value="texts[nth]"
        role="radiogroup"
        :name="field.label"
        :aria-label="field.label"
      >
        <NRadioButton v-for="option in field.options" :key="option" :value="option" :label="option" />
      </NRadioGroup>
      <NInput
        v-else
        v-model:value="texts[nth]"
        class="data"
        :type="field.multiline ? 'textarea' : 'text'"
        :autosize="field.multiline && { minRows: 3, maxRows: 10 }"
        :placeholder="field.placeholder ?? ''"
        :input-props="{ 'aria-label': field.label, spellcheck: false }"
        @keydown.enter="onEnter"
      />
    </div>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">Cancel</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving">{{ action }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.field {
  display: grid;
  gap: 4px;
}
</style>
